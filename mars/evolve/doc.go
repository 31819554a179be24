// Package evolve searches for better warriors: [Optimize] tunes the constants
// of a given one, and [Evolve] breeds new code.
//
// Both spend few rounds on a poor candidate and many on a good one, and both
// measure the winner again on placements that had no part in choosing it. The
// work is fixed by the options and never by the clock, so a seed gives the same
// result on any machine. If the context ends, both return the best so far
// together with the context's error.
package evolve
