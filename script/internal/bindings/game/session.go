// Package game binds warriors and rules, and holds what all the functions that
// play have in common.
package game

import (
	"math/rand/v2"

	"github.com/corebook/corebook/mars"
	"github.com/corebook/corebook/script/internal/bindings/api"
	"github.com/corebook/corebook/script/internal/bindings/files"
)

// A Session is what the functions that play share within one Host.
type Session struct {
	Rules *api.Param[mars.Config]
	Seed  *api.Param[int]

	// One stream serves Math.random and every call that has no seed. It is a PCG,
	// whose output Go promises not to change, and what is made of that output is
	// stated here: shared notebooks depend on both.
	random     rand.PCG
	restarts   Restarts
	assemblies assemblies
	warn       func(string)
}

// NewSession returns a Session with its random stream at the start.
func NewSession(warn func(string)) *Session {
	s := &Session{
		warn:  warn,
		Rules: newRulesOption(),
		Seed: api.Option("seed", api.Natural(),
			"The same seed gives the same result. Without it, one is drawn from the stream that `seed()` restarts."),
	}
	s.Restart(0)
	return s
}

// Section is the API of warriors and rules. Files are loaded from the folder.
func (s *Session) Section(folder files.Folder) api.Section {
	return api.Section{
		Title:     "Warriors",
		Functions: []api.Function{s.assembleFunction(), s.loadFunction(folder)},
		Variables: []api.Variable{{
			Name: "classics", Doc: "The warriors of the historic manuals, and one of each modern family.",
			Example: "classics.dwarf", Value: allClassics{},
		}},
		Classes: []api.AnyClass{warriorClass(), rulesClass(), classicsClass()},
		Aliases: rulesAliases(),
	}
}

// Restart starts the random stream anew.
func (s *Session) Restart(seed uint64) {
	s.random.Seed(seed, 0x436f7265626f6f6b) // "Corebook"
	s.restarts = Restarts{Count: s.restarts.Count + 1, Seed: seed}
}

// Restarts says how often the random stream has been started, and with what seed the last time.
type Restarts struct {
	Count int
	Seed  uint64
}

// Restarts returns those so far.
func (s *Session) Restarts() Restarts { return s.restarts }

// Random draws a number from 0 up to 1.
func (s *Session) Random() float64 { return float64(s.random.Uint64()>>11) / (1 << 53) }

// SeedFor returns the seed that a call was given, or else draws one short enough to copy by hand.
func (s *Session) SeedFor(c *api.Call) uint64 {
	if seed, given := s.Seed.Given(c); given {
		return uint64(seed)
	}
	return s.random.Uint64() % 1_000_000_000
}
