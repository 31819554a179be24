package mars

import (
	"slices"
	"sync/atomic"

	"github.com/corebook/corebook/redcode"
)

// A memo remembers the results of a duel by the gap between the warriors and
// who moved first, which is all that tells two rounds without P-space apart.
// Engines on several goroutines may share one.
type memo struct {
	coreSize  int
	identical bool // the warriors are the same, so a round is also its mirror image
	rounds    atomic.Int64
	results   atomic.Pointer[[]atomic.Uint32] // cycles<<2 | survivors; 0 if not yet played
}

func newMemo(coreSize int, programs []redcode.Program) *memo {
	a, b := programs[0], programs[1]
	return &memo{coreSize: coreSize, identical: a.Start == b.Start && slices.Equal(a.Code, b.Code)}
}

func (m *memo) recall(placement Placement) (result Result, known bool) {
	if m.results.Load() == nil {
		return Result{}, false
	}
	packed := m.entry(placement.At[1]-placement.At[0], placement.First).Load()
	return Result{Survivors: uint64(packed & 3), Cycles: int(packed >> 2)}, packed != 0
}

func (m *memo) remember(placement Placement, result Result) {
	if m.results.Load() == nil {
		// A short match is unlikely to repeat a placement, and is not worth the table.
		rounds := m.rounds.Add(1)
		if rounds*rounds < int64(m.coreSize) {
			return
		}
		m.results.CompareAndSwap(nil, new(make([]atomic.Uint32, 2*m.coreSize)))
	}
	gap := placement.At[1] - placement.At[0]
	cycles, survivors := uint32(result.Cycles)<<2, uint32(result.Survivors)
	m.entry(gap, placement.First).Store(cycles | survivors)
	if m.identical { // In the mirror image, the two survivor bits change places.
		m.entry(-gap, 1-placement.First).Store(cycles | survivors>>1 | survivors&1<<1)
	}
}

func (m *memo) entry(gap, first int) *atomic.Uint32 {
	results := *m.results.Load()
	return &results[2*int(wrap(int32(gap+m.coreSize), int32(m.coreSize)))+first]
}
