package mars

import (
	"slices"

	"github.com/corebook/corebook/mars/internal/threaded"
	"github.com/corebook/corebook/redcode"
)

// A PSpace is the memory that the warriors of a match keep from round to round.
type PSpace struct {
	size, coreSize int
	// cells holds each warrior's cell 0, which is its own even under a shared
	// PIN, and then one bank of size cells for each PIN or lone warrior.
	cells []int32
	banks []int // where each warrior's bank starts
}

// NewPSpace returns the P-space before the first round: all zero, but for -1 in cell 0.
func NewPSpace(config Config, programs []redcode.Program) *PSpace {
	p := &PSpace{size: config.PSpace, coreSize: config.CoreSize, banks: make([]int, len(programs))}
	end := len(programs)
	for i, program := range programs {
		partner := slices.IndexFunc(programs[:i], func(earlier redcode.Program) bool {
			return earlier.PIN != nil && program.PIN != nil && *earlier.PIN == *program.PIN
		})
		if partner >= 0 {
			p.banks[i] = p.banks[partner]
			continue
		}
		p.banks[i] = end
		end += p.size
	}
	p.cells = make([]int32, end)
	for i := range programs {
		p.cells[i] = int32(config.CoreSize - 1)
	}
	return p
}

// suits reports whether the P-space was made for these rules and so many warriors.
func (p *PSpace) suits(config *Config, warriors int) bool {
	return len(p.banks) == warriors && p.size == config.PSpace && p.coreSize == config.CoreSize
}

// UsesPSpace reports whether a round between these programs can depend on earlier rounds.
func UsesPSpace(programs []redcode.Program) bool {
	return uses(programs, redcode.LDP)
}

func uses(programs []redcode.Program, opcode redcode.Opcode) bool {
	for _, program := range programs {
		for _, in := range program.Code {
			if in.Opcode == opcode {
				return true
			}
		}
	}
	return false
}

// Record puts a round's result in cell 0: the number of survivors, or 0 for a warrior that died.
func (p *PSpace) Record(result Result) {
	for warrior := range p.banks {
		p.cells[warrior] = 0
		if result.Survived(warrior) {
			p.cells[warrior] = int32(result.Alive() % p.coreSize)
		}
	}
}

// Cells returns a copy of a warrior's P-space.
func (p *PSpace) Cells(warrior int) []int {
	cells := make([]int, p.size)
	for i := range cells {
		cells[i] = int(*p.cell(warrior, int32(i)))
	}
	return cells
}

// Set changes a cell of a warrior's P-space. The index and the value wrap.
func (p *PSpace) Set(warrior, index, value int) {
	*p.cell(warrior, reduce(index, p.size)) = reduce(value, p.coreSize)
}

// Clone returns a copy that shares nothing that changes.
func (p *PSpace) Clone() *PSpace {
	clone := *p
	clone.cells = slices.Clone(p.cells)
	return &clone
}

func (p *PSpace) cell(warrior int, index int32) *int32 {
	if i := int(index) % p.size; i != 0 {
		return &p.cells[p.banks[warrior]+i]
	}
	return &p.cells[warrior]
}

func (p *PSpace) of(warrior int) threaded.PSpace {
	return threaded.PSpace{Bank: p.cells[p.banks[warrior]:][:p.size], Cell0: &p.cells[warrior]}
}
