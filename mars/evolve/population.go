package evolve

import (
	"cmp"
	"math/rand/v2"
	"slices"

	"github.com/corebook/corebook/mars/arena"
	"github.com/corebook/corebook/redcode"
)

// leastSpecies is how many it takes to fill a population.
const leastSpecies = 12

// A candidate is a program with the rounds by which it is judged. A checkpoint keeps it as JSON.
type candidate struct {
	Program      redcode.Program
	arena.Record `json:"Record"`
}

func candidatesOf(programs []redcode.Program) []*candidate {
	candidates := make([]*candidate, len(programs))
	for i, program := range programs {
		candidates[i] = &candidate{Program: program}
	}
	return candidates
}

func programsOf(candidates []*candidate) []redcode.Program {
	programs := make([]redcode.Program, len(candidates))
	for i, c := range candidates {
		programs[i] = c.Program
	}
	return programs
}

// bestFirst sorts by score. It is stable, so that no result depends on the sort.
func bestFirst(candidates []*candidate) {
	slices.SortStableFunc(candidates, func(a, b *candidate) int { return cmp.Compare(b.Score(), a.Score()) })
}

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
		name := speciesOf(c.Program)
		sameSpecies := p.species[name]
		// An equal record marks a twin: one that differs only where it does not matter.
		twin := len(sameSpecies) > 0 && sameSpecies[len(sameSpecies)-1].Record == c.Record
		if len(p.members) < p.size && len(sameSpecies) < p.share() && !twin {
			p.members = append(p.members, c)
			p.species[name] = append(sameSpecies, c)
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
	return p.members[min(random.IntN(len(p.members)), random.IntN(len(p.members)))].Program
}

func (p *population) summary() Generation {
	var all arena.Record
	for _, member := range p.members {
		all = all.Plus(member.Record)
	}
	return Generation{Best: p.members[0].Score(), Mean: all.Score(), Species: len(p.species)}
}
