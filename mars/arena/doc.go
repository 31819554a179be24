// Package arena plays many rounds: it places the warriors, spreads the rounds
// over a [Runner] and counts how they ended.
//
// [Play] plays a match and keeps every outcome; [Count] keeps only the tally.
// Both build a [Work], which is plain data, so a Runner can be goroutines
// ([Local]) or other machines. Round i of a [Series] depends on nothing but the
// series and i, so no result depends on who played which round.
package arena
