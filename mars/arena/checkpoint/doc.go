// Package checkpoint keeps played rounds in a file, so that work that was cut
// short, or that is asked for again, is not played twice.
//
// A round depends on nothing but its rules, its programs, its series and its
// number. So a [File] wraps any [arena.Runner]: it answers the rounds that it
// has under a hash of those, and records the others as they end. An experiment
// that is run again from its start makes the same requests, gets the same
// answers, and is soon where it was.
//
// What rounds cannot tell goes in notes. A [Search] trades its rounds for a note
// of its state, and so keeps the file small.
//
// The format is described in docs/checkpoints.md.
package checkpoint
