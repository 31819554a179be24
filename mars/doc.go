// Package mars plays one round of Core War.
//
// A [Config] holds the rules. A [Machine] steps through a round and tells
// [Observer]s what each instruction did. An [Engine] plays whole rounds as fast
// as it can, with the same results. Both are generated from one statement of
// the semantics.
package mars

//go:generate go run ./internal/gen
