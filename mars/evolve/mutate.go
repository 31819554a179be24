package evolve

import (
	"fmt"
	"math/rand/v2"

	"github.com/corebook/corebook/mars"
	"github.com/corebook/corebook/mars/arena"
	"github.com/corebook/corebook/redcode"
)

// Mutate returns a child of a warrior that was assembled under the rules, bred as
// [Evolve] breeds one. It differs from its parent, and has its name and dialect.
func Mutate(parent *redcode.Warrior, config mars.Config, seed uint64) (*redcode.Warrior, error) {
	config.Dialect = parent.Dialect
	b := newBreeder(config)
	b.Rand = rand.New(rand.NewPCG(seed, 0))
	child := parent.Program
	child.Start = min(child.Start, len(child.Code)-1)
	for original := arena.Fingerprint(child); arena.Fingerprint(child) == original; {
		child = b.mutate(child)
	}
	warrior, err := write(child, parent.Name, config, parent.Environment.Rounds)
	if err != nil {
		return nil, fmt.Errorf("%s has no child: %w", parent.Label(), err)
	}
	return warrior, nil
}
