package script

import "github.com/corebook/corebook/script/internal/bindings/api"

// One stream serves Math.random and every call that has no seed. It is a PCG,
// whose output Go promises not to change, and what is made of that output is
// stated here: shared notebooks depend on both.

func (h *Host) restartRandom(seed uint64) { h.random.Seed(seed, 0x436f7265626f6f6b) } // "Corebook"

func (h *Host) randomFraction() float64 { return float64(h.random.Uint64()>>11) / (1 << 53) }

func newSeedOption() *api.Param[int] {
	return api.Option("seed", api.Int(0, api.MaxInt), "The same seed gives the same result. Without it, one is drawn from the stream that `seed()` restarts.")
}

// seed returns the seed that a call was given, or else draws one short enough to copy by hand.
func (h *Host) seed(c *api.Call) uint64 {
	if seed, given := h.seedOption.Given(c); given {
		return uint64(seed)
	}
	return h.random.Uint64() % 1_000_000_000
}
