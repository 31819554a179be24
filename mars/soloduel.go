package mars

import (
	"math"
	"sort"

	"github.com/corebook/corebook/redcode"
)

// A soloDuel works out a round from two warriors' solos. Each follows its
// recorded path until the other writes into its home, and then goes on from the
// state which that leaves. So a round costs a few look-ups for each hit, and
// nothing for the instructions in between.
//
// It pays its way: its work, counted in recorded steps, comes out of a share of
// the time that the simulator has had to spend.
type soloDuel struct {
	config   Config
	programs []redcode.Program
	solos    [2]*solo
	hopeless bool
	credit   int
}

const (
	cyclesPerStep = 24     // the simulator plays about this many while a step is recorded
	share         = 8      // of the simulator's time, one part in this many may be risked
	startCredit   = 1500   // earned before the first try, so that short matches never try
	overdraft     = 1000   // for rounds that need no long path recorded
	shortPath     = 8      // steps enough to see a warrior die of a hit
	maxEvents     = 400    // in one round
	maxExplore    = 10_000 // steps at a time
	never         = math.MaxInt / 4
)

func newSoloDuel(config Config, programs []redcode.Program) *soloDuel {
	return &soloDuel{config: config, programs: programs}
}

// earn credits the cycles of a round that had to be simulated.
func (d *soloDuel) earn(cycles int) {
	d.credit = min(d.credit+cycles/(cyclesPerStep*share), 100*maxExplore)
}

// play returns a round's result, if it can be had cheaply.
func (d *soloDuel) play(gap, first int) (result Result, known bool) {
	if !d.ready() {
		return Result{}, false
	}
	var sides [2]runner
	for side := range sides {
		warrior := first ^ side
		sides[side] = runner{solo: d.solos[warrior], rival: d.solos[1-warrior], warrior: warrior, side: side, size: int32(d.config.CoreSize)}
		sides[side].gap = [2]int32{int32(gap), reduce(-gap, d.config.CoreSize)}[warrior]
		if sides[side].crowds() {
			return Result{}, false
		}
		sides[side].moveTo(d.solos[warrior].find(d.solos[warrior].start), 0)
	}
	before := d.credit
	if result, known = d.race(&sides); known {
		d.credit += min(before-d.credit, result.Cycles/cyclesPerStep)
	}
	return result, known
}

func (d *soloDuel) ready() bool {
	if d.solos[1] == nil && !d.hopeless && d.credit >= startCredit {
		for i, program := range d.programs {
			if d.solos[i] = newSolo(d.config, program); d.solos[i] == nil {
				d.hopeless = true
				break
			}
		}
	}
	return d.solos[1] != nil && d.credit > -overdraft
}

// race takes the two runners' events in the order in which they happen.
func (d *soloDuel) race(sides *[2]runner) (result Result, known bool) {
	result = Result{Survivors: 3, Cycles: d.config.Cycles}
	for range maxEvents {
		d.credit--
		r, rival := &sides[0], &sides[1]
		if rival.eventCycle < r.eventCycle {
			r, rival = rival, r
		}
		switch p := r.at.path; {
		case r.eventCycle >= result.Cycles:
			return result, true
		case r.hit >= 0:
			r.strike(rival)
		case p.end == joining:
			r.moveTo(p.joins, r.eventCycle)
		case p.end == dying:
			result.Survivors &^= 1 << r.warrior
			result.Cycles, r.eventCycle, r.dead = r.eventCycle+1, never, true
			if !d.config.FinishCycle || r.side == 1 {
				return result, true
			}
		case p.end == unexplored && (len(p.states) == 1 || d.credit > 0):
			d.credit -= r.solo.explore(p, max(shortPath, min(len(p.states), d.credit, maxExplore)))
			r.moveTo(r.at, r.cycle)
		default:
			return Result{}, false
		}
	}
	return Result{}, false
}

// A runner is one warrior on its way through a round.
type runner struct {
	solo, rival   *solo
	warrior, side int
	gap, size     int32 // the rival's code starts gap cells on

	at    position // the state at the start of...
	cycle int      // ...this cycle, counted from 0

	// Its next event is a write into the rival's home, or else the end of its path.
	eventCycle int
	hit        int // index into the path's writes, or -1
	dead       bool
}

// crowds reports whether the rival's home lies in this warrior's code or home.
func (r *runner) crowds() bool {
	for _, address := range r.rival.home {
		if address = wrap(address+r.gap, r.size); address < r.solo.length || r.solo.isHome(int(address)) {
			return true
		}
	}
	return false
}

// moveTo puts the runner in a state, and finds its next event.
func (r *runner) moveTo(at position, cycle int) {
	r.at, r.cycle = at, cycle
	p := at.path
	switch r.hit = r.firstHit(at); {
	case r.hit >= 0:
		r.eventCycle = cycle + p.writes[r.hit].index - at.index
	case p.end == joining && p.joins.path == p && r.firstHit(p.joins) < 0:
		r.eventCycle = never // it circles, harmlessly
	default:
		r.eventCycle = cycle + len(p.states) - 1 - at.index
	}
}

func (r *runner) firstHit(from position) int {
	p, first := from.path, -1
	for _, address := range r.rival.home {
		hits := p.writeAt[wrap(address+r.gap, r.size)]
		i := sort.Search(len(hits), func(i int) bool { return p.writes[hits[i]].index >= from.index })
		if i < len(hits) && (first < 0 || int(hits[i]) < first) {
			first = int(hits[i])
		}
	}
	return first
}

// stateAt returns the runner's state at the start of a cycle up to that of its next event.
func (r *runner) stateAt(cycle int) state {
	p, index := r.at.path, r.at.index+cycle-r.cycle
	if last := len(p.states) - 1; index > last {
		index = p.joins.index + (index-last)%(last-p.joins.index)
	}
	return p.states[index]
}

// strike plays the instruction that writes into the victim's home.
func (r *runner) strike(victim *runner) {
	p, cycle := r.at.path, r.eventCycle
	index := p.writes[r.hit].index
	// A victim that moves first has already had its turn in this cycle. If it
	// died in it, the round ends here anyway.
	if victimCycle := cycle + r.side; !victim.dead {
		before := victim.stateAt(victimCycle)
		victim.solo.restore(before)
		for i := r.hit; i < len(p.writes) && p.writes[i].index == index; i++ {
			if address := wrap(p.writes[i].address+victim.gap, r.size); victim.solo.isHome(int(address)) {
				victim.solo.apply(address, p.writes[i])
			}
		}
		if after := victim.solo.capture(); after != before {
			victim.moveTo(victim.solo.find(after), victimCycle)
		}
	}
	r.moveTo(position{p, index + 1}, cycle+1)
}
