package arena_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/corebook/corebook/internal/fixture"
	"github.com/corebook/corebook/internal/fixture/arenatest"
	"github.com/corebook/corebook/mars"
	"github.com/corebook/corebook/mars/arena"
	"github.com/corebook/corebook/redcode"
)

func ofLengths(lengths ...int) []redcode.Program {
	programs := make([]redcode.Program, len(lengths))
	for i, length := range lengths {
		programs[i].Code = make([]redcode.Instruction, length)
	}
	return programs
}

// legal states the rule of distance pair by pair.
func legal(config mars.Config, programs []redcode.Program, at []int) bool {
	for i := range at {
		least := config.Distance
		if config.FreeDistance {
			least += len(programs[i].Code)
		}
		for j := range at {
			if at[j] < 0 || at[j] >= config.CoreSize || i != j && (at[j]-at[i]+config.CoreSize)%config.CoreSize < least {
				return false
			}
		}
	}
	return at[0] == 0
}

func TestPlacementsAreLegalAndDependOnlyOnTheRound(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for range 500 {
		n := 1 + random.IntN(mars.MaxWarriors)/(1+random.IntN(12))
		config := mars.Config{Distance: 5 + random.IntN(20), FreeDistance: random.IntN(2) == 0}
		lengths := make([]int, n)
		for i := range lengths {
			lengths[i] = 1 + random.IntN(5)
			config.CoreSize += config.Distance
			if config.FreeDistance {
				config.CoreSize += lengths[i]
			}
		}
		config.CoreSize += random.IntN(3) * random.IntN(200)
		series := arena.Random(random.Uint64())
		if !config.FreeDistance && random.IntN(2) == 0 {
			series = arena.PMARSSeeded(random.Uint64(), n == 2 && random.IntN(2) == 0)
		}
		programs := ofLengths(lengths...)
		placer := arenatest.Must(arena.NewPlacer(config, programs, series))
		var inOrder []string
		for round := range 20 {
			p := placer.Place(round)
			if !legal(config, programs, p.At) || series.Method != arena.PMARSPermuted && p.First != round%n {
				t.Fatalf("%+v, lengths %v, %v, round %d: %v", config, lengths, series, round, p)
			}
			inOrder = append(inOrder, fmt.Sprint(p))
		}
		for _, round := range random.Perm(20) {
			if got := fmt.Sprint(placer.Place(round)); got != inOrder[round] {
				t.Fatalf("%v, round %d: %s out of order, %s in order", series, round, got, inOrder[round])
			}
		}
	}
}

func TestRandomPlacementsAreUniform(t *testing.T) {
	for _, lengths := range [][]int{{3, 1}, {1, 3, 2}, {2, 1, 1, 1}} {
		config, programs := mars.Config{CoreSize: 17, Distance: 2, FreeDistance: true}, ofLengths(lengths...)
		counts := map[string]float64{}
		at := make([]int, len(lengths))
		for code := range int(math.Pow(17, float64(len(at)-1))) {
			for i := 1; i < len(at); i++ {
				at[i], code = code%17, code/17
			}
			if legal(config, programs, at) {
				counts[fmt.Sprint(at)] = 0
			}
		}
		const each = 200
		kinds := len(counts)
		placer := arenatest.Must(arena.NewPlacer(config, programs, arena.Random(7)))
		for round := range each * kinds {
			counts[fmt.Sprint(placer.Place(round).At)]++
		}
		chiSquare := 0.0
		for _, count := range counts {
			chiSquare += (count - each) * (count - each) / each
		}
		if limit := float64(kinds) + 4*math.Sqrt(2*float64(kinds)); len(counts) != kinds || chiSquare > limit {
			t.Errorf("lengths %v: %d of %d placements, chi-square %.0f over %.0f", lengths, len(counts), kinds, chiSquare, limit)
		}
	}
}

func TestCompleteSeriesHoldEachPlacementOnce(t *testing.T) {
	config, programs := mars.Config{CoreSize: 80, Distance: 5}, ofLengths(5, 5)
	for _, series := range []arena.Series{{Method: arena.Exhaustive}, arena.PMARSAt(config, 30, true)} {
		placer, seen := arenatest.Must(arena.NewPlacer(config, programs, series)), map[string]bool{}
		for round := range 142 {
			if p := placer.Place(round); legal(config, programs, p.At) {
				seen[fmt.Sprint(p)] = true
			}
		}
		if len(seen) != 142 {
			t.Errorf("%v: %d different placements in 142 rounds", series, len(seen))
		}
	}
}

func TestWarriorsOfDifferentLengthsMeetOnTheSamePlacements(t *testing.T) {
	config := mars.Config{CoreSize: 8000, Distance: 1000, FreeDistance: true}
	short := arenatest.Must(arena.NewPlacer(config, ofLengths(4, 4), arena.Random(1)))
	long := arenatest.Must(arena.NewPlacer(config, ofLengths(30, 4), arena.Random(1)))
	for round := range 2000 {
		if a, b := short.Place(round).At[1], long.Place(round).At[1]; a != b && a >= 1030 {
			t.Fatalf("round %d: %d and %d", round, a, b)
		}
	}
}

// Stored notebooks rely on these.
func TestSeedsKeepTheirPlacements(t *testing.T) {
	config := mars.Config{CoreSize: 8000, Distance: 100}
	for _, want := range [][]int{{0, 2229}, {0, 5769, 6617, 6201}} {
		placer := arenatest.Must(arena.NewPlacer(config, ofLengths(slices.Repeat([]int{1}, len(want))...), arena.Random(1)))
		if got := placer.Place(12345).At; !slices.Equal(got, want) {
			t.Errorf("got %v, want %v", got, want)
		}
	}
}

func TestImpossiblePlacements(t *testing.T) {
	roomy := mars.Config{CoreSize: 8000, Distance: 100}
	for _, c := range []struct {
		config  mars.Config
		lengths []int
		method  arena.Method
		want    string
	}{
		{mars.Config{CoreSize: 299, Distance: 100}, []int{1, 1, 1}, arena.Uniform, "need 300 cells"},
		{mars.Config{CoreSize: 2007, Distance: 1000, FreeDistance: true}, []int{4, 4}, arena.Uniform, "need 2008 cells"},
		{roomy, []int{1, 1, 1}, arena.Exhaustive, "only two warriors"},
		{roomy, nil, arena.Uniform, "1 to 36 warriors"},
		{roomy, []int{1, 1}, 99, "unknown placement method"},
	} {
		_, err := arena.NewPlacer(c.config, ofLengths(c.lengths...), arena.Series{Method: c.method})
		fixture.WantError(t, err, c.want)
	}
}
