package mars

import (
	"encoding/binary"
	"slices"

	"github.com/corebook/corebook/redcode"
)

// A solo records what one warrior, loaded at 0, does from any state of its home:
// the few cells that it reads. While it has one process and reads nothing else,
// the rest of the core cannot affect it, so what is recorded holds in every round.
type solo struct {
	machine *Machine
	home    []int32
	length  int32 // of its code
	start   state
	known   map[state]position
	bytes   int // roughly what known holds
}

// A state is the address of the process and then the home cells, as 32-bit numbers.
type state string

const (
	wordBytes = 4
	cellBytes = 3 * wordBytes
)

// A path is a run of states, each one instruction after the last.
type path struct {
	states  []state
	writes  []soloWrite       // in order
	writeAt map[int32][]int32 // by address: indexes into writes
	end     ending            // what comes of the last state
	joins   position
}

type ending uint8

const (
	unexplored ending = iota
	joining           // the last state is also at path.joins
	dying
	leaving // it splits, or reads outside its home
)

type position struct {
	path  *path
	index int
}

type soloWrite struct {
	index   int // of the state that made it
	address int32
	parts   Parts
	value   cell
}

const (
	maxHome      = 24       // a state is copied at each step
	settleSteps  = 200      // a warrior that leaves home sooner is not worth recording
	maxSoloBytes = 16 << 20 // past this a solo forgets and starts again
)

// newSolo finds a warrior's home by running it. It returns nil if it has none.
func newSolo(config Config, program redcode.Program) *solo {
	programs := []redcode.Program{program}
	load := func(m *Machine) { m.load(programs, Placement{At: []int{0}}, nil) }
	s := &solo{machine: &Machine{config: config}, length: int32(len(program.Code))}
	m := s.machine
	load(m)
	// This is time for a bombing loop to end and the next phase to show.
	for m.Steps() < 8*config.CoreSize && m.Step() {
		early := m.Steps() <= settleSteps
		for _, address := range append(m.step.Reads, m.step.PC) {
			if (early || address < len(program.Code)) && !s.isHome(address) {
				s.home = append(s.home, int32(address))
			}
		}
		if len(s.home) > maxHome || m.step.Processes > 1 && early {
			return nil
		}
		if m.step.Processes > 1 {
			break
		}
	}
	load(m)
	s.start = s.capture()
	return s
}

func (s *solo) isHome(address int) bool { return slices.Contains(s.home, int32(address)) }

// find returns where a state is on record, on a new path if it is not yet.
func (s *solo) find(now state) position {
	if s.known == nil || s.bytes > maxSoloBytes {
		s.known, s.bytes = map[state]position{}, 0
	}
	at, seen := s.known[now]
	if !seen {
		at = position{path: &path{states: []state{now}}}
		s.note(now, at)
	}
	return at
}

func (s *solo) note(now state, at position) {
	const overhead = 150
	s.known[now] = at
	s.bytes += len(now) + overhead
}

// explore adds up to so many states to a path, and returns how many it tried.
func (s *solo) explore(p *path, most int) int {
	m := s.machine
	s.restore(p.states[len(p.states)-1])
	for tried := 1; ; tried++ {
		if p.end = s.step(); p.end != unexplored {
			return tried
		}
		for _, write := range m.step.Writes {
			address := int32(write.Address)
			if p.writeAt == nil {
				p.writeAt = map[int32][]int32{}
			}
			p.writeAt[address] = append(p.writeAt[address], int32(len(p.writes)))
			p.writes = append(p.writes, soloWrite{len(p.states) - 1, address, write.Parts, pack(write.After)})
		}
		now := s.capture()
		p.states = append(p.states, now)
		if at, seen := s.known[now]; seen {
			p.end, p.joins = joining, at
			return tried
		}
		s.note(now, position{p, len(p.states) - 1})
		if tried >= most {
			return tried
		}
	}
}

// step runs one instruction, and says whether that ends a path.
func (s *solo) step() ending {
	m, step := s.machine, &s.machine.step
	m.watch(0)
	away := func(address int) bool { return !s.isHome(address) }
	switch {
	case away(step.PC) || step.Processes > 1:
		return leaving
	case step.Processes == 0 && m.config.FinishCycle && len(step.Writes) > 0:
		return leaving // the rival's last turn could feel those writes
	case step.Death == RanDAT:
		return dying // whatever its operands read
	case slices.ContainsFunc(step.Reads, away):
		return leaving
	case step.Processes == 0:
		return dying
	}
	return unexplored
}

func (s *solo) capture() state {
	var buffer [wordBytes + maxHome*cellBytes]byte
	b := binary.LittleEndian.AppendUint32(buffer[:0], uint32(s.machine.queues[0].waiting()[0]))
	for _, address := range s.home {
		c := s.machine.core[address]
		for _, word := range [...]uint32{uint32(c.form), uint32(c.a), uint32(c.b)} {
			b = binary.LittleEndian.AppendUint32(b, word)
		}
	}
	return state(b)
}

func (s *solo) restore(from state) {
	word := func(i int) int32 { return int32(binary.LittleEndian.Uint32([]byte(from[i*wordBytes:][:wordBytes]))) }
	s.machine.queues[0].reset(word(0))
	for i, address := range s.home {
		s.machine.core[address] = cell{form(word(3*i + 1)), word(3*i + 2), word(3*i + 3)}
	}
}

// apply makes a rival's write to the restored state.
func (s *solo) apply(address int32, write soloWrite) {
	target := &s.machine.core[address]
	if write.parts&opcodeAndModes != 0 {
		target.form = write.value.form
	}
	if write.parts&FieldA != 0 {
		target.a = write.value.a
	}
	if write.parts&FieldB != 0 {
		target.b = write.value.b
	}
}
