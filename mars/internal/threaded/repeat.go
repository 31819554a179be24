package threaded

import (
	"bytes"
	"slices"
	"unsafe"
)

// A savedState is a copy of the core and the queues.
type savedState struct {
	core  []cell
	slots []slot
	count [2]int // zero until the round's first SaveState
}

// SaveState remembers the core and the queues, for Repeats.
func (d *Duel) SaveState() {
	saved := &d.saved
	saved.count = d.state.count
	saved.core = append(saved.core[:0], d.core...)
	saved.slots = append(saved.slots[:0], d.slots[d.head:][:max(saved.count[0], saved.count[1])]...)
}

// Repeats reports whether the core and the queues are as they were at this
// round's last SaveState. It nearly always knows from the first process or two.
func (d *Duel) Repeats() bool {
	saved := &d.saved
	if saved.count != d.state.count {
		return false
	}
	for side, count := range saved.count {
		for i, now := range d.slots[d.head:][:count] {
			if now[side] != saved.slots[i][side] {
				return false
			}
		}
	}
	return bytes.Equal(asBytes(saved.core), asBytes(d.core))
}

// SaveState remembers the core and the queues of the living, for Repeats.
func (m *Melee) SaveState(living []int) {
	m.savedCore = append(m.savedCore[:0], m.core...)
	for _, warrior := range living {
		m.contexts[warrior].saved = append(m.contexts[warrior].saved[:0], m.waiting(warrior)...)
	}
}

// Repeats reports whether they are as they were at the last SaveState.
func (m *Melee) Repeats(living []int) bool {
	for _, warrior := range living {
		if !slices.Equal(m.contexts[warrior].saved, m.waiting(warrior)) {
			return false
		}
	}
	return bytes.Equal(asBytes(m.savedCore), asBytes(m.core))
}

func (m *Melee) waiting(warrior int) []slot {
	own := &m.contexts[warrior]
	return own.queues.slots[own.queues.head:][:own.count]
}

// asBytes lets cores be compared with vector instructions.
func asBytes(cells []cell) []byte {
	return unsafe.Slice((*byte)(unsafe.Pointer(&cells[0])), len(cells)*int(unsafe.Sizeof(cell{})))
}
