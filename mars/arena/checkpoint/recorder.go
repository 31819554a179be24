package checkpoint

import (
	"slices"
	"time"

	"github.com/corebook/corebook/mars/arena"
)

// A recorder joins the reports of one Run into stretches, and saves them now and
// then. Reports come thousands of times a second, so it allocates nothing for each.
type recorder struct {
	runner
	work *arena.Work
	keys matchKeys

	// A stretch that cannot grow any more is encoded at once. The others are
	// few, as a runner has only so many batches under way. Those past the length
	// of growing are kept for their memory.
	growing []arena.Report
	body    []byte
	held    int // bytes of outcomes since the last save
	saved   time.Time
	failure error
}

// mostGrowing is how many stretches can wait for their neighbours.
const mostGrowing = 256

func (r *recorder) add(played *arena.Report) {
	if !r.work.Keep {
		played.Outcomes.Bytes = nil // A cluster sends some unasked.
	}
	r.held += len(played.Outcomes.Bytes)
	r.join(played)
	if r.held+len(r.body) >= mostUnwritten || time.Since(r.saved) >= writeEvery {
		r.save(true)
	}
}

// join makes one stretch of a report and its neighbours.
func (r *recorder) join(played *arena.Report) {
	i := r.find(func(s *arena.Report) bool { return s.Batch == played.Batch && end(s) == played.From })
	if i < 0 {
		i = r.start(played)
	}
	stretch := &r.growing[i]
	extend(stretch, played)
	if batch := &r.work.Batches[played.Batch]; stretch.From == batch.From && end(stretch) == batch.To {
		r.encode(i)
		return
	}
	// A core that began later may have finished first.
	after := r.find(func(s *arena.Report) bool { return s.Batch == played.Batch && s.From == end(played) })
	if after >= 0 {
		extend(stretch, &r.growing[after])
		r.remove(after)
	}
}

func (r *recorder) find(wanted func(*arena.Report) bool) int {
	for i := range r.growing {
		if wanted(&r.growing[i]) {
			return i
		}
	}
	return -1
}

// start adds a stretch of no rounds where a report begins, and returns its index.
func (r *recorder) start(played *arena.Report) int {
	if len(r.growing) == mostGrowing {
		r.encodeAll()
	}
	i := len(r.growing)
	r.growing = slices.Grow(r.growing, 1)[:i+1]
	s := &r.growing[i]
	s.Batch, s.From, s.Tally.Rounds = played.Batch, played.From, 0
	s.Tally.Survivals = append(s.Tally.Survivals[:0], make([]int, len(played.Tally.Survivals))...)
	s.Outcomes.Bytes = s.Outcomes.Bytes[:0]
	return i
}

func extend(stretch *arena.Report, next *arena.Report) {
	stretch.Tally.Merge(next.Tally)
	stretch.Outcomes.Bytes = append(stretch.Outcomes.Bytes, next.Outcomes.Bytes...)
}

// remove takes out a stretch, and puts the last in its place.
func (r *recorder) remove(i int) {
	last := len(r.growing) - 1
	r.growing[i], r.growing[last] = r.growing[last], r.growing[i]
	r.growing = r.growing[:last]
}

func (r *recorder) encode(i int) {
	stretch := &r.growing[i]
	key := r.keys.of(stretch.Batch)
	r.body = append(r.body, key[:]...)
	r.body = appendStretch(r.body, stretch)
	r.remove(i)
}

func (r *recorder) encodeAll() {
	for len(r.growing) > 0 {
		r.encode(len(r.growing) - 1)
	}
}

// save hands all that has been played to the file.
func (r *recorder) save(urgent bool) {
	r.encodeAll()
	if len(r.body) > 0 {
		r.failure = r.file.add(block{kind: roundsBlock, key: r.search, body: r.body}, urgent)
	}
	r.body, r.held, r.saved = r.body[:0], 0, time.Now()
}
