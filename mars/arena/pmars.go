package arena

import (
	"slices"

	"github.com/corebook/corebook/mars"
	"github.com/corebook/corebook/redcode"
)

// PMARSAt returns the series of pMARS's -F, with or without -P. It starts with
// the second warrior at position, which must be at least config.Distance.
func PMARSAt(config mars.Config, position int, permuted bool) Series {
	state := uint64(position - config.Distance)
	if permuted {
		return Series{Method: PMARSPermuted, Seed: 2 * state}
	}
	return Series{Method: PMARS, Seed: state}
}

// PMARSSeeded returns the series that pMARS plays without -F. Its seed is the
// time or, with -f, [PMARSChecksum].
func PMARSSeeded(seed uint64, permuted bool) Series {
	series := Series{Method: PMARS, Seed: uint64(parkMiller(uint32(seed % parkMillerModulus)))}
	if permuted {
		series.Method = PMARSPermuted
	}
	return series
}

// PMARSChecksum returns the seed that pMARS's -f takes from the warriors' code.
func PMARSChecksum(programs []redcode.Program) uint64 {
	// The sum is over the numbers that pMARS gives these.
	opcodes := [redcode.NumOpcodes]uint64{
		redcode.MOV: 0, redcode.ADD: 1, redcode.SUB: 2, redcode.MUL: 3, redcode.DIV: 4,
		redcode.MOD: 5, redcode.JMZ: 6, redcode.JMN: 7, redcode.DJN: 8, redcode.CMP: 9,
		redcode.SLT: 10, redcode.SPL: 11, redcode.DAT: 12, redcode.JMP: 13, redcode.SEQ: 14,
		redcode.SNE: 15, redcode.NOP: 16, redcode.LDP: 17, redcode.STP: 18,
	}
	modifiers := [redcode.NumModifiers]uint64{
		redcode.A: 0, redcode.B: 1, redcode.AB: 2, redcode.BA: 3, redcode.F: 4, redcode.X: 5, redcode.I: 6,
	}
	modes := [redcode.NumModes]uint64{
		redcode.Immediate: 0, redcode.Direct: 1,
		redcode.IndirectB: 2, redcode.DecrementB: 3, redcode.IncrementB: 4,
		redcode.IndirectA: 130, redcode.DecrementA: 131, redcode.IncrementA: 132,
	}
	var sum, index uint64
	for _, program := range programs {
		for _, cell := range program.Code {
			for _, part := range [...]uint64{
				8*opcodes[cell.Opcode] + modifiers[cell.Modifier],
				modes[cell.AMode], modes[cell.BMode], uint64(cell.A), uint64(cell.B),
			} {
				sum += part ^ index
				index++
			}
		}
	}
	return sum
}

const parkMillerModulus = 1<<31 - 1

func parkMiller(state uint32) uint32 { return uint32(uint64(state) * 16807 % parkMillerModulus) }

// pmarsState is how far a Placer has come in a pMARS series.
type pmarsState struct {
	round  int // the next to be drawn
	random uint32
	urn    []int32 // for -P, the rounds not yet drawn, each as 2*offset + first mover
}

func (s *pmarsState) restart(seed uint64) {
	*s = pmarsState{random: uint32(seed % parkMillerModulus), urn: s.urn[:0]}
}

// A duel uses the generator's state and then advances it; a melee does the reverse.

func (s *pmarsState) useThenAdvance(n int) int {
	drawn := s.random % uint32(n)
	s.random = parkMiller(s.random)
	return int(drawn)
}

func (s *pmarsState) advanceThenUse(n int) int {
	s.random = parkMiller(s.random)
	return int(s.random % uint32(n))
}

// placePMARS steps the series to a round and returns its first mover.
func (p *Placer) placePMARS(round int) (first int) {
	s := &p.pmars
	if round < s.round {
		s.restart(p.series.Seed)
	}
	for ; s.round <= round; s.round++ {
		switch {
		case p.series.Method == PMARSPermuted:
			drawn := s.drawFromUrn(p.duelRounds())
			p.at[1], first = p.distance+drawn/2, drawn&1
		case len(p.at) == 2:
			p.at[1], first = p.distance+s.useThenAdvance(p.slack+1), s.round&1
		default:
			if !p.scatter() {
				p.deal()
			}
			first = s.round % len(p.at)
		}
	}
	return first
}

// drawFromUrn draws without replacement, and refills the urn when it is empty.
func (s *pmarsState) drawFromUrn(size int) int {
	if len(s.urn) == 0 {
		s.urn = slices.Grow(s.urn, size)[:size]
		for i := range s.urn {
			s.urn[i] = int32(i)
		}
	}
	i, last := s.useThenAdvance(len(s.urn)), len(s.urn)-1
	drawn := s.urn[i]
	s.urn[i], s.urn = s.urn[last], s.urn[:last]
	return int(drawn)
}

// scatter is pMARS's first try at a melee: it drops one warrior after another
// anywhere. A warrior that lands too near an earlier one is dropped again, but
// on every 21st clash the earlier one is, with all after it. It gives up at the
// first clash after the fourth such step back.
func (p *Placer) scatter() (ok bool) {
	const clashesPerStepBack, stepsBack = 21, 4
	clashes := 0
	for next := 1; next < len(p.at); {
		at := p.distance + p.pmars.advanceThenUse(p.coreSize-2*p.distance+1)
		near := slices.IndexFunc(p.at[1:next], func(other int) bool { return max(at-other, other-at) < p.distance })
		if near < 0 {
			p.at[next] = at
			next++
			continue
		}
		clashes++
		if clashes > clashesPerStepBack*stepsBack {
			return false
		}
		if clashes%clashesPerStepBack == 0 {
			next = 1 + near
		}
	}
	return true
}

// deal is pMARS's second try, which cannot fail: it cuts up the slack, spreads
// the cuts a distance apart and shuffles them among the warriors.
func (p *Placer) deal() {
	others := p.at[1:]
	for i := range others {
		others[i] = p.pmars.advanceThenUse(p.slack + 1)
	}
	slices.Sort(others)
	for i := range others {
		others[i] += (i + 1) * p.distance
	}
	for i := range others {
		j := i + p.pmars.advanceThenUse(len(others)-i)
		others[i], others[j] = others[j], others[i]
	}
}
