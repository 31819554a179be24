package threaded

import (
	"bytes"
	"unsafe"
)

// A mark is a copy of the core and the queues.
type mark struct {
	core  []cell
	slots []slot
	count [2]int // zero until the round is marked
}

// Mark remembers the core and the queues, for AtMark.
func (d *Duel) Mark() {
	m := &d.mark
	m.count = d.state.count
	m.core = append(m.core[:0], d.core...)
	m.slots = append(m.slots[:0], d.slots[d.head:][:max(m.count[0], m.count[1])]...)
}

// AtMark reports whether the core and the queues are as they were at this
// round's last Mark. It nearly always knows from the first process or two.
func (d *Duel) AtMark() bool {
	m := &d.mark
	if m.count != d.state.count {
		return false
	}
	for side, count := range m.count {
		for i, now := range d.slots[d.head:][:count] {
			if now[side] != m.slots[i][side] {
				return false
			}
		}
	}
	return bytes.Equal(asBytes(m.core), asBytes(d.core))
}

// asBytes lets cores be compared with vector instructions.
func asBytes(cells []cell) []byte {
	return unsafe.Slice((*byte)(unsafe.Pointer(&cells[0])), len(cells)*int(unsafe.Sizeof(cell{})))
}
