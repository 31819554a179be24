package evolve

import (
	"math"

	"github.com/corebook/corebook/mars"
	"github.com/corebook/corebook/mars/arena"
	"github.com/corebook/corebook/redcode"
)

// In a race each product is converted with float64, which forbids a
// fused multiply-add, so that every machine makes the same choices.

// A racer is a program in a race, with what is known of its true score.
type racer struct {
	program  redcode.Program
	pairings []pairing // one for each opponent
	depth    int       // the rounds that it has been given against each; 0 before its first heat
	rounds   int       // that it has played in all

	score float64 // an estimate of what all placements would give
	error float64 // the standard error of that, less the part that all racers share
}

// newRacer takes a program that can be placed against each of the opponents.
func newRacer(program redcode.Program, opponents []redcode.Program, config mars.Config) *racer {
	c := &racer{program: program, pairings: make([]pairing, len(opponents))}
	for j, opponent := range opponents {
		p := &c.pairings[j]
		p.placements, _ = arena.AllRounds(config, program, opponent)
		p.pspace = mars.UsesPSpace([]redcode.Program{program, opponent})
		p.distinct = !config.FreeDistance // Such rules have no shuffled series.
	}
	return c
}

// A pairing is how a racer has done against one opponent.
type pairing struct {
	arena.Record
	placements int  // with each first mover
	distinct   bool // it meets no placement twice
	pspace     bool // it plays whole matches, and each is one sample
	exact      bool // nothing is left to learn

	points  []byte  // of each round in the sample, without P-space
	matches int     // with P-space
	squares float64 // of their scores
}

const (
	// The score of a round lies between 0 and 300, so it varies by no more than this.
	greatestDeviation = arena.MaxScore / 2
	// Samples that happen to agree prove little. So each variance starts from this many
	// made-up ones, which vary as much as is usual for a round, or for a P-space match of any length.
	priorSamples   = 2
	roundDeviation = 130
	matchDeviation = 25
)

// add counts a batch of rounds, with the points of each if they were kept.
func (p *pairing) add(method arena.Method, record arena.Record, points []byte) {
	if method == arena.Exhaustive {
		p.Record, p.exact = record, true
		return
	}
	p.Record = p.Plus(record)
	if p.pspace {
		p.matches++
		p.squares += float64(record.Score() * record.Score())
		return
	}
	p.points = append(p.points, points...)
	p.exact = p.distinct && p.Rounds() == p.placements
}

// fullDepth is that of a racer whose score is exact.
const fullDepth = math.MaxInt32

// reach notes that a racer has played to a depth.
func (c *racer) reach(depth int) {
	c.depth, c.rounds = fullDepth, 0
	for _, p := range c.pairings {
		c.rounds += p.Rounds()
		if !p.exact {
			c.depth = depth
		}
	}
}

// unitVariance is the variance of the pairing's score, if that of a round is 1.
func (p *pairing) unitVariance() float64 {
	n := float64(p.Rounds())
	switch {
	case p.exact:
		return 0
	case p.distinct:
		return (1 - (n-1)/float64(p.placements)) / n
	}
	return 1 / n
}

// variance is that of the pairing's score, as its own samples show it.
func (p *pairing) variance() float64 {
	const win, tie = 100 * arena.WinPoints, 100 * arena.TiePoints
	samples, squares := float64(p.Rounds()), float64(win*win*p.Wins+tie*tie*p.Ties)
	prior, share := float64(roundDeviation*roundDeviation), p.unitVariance()
	if p.pspace {
		samples, squares, share = float64(p.matches), p.squares, 1/float64(p.matches)
		prior = prior/float64(p.Rounds()/p.matches) + matchDeviation*matchDeviation
	}
	spread := squares - float64(samples*p.Score()*p.Score())
	return float64((spread + float64(priorSamples*prior)) / (samples - 1 + priorSamples) * share)
}

// sharesRounds reports whether the pairing is a sample, all of whose placements another has played too.
func (p *pairing) sharesRounds(other *pairing) bool {
	return !p.exact && len(p.points) > 0 && len(other.points) >= len(p.points)
}

// combine sets a racer's score and error from a correction to each pairing's score, and its variance.
func (c *racer) combine(of func(opponent int) (correction, variance float64)) {
	points, corrections, variances, placements := 0.0, 0.0, 0.0, 0.0
	for j := range c.pairings {
		p := &c.pairings[j]
		weight := float64(p.placements)
		correction, variance := of(j)
		points += float64(float64(p.Points()) * (weight / float64(p.Rounds())))
		corrections += float64(correction * weight)
		variances += float64(variance * weight * weight)
		placements += weight
	}
	c.score = min(max((float64(100*points)+corrections)/placements, 0), arena.MaxScore)
	c.error = math.Sqrt(variances) / placements
}

// bound takes the score as it stands, with the greatest error that it could have.
func (c *racer) bound() {
	c.combine(func(j int) (float64, float64) {
		return 0, float64(greatestDeviation * greatestDeviation * c.pairings[j].unitVariance())
	})
}

// estimate works out a racer's score with the help of the pacer, which has played furthest.
//
// Variants of a warrior tend to win and lose on the same placements. If the pacer did worse
// on the racer's few than it did on its own many, the racer was probably unlucky too. Allowing
// for that, by regression, tells close variants apart in a fraction of the rounds.
func (c *racer) estimate(pacer *racer) {
	if c == pacer {
		c.combine(func(int) (float64, float64) { return 0, 0 })
		return
	}
	var fit regression
	for j := range c.pairings {
		if own, paced := &c.pairings[j], &pacer.pairings[j]; own.sharesRounds(paced) {
			fit.add(paced.points, own.points)
		}
	}
	slope, residual := fit.solve()
	c.combine(func(j int) (correction, variance float64) {
		own, paced := &c.pairings[j], &pacer.pairings[j]
		if !own.sharesRounds(paced) {
			return 0, own.variance() + paced.variance()
		}
		luck := scoreOf(paced.points[:len(own.points)]) - paced.Score()
		return float64(-slope * luck), float64(residual*own.unitVariance()) + float64((1-slope)*(1-slope)*paced.variance())
	})
}

func scoreOf(points []byte) float64 {
	sum := 0
	for _, p := range points {
		sum += int(p)
	}
	return float64(100*sum) / float64(len(points))
}

// A regression fits the scores of one racer's rounds, y, to another's, x. It holds the sums
// of their squares and products, each taken around the means against its own opponent.
type regression struct {
	xx, xy, yy float64
	freedom    int
}

func (r *regression) add(xs, ys []byte) {
	var sumX, sumY, xx, xy, yy int
	for i := range ys {
		x, y := int(xs[i]), int(ys[i])
		sumX, sumY = sumX+x, sumY+y
		xx, xy, yy = xx+x*x, xy+x*y, yy+y*y
	}
	n := len(ys)
	around := func(products, a, b int) float64 { return float64(100 * 100 * (float64(n*products-a*b) / float64(n))) }
	r.xx += around(xx, sumX, sumX)
	r.xy += around(xy, sumX, sumY)
	r.yy += around(yy, sumY, sumY)
	r.freedom += n - 1
}

// solve returns the slope, and the variance of a round that it leaves unexplained.
func (r *regression) solve() (slope, residual float64) {
	const prior = priorSamples * roundDeviation * roundDeviation // with a slope of a half
	slope = min(max((r.xy+prior/2)/(r.xx+prior), 0), 1)
	unexplained := r.yy - float64(2*slope*r.xy) + float64(slope*slope*r.xx)
	return slope, (unexplained + prior) / float64(r.freedom+priorSamples)
}

// merit is the score less what may be luck.
func (c *racer) merit() float64 { return c.score - float64(2*c.error) }
