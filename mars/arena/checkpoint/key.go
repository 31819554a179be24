package checkpoint

import (
	"crypto/sha256"
	"encoding/binary"
	"fmt"

	"github.com/corebook/corebook/mars"
	"github.com/corebook/corebook/mars/arena"
	"github.com/corebook/corebook/redcode"
)

const keySize = 16

// A Key names a match or a note by a hash of all that it depends on.
type Key [keySize]byte

func hash(data []byte) Key {
	sum := sha256.Sum256(data)
	return Key(sum[:keySize])
}

// With returns the key of something that depends on a text too.
func (k Key) With(text string) Key {
	data := append(make([]byte, 0, 256), k[:]...) // Most texts then need no allocation.
	return hash(append(data, text...))
}

// WithPrograms returns the key of something that depends on some programs too, in their order.
func (k Key) WithPrograms(programs ...redcode.Program) Key {
	k = k.With(fmt.Sprint(len(programs)))
	for _, program := range programs {
		k = k.With(arena.Fingerprint(program))
	}
	return k
}

// KeyOf returns the key of a kind of experiment under some rules, rounds and series.
func KeyOf(experiment string, o arena.Options) Key {
	return rulesKey(o.Config).With(fmt.Sprintln(experiment, o.Config.Dialect, o.Rounds, o.Series.Method, o.Series.Seed))
}

// rulesKey leaves out the preset's name and the dialect, which have no part in a round.
func rulesKey(config mars.Config) Key {
	var text []byte
	for _, rule := range mars.Rules() {
		text = binary.AppendUvarint(text, uint64(*rule.In(&config)))
	}
	return hash(fmt.Append(text, config.FreeDistance, config.FinishCycle))
}

// matchKeys makes the keys of the matches of some work.
type matchKeys struct {
	work     *arena.Work
	rules    Key
	programs []Key // Each is hashed when it is first needed.
}

func newMatchKeys(work *arena.Work) matchKeys {
	return matchKeys{work: work, rules: rulesKey(work.Config), programs: make([]Key, len(work.Programs))}
}

// of returns the key of a batch's match. It leaves out the number of rounds, as a
// longer match begins with the rounds of a shorter one.
func (k *matchKeys) of(index int) Key {
	batch := &k.work.Batches[index]
	text := append(make([]byte, 0, 64), byte(batch.Series.Method))
	text = binary.LittleEndian.AppendUint64(text, batch.Series.Seed)
	for _, warrior := range batch.Warriors {
		if k.programs[warrior] == (Key{}) {
			k.programs[warrior] = k.rules.With(arena.Fingerprint(k.work.Programs[warrior]))
		}
		text = append(text, k.programs[warrior][:]...)
	}
	return hash(text)
}
