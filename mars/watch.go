package mars

import "slices"

// watch runs a warrior's next instruction and describes it in m.step. The
// generated interpreter calls the note methods below as it goes.
func (m *Machine) watch(warrior int) {
	step, pc := &m.step, m.queues[warrior].waiting()[0]
	step.Cycle, step.Warrior, step.PC, step.Instruction = m.cycle+1, warrior, int(pc), m.core[pc].unpack()
	step.Reads, step.Writes, step.Queued = step.Reads[:0], step.Writes[:0], step.Queued[:0]
	step.Store, step.Death = nil, NoDeath
	m.executeWatched(warrior)
	step.Processes = m.queues[warrior].len()
}

func (m *Machine) noteRead(address int32) {
	if int(address) != m.step.PC && !slices.Contains(m.step.Reads, int(address)) {
		m.step.Reads = append(m.step.Reads, int(address))
	}
}

// noteWriting opens a Write. The two fields of one result share it.
func (m *Machine) noteWriting(address int32, parts Parts, cause Cause) {
	if n := len(m.step.Writes); n > 0 && m.step.Writes[n-1].Cause == ByOpcode {
		m.step.Writes[n-1].Parts |= parts
		return
	}
	m.step.Writes = append(m.step.Writes, Write{
		Address: int(address), Before: m.core[address].unpack(), Parts: parts, Cause: cause,
	})
}

func (m *Machine) noteWritten(address int32) {
	m.step.Writes[len(m.step.Writes)-1].After = m.core[address].unpack()
}

func (m *Machine) noteStore(index, value int32) {
	m.store = Store{Index: int(index) % m.config.PSpace, Value: int(value)}
	m.step.Store = &m.store
}
