package arena

import (
	"math/bits"
)

// A Series says where the warriors stand in each round, and who moves first.
// The first warrior is always at 0.
type Series struct {
	Method Method
	Seed   uint64
}

// A Method is a way to choose placements.
type Method uint8

// The methods.
const (
	// Uniform draws each round from all legal placements. The first move rotates.
	Uniform Method = iota
	// Exhaustive lists each placement of a duel with each first mover. Round
	// 2k+1 is round 2k with the warriors' parts swapped.
	Exhaustive
	// PMARS is the series of pMARS. The seed is its generator's state.
	PMARS
	// PMARSPermuted is the series of pMARS with -P.
	PMARSPermuted
)

// Random returns the uniform series of a seed.
func Random(seed uint64) Series { return Series{Method: Uniform, Seed: seed} }

// OfMatch returns the series of one of several independent matches, numbered from 0.
// The first is s itself. The others are no match of a nearby seed, so that results
// with the seeds 1, 2 and 3 are independent too.
func (s Series) OfMatch(match int) Series {
	s.Seed += mix(uint64(match))
	return s
}

// splitMix is the SplitMix64 generator, which can start anywhere at no cost.
// What a seed produces is part of the interface: these numbers must not change.
type splitMix uint64

const golden = 0x9e3779b97f4a7c15

// below returns a number in [0, n). Its bias is under n in 2^64.
func (s *splitMix) below(n int) int {
	*s += golden
	high, _ := bits.Mul64(mix(uint64(*s)), uint64(n))
	return int(high)
}

func mix(x uint64) uint64 {
	x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	return x ^ x>>31
}
