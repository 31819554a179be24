package checkpoint

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"strings"

	"github.com/corebook/corebook/mars/arena"
)

// The version must rise if the layout changes, or if any round would end differently.
const (
	formatName = "corebook-checkpoint-"
	header     = formatName + "1\n"
)

// checkHeader reports why a file that starts so is not ours. Part of a header will do.
func checkHeader(start string) error {
	switch {
	case strings.HasPrefix(header, start):
		return nil
	case !strings.HasPrefix(start, formatName):
		return errors.New("the file is not a checkpoint; it was left as it is, so name another")
	case strings.HasSuffix(start, "1\r"):
		return errors.New("its line ends were converted, as if it were text; copy it again as a binary file")
	}
	return fmt.Errorf("its format is newer than %s; upgrade Corebook, or name another file", strings.TrimSpace(header))
}

// A block is the unit that is written, and that damage can cost.
type block struct {
	kind byte
	key  Key // of a note, or of the Search that played the rounds, if one did
	body []byte
}

// The kinds of block.
const (
	roundsBlock = 'R'
	noteBlock   = 'N'
)

// A block starts with a marker, by which a reader finds its way back after damage.
const marker = "\xC0\xDE\xB0\x0C"

// Where the fields of a block are. The checksum covers all that follows it.
const (
	checksumAt = len(marker)
	lengthAt   = checksumAt + 4
	kindAt     = lengthAt + 4
	keyAt      = kindAt + 1
	bodyAt     = keyAt + keySize
)

func (b block) size() int { return bodyAt + len(b.body) }

func (b block) appendTo(data []byte) []byte {
	start := len(data)
	data = append(data, marker+"\x00\x00\x00\x00"...)
	data = binary.LittleEndian.AppendUint32(data, uint32(len(b.body)))
	data = append(data, b.kind)
	data = append(data, b.key[:]...)
	data = append(data, b.body...)
	binary.LittleEndian.PutUint32(data[start+checksumAt:], crc32.ChecksumIEEE(data[start+lengthAt:]))
	return data
}

// readBlock returns the block that data starts with, if it is whole.
func readBlock(data []byte) (b block, ok bool) {
	if len(data) < bodyAt || !bytes.HasPrefix(data, []byte(marker)) {
		return b, false
	}
	length := binary.LittleEndian.Uint32(data[lengthAt:])
	if uint64(length) > uint64(len(data)-bodyAt) {
		return b, false
	}
	data = data[:bodyAt+int(length)]
	b = block{kind: data[kindAt], key: Key(data[keyAt:bodyAt]), body: data[bodyAt:]}
	return b, binary.LittleEndian.Uint32(data[checksumAt:]) == crc32.ChecksumIEEE(data[lengthAt:])
}

// damagedPart counts the bytes before the next place where a block may start.
func damagedPart(data []byte) int {
	before, _, _ := bytes.Cut(data[1:], []byte(marker))
	return 1 + len(before)
}

// appendStretch encodes some consecutive rounds of a match, with their length in front.
func appendStretch(data []byte, r *arena.Report) []byte {
	counts := make([]byte, 0, 64)
	counts = binary.AppendUvarint(counts, uint64(r.From))
	counts = binary.AppendUvarint(counts, uint64(r.Tally.Rounds))
	for _, count := range r.Tally.Survivals {
		counts = binary.AppendUvarint(counts, uint64(count))
	}
	data = binary.AppendUvarint(data, uint64(len(counts)+len(r.Outcomes.Bytes)))
	data = append(data, counts...)
	return append(data, r.Outcomes.Bytes...)
}

// cutStretch splits data after its first stretch. Both parts are empty if there is none.
func cutStretch(data []byte) (stretch, rest []byte) {
	length, n := binary.Uvarint(data)
	if n <= 0 || length > uint64(len(data)-n) {
		return nil, nil
	}
	end := n + int(length)
	return data[:end:end], data[end:]
}

// readStretch fills in a report that was made for the stretch's match.
func readStretch(stretch []byte, r *arena.Report) {
	next := func() int {
		value, n := binary.Uvarint(stretch)
		stretch = stretch[max(n, 0):]
		return int(value)
	}
	next() // The length has served already.
	r.From = next()
	r.Tally.Rounds = next()
	for i := range r.Tally.Survivals {
		r.Tally.Survivals[i] = next()
	}
	r.Outcomes.Bytes = stretch
}
