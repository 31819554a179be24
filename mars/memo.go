package mars

// A memo remembers the results of a duel by the gap between the warriors and
// who moved first, which is all that tells two rounds without P-space apart.
type memo struct {
	coreSize int
	rounds   int
	results  []uint32 // cycles<<2 | survivors; 0 if not yet played
}

func (m *memo) recall(placement Placement) (result Result, known bool) {
	if m.results == nil {
		return Result{}, false
	}
	packed := m.results[m.key(placement)]
	return Result{Survivors: uint64(packed & 3), Cycles: int(packed >> 2)}, packed != 0
}

func (m *memo) remember(placement Placement, result Result) {
	if m.results == nil {
		// A short match is unlikely to repeat a placement, and is not worth the table.
		if m.rounds++; m.rounds*m.rounds < m.coreSize {
			return
		}
		m.results = make([]uint32, 2*m.coreSize)
	}
	m.results[m.key(placement)] = uint32(result.Cycles)<<2 | uint32(result.Survivors)
}

func (m *memo) key(placement Placement) int {
	gap := wrap(int32(placement.At[1]-placement.At[0]+m.coreSize), int32(m.coreSize))
	return 2*int(gap) + placement.First
}
