package arena

import (
	"math/bits"

	"github.com/corebook/corebook/mars"
)

// Outcomes are the results of consecutive rounds, packed: a duel under the
// standard rules takes four bytes a round.
type Outcomes struct {
	// Bytes holds each round's survivors and then its cycles, low byte first.
	Bytes []byte

	survivorBytes, size int
}

// NewOutcomes returns the outcomes of no rounds of a match.
func NewOutcomes(config mars.Config, warriors int) Outcomes {
	survivorBytes := (warriors + 7) / 8
	return Outcomes{survivorBytes: survivorBytes, size: survivorBytes + (bits.Len(uint(config.Cycles))+7)/8}
}

// Size is the number of bytes that one round takes.
func (o Outcomes) Size() int { return o.size }

// Len counts the rounds.
func (o Outcomes) Len() int { return len(o.Bytes) / o.size }

// At returns the result of the i'th round.
func (o Outcomes) At(i int) mars.Result {
	packed := o.Bytes[i*o.size:][:o.size]
	return mars.Result{Survivors: unpack(packed[:o.survivorBytes]), Cycles: int(unpack(packed[o.survivorBytes:]))}
}

func (o *Outcomes) add(result mars.Result) {
	o.Bytes = pack(o.Bytes, result.Survivors, o.survivorBytes)
	o.Bytes = pack(o.Bytes, uint64(result.Cycles), o.size-o.survivorBytes)
}

func pack(to []byte, value uint64, size int) []byte {
	for range size {
		to = append(to, byte(value))
		value >>= 8
	}
	return to
}

func unpack(packed []byte) (value uint64) {
	for i, b := range packed {
		value |= uint64(b) << (8 * i)
	}
	return value
}
