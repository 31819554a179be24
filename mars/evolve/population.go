package evolve

import (
	"math/rand/v2"

	"github.com/corebook/corebook/redcode"
)

// leastSpecies is how many it takes to fill a population.
const leastSpecies = 12

// A population is the candidates that live, best first. No species may fill more
// than its share, so that one early success cannot crowd out every other idea.
type population struct {
	size    int
	members []*candidate
	species map[string][]*candidate // each best first
}

// speciesOf tells programs apart by their opcodes and entry.
func speciesOf(p redcode.Program) string {
	name := make([]byte, 0, len(p.Code)+1)
	for line, in := range p.Code {
		if line == p.Start {
			name = append(name, 0xff)
		}
		name = append(name, byte(in.Opcode))
	}
	return string(name)
}

func (p *population) share() int { return max(2, p.size/leastSpecies) }

// keep makes the best of the candidates the members. The earlier wins a draw.
func (p *population) keep(candidates []*candidate) {
	bestFirst(candidates)
	p.members, p.species = nil, map[string][]*candidate{}
	for _, c := range candidates {
		name := speciesOf(c.program)
		sameSpecies := p.species[name]
		// An equal record marks a twin: one that differs only where it does not matter.
		twin := len(sameSpecies) > 0 && sameSpecies[len(sameSpecies)-1].Record == c.Record
		if len(p.members) < p.size && len(sameSpecies) < p.share() && !twin {
			p.members, p.species[name] = append(p.members, c), append(sameSpecies, c)
		}
	}
}

// threshold is the score that a program must reach to get in.
func (p *population) threshold(program redcode.Program) float64 {
	if sameSpecies := p.species[speciesOf(program)]; len(sameSpecies) == p.share() {
		return sameSpecies[len(sameSpecies)-1].Score()
	}
	if len(p.members) < p.size {
		return 0
	}
	return p.members[len(p.members)-1].Score()
}

// parent draws two members and returns the better.
func (p *population) parent(random *rand.Rand) redcode.Program {
	return p.members[min(random.IntN(len(p.members)), random.IntN(len(p.members)))].program
}

func (p *population) programs() []redcode.Program {
	programs := make([]redcode.Program, len(p.members))
	for i, member := range p.members {
		programs[i] = member.program
	}
	return programs
}

func (p *population) summary() Generation {
	var all candidate
	for _, member := range p.members {
		all.Record = all.Plus(member.Record)
	}
	return Generation{Best: p.members[0].Score(), Mean: all.Score(), Species: len(p.species)}
}
