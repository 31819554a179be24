package arena

import "context"

// A Cluster is a Runner that plays on other machines.
type Cluster interface {
	Runner
	// String names its servers, without any credentials.
	String() string
	// Workers asks the machines about themselves, and returns them in order of name.
	Workers(ctx context.Context) ([]Worker, error)
}

// A Worker is one machine of a Cluster.
type Worker struct {
	Name   string
	Cores  int
	Busy   int // cores that have a job now
	Jobs   int // finished
	Rounds int // played

	// RoundsPerSecond is its speed with all its cores, over the rounds that it has
	// played. It is 0 until there are some.
	RoundsPerSecond float64
}
