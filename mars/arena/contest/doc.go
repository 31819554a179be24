// Package contest ranks and measures warriors by duels: tournaments, hills,
// benchmarks, comparisons and grading.
//
// Every pair plays exactly the match that [arena.Play] plays for it with the same
// options, the warrior listed first being the first of the match. Programs must
// be assembled for the options' rules, two warriors and
// [arena.Options.NominalRounds].
package contest
