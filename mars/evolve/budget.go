package evolve

import "math"

// A first heat has at least so many rounds against each opponent.
const leastFirstRounds = 4

// A workload sums up the racers of a race.
type workload struct {
	racers     int
	bruteForce int // the rounds of each on every placement
	firstHeats int // the rounds of the shortest first heat for each
}

// plus adds n racers like c.
func (w workload) plus(n int, c *racer, matchRounds int) workload {
	w.racers += n
	for _, p := range c.pairings {
		w.bruteForce += n * p.placements
		if p.pspace {
			w.firstHeats += n * matchRounds
		} else {
			w.firstHeats += n * leastFirstRounds
		}
	}
	return w
}

// budget is how many rounds the race may take for a workload.
func (r *race) budget(w workload) int {
	const (
		share      = 0.23              // of brute force, which leaves room for measuring within a quarter
		cycles     = 4.5e8             // if all rounds ran to the limit, times the root of the number of racers
		least      = 2 * measureRounds // a small search need not be cheaper than its measuring
		firstHeats = 2.5               // however dear those are, they are not the whole race
	)
	if r.proving {
		return w.bruteForce
	}
	affordable := float64(cycles*math.Sqrt(float64(w.racers))) / float64(r.options.Config.Cycles)
	rounds := min(share*float64(w.bruteForce), affordable)
	return int(r.effort * max(rounds, least, firstHeats*float64(w.firstHeats)))
}
