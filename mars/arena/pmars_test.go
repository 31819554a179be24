package arena_test

import (
	"slices"
	"testing"

	"github.com/corebook/corebook/internal/fixture/arenatest"
	"github.com/corebook/corebook/mars/arena"
)

// The scores are those of pMARS 0.9.2 with -s 80 -c 800 -p 80 -l 5 -d 5 -r 200.
// The larger melees are crowded enough to need its second way of placing.
func TestPMARSSeries(t *testing.T) {
	for _, c := range []struct {
		position int // -F, or 0 for -f
		permuted bool
		scores   []int
	}{
		{20, false, []int{130, 349}},
		{0, false, []int{130, 349}},
		{0, true, []int{125, 359}},
		{33, true, []int{133, 343}},
		{5, false, []int{0, 600}},
		{20, false, []int{340, 895, 560, 1101}},
		{0, false, []int{1110, 4020, 830, 3864, 814, 3490, 894, 3854, 620, 3840, 664}},
		{9, false, []int{721, 6924, 1780, 6457, 1018, 4672, 679, 4353, 1145, 6501, 975, 3586, 975, 4691, 1249, 5224}},
	} {
		o := arenatest.Options(t, "nano", 200, 0)
		pair := arenatest.Programs(t, o, arenatest.Dwarf, "spl #0, <-9 \n mov 2, {-3 \n djn -1, }-20")
		programs := slices.Repeat(pair, len(c.scores))[:len(c.scores)]
		o.Series = arena.PMARSAt(o.Config, c.position, c.permuted)
		if c.position == 0 {
			o.Series = arena.PMARSSeeded(arena.PMARSChecksum(programs), c.permuted)
		}
		o.Runner = arena.Local{Cores: 3}
		tally := arenatest.Must(arena.Count(t.Context(), programs, o))
		var scores []int
		for warrior := range programs {
			scores = append(scores, tally.Points(warrior))
		}
		if !slices.Equal(scores, c.scores) {
			t.Errorf("%+v: got %v", c, scores)
		}
	}
}
