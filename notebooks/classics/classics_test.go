package classics_test

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/corebook/corebook/internal/fixture/arenatest"
	"github.com/corebook/corebook/mars"
	"github.com/corebook/corebook/mars/arena"
	"github.com/corebook/corebook/notebooks/classics"
	"github.com/corebook/corebook/redcode"
)

func ExampleSource() {
	source, _ := classics.Source("knirps")
	fmt.Println(source.Header().Name, mars.RulesFor(source))
	// Output: Knirps 86
}

// play returns the first warrior's record. Each is a classic's name, or Redcode.
func play(t *testing.T, rules string, rounds int, warriors ...string) arena.Record {
	t.Helper()
	o := arenatest.Options(t, rules, rounds, 1)
	tally := arenatest.Must(arena.Count(t.Context(), arenatest.Programs(t, o, warriors...), o))
	return tally.Record(0)
}

// start puts the first warrior at 0, and a second at 4000.
func start(t *testing.T, rules string, warriors ...string) *mars.Machine {
	t.Helper()
	o := arenatest.Options(t, rules, 1, 1)
	placement := mars.Placement{At: []int{0, 4000}[:len(warriors)]}
	return arenatest.Must(mars.NewMachine(o.Config, arenatest.Programs(t, o, warriors...), placement, nil))
}

// written runs a machine on to a cycle, and lists the cells that opcodes wrote.
func written(m *mars.Machine, cycle int) []int {
	var addresses []int
	note := mars.ObserverFunc(func(step *mars.Step) {
		for _, w := range step.Writes {
			if w.Cause == mars.ByOpcode {
				addresses = append(addresses, w.Address)
			}
		}
	})
	for m.Cycle() < cycle && !m.Done() {
		m.Step(note)
	}
	slices.Sort(addresses)
	return slices.Compact(addresses)
}

func TestEveryClassicIsListedAndSurvivesAlone(t *testing.T) {
	if files, _ := filepath.Glob("*.red"); len(files) != len(classics.Names()) {
		t.Errorf("%d files, but %d names", len(files), len(classics.Names()))
	}
	for _, name := range classics.Names() {
		source, _ := classics.Source(name)
		w, err := mars.Inspect(source, nil)
		if err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		if len(w.Warnings) > 0 || w.Author == "" || w.Strategy == "" {
			t.Errorf("%s: author %q, strategy %q, warnings %v", name, w.Author, w.Strategy, w.Warnings)
		}
		rules := mars.RulesFor(source)
		m := start(t, rules.Preset, name)
		m.RunTo(rules.Cycles)
		if m.ProcessCount(0) == 0 {
			t.Errorf("%s dies alone, in cycle %d", name, m.Cycle())
		}
	}
	if _, ok := classics.Source("../go"); ok {
		t.Error("found a classic that does not exist")
	}
}

func TestWhoBeatsWhom(t *testing.T) {
	for _, test := range []struct {
		rules, winner, loser string
		percent              int
	}{
		{"94", "stone", "scanner", 55}, {"94", "scanner", "paper", 60}, {"94", "paper", "stone", 80},
		{"94", "clear", arenatest.Duck, 100}, {"94", "vampire", arenatest.Duck, 100},
		{"94", "vampire2", arenatest.Duck, 100},
		{"86", "chang2", "gnom", 75}, {"86", "mice", "gnom", 60}, {"86", "knirpsGrab", "knirps", 40},
		{"86", "mausefalle", "mice", 60}, {"kdk", "winzling", "mice", 60},
	} {
		if r := play(t, test.rules, 200, test.winner, test.loser); r.Wins*100 < test.percent*200 {
			t.Errorf("%s against %s: %+v, want %d%% wins", test.winner, test.loser, r, test.percent)
		}
	}
}

func TestTheMiceOf1986AreBeaten(t *testing.T) {
	mice := arenatest.Sources(t, "86/mice")[0].Text
	for name, rules := range map[string]string{"mausefalle": "86", "winzling": "kdk"} {
		r := play(t, rules, 2000, name, ";redcode-86\n"+mice)
		t.Logf("%s: %+v", name, r)
		if r.Wins < 1400 {
			t.Errorf("%s wins only %d of 2000 rounds", name, r.Wins)
		}
	}
}

func TestKnownResults(t *testing.T) {
	gnom94 := "ORG start\nDAT -1\nstart ADD #5, -1\nMOV #0, @-2\nJMP -2"
	for _, test := range []struct {
		rules, a, b string
		want        arena.Record
	}{
		{"86", "gnom", "gnom", arena.Record{Wins: 3594, Losses: 3594, Ties: 4798}},
		{"86", "knirps", "gnom", arena.Record{Wins: 3265, Losses: 2198, Ties: 6529}},
		{"94", gnom94, gnom94, arena.Record{Ties: 15602}},
		{"94", "dwarf", "dwarf", arena.Record{Wins: 5850, Losses: 5850, Ties: 3902}},
	} {
		if got := play(t, test.rules, arena.All, test.a, test.b); got != test.want {
			t.Errorf("%q against %q: got %+v, want %+v", test.a, test.b, got, test.want)
		}
	}
}

func TestImpsWalk(t *testing.T) {
	for name, rules := range map[string]string{"imp": "94", "knirps": "86"} {
		m := start(t, rules, name)
		m.RunTo(500)
		if !slices.Equal(m.Processes(0), []int{500}) {
			t.Errorf("%s is at %v", name, m.Processes(0))
		}
	}
}

func TestBombersKeepTheirStep(t *testing.T) {
	for _, test := range []struct {
		name, rules string
		want        []int // the pointer, then the bombs
	}{
		{"gnom", "86", []int{0, 4, 9, 14}},
		{"gnom4", "kdk", []int{3, 7, 11, 15}},
		{"dwarf", "94", []int{3, 7, 11, 15}},
	} {
		if got := written(start(t, test.rules, test.name), 9); !slices.Equal(got, test.want) {
			t.Errorf("%s wrote %v, want %v", test.name, got, test.want)
		}
	}
}

func TestZwillingeMovesOnlyIn84(t *testing.T) {
	m := start(t, "84", "zwillinge")
	m.RunTo(50)
	if !slices.Equal(m.Processes(0), []int{102}) {
		t.Errorf("after 50 instructions it is at %v", m.Processes(0))
	}
	m = start(t, "86", altered(t, "zwillinge", ";redcode-84", ";redcode-86"))
	m.RunTo(10)
	if m.ProcessCount(0) > 0 {
		t.Error("it survives as '86")
	}
}

func TestCannonsFireImps(t *testing.T) {
	for _, name := range []string{"knirpsKanone", "chang"} {
		m := start(t, "86", name)
		m.RunTo(3000)
		imps := slices.DeleteFunc(m.Processes(0), func(pc int) bool { return m.Cell(pc).Format(8000) != "MOV.I $0, $1" })
		if len(imps) < 50 {
			t.Errorf("%s has %d imps", name, len(imps))
		}
	}
}

func TestChangTrapsAndBombsToo(t *testing.T) {
	got := written(start(t, "86", "chang"), 200)
	for _, address := range []int{7999, 7997, 7977} {
		if !slices.Contains(got, address) {
			t.Errorf("it wrote %v, but not %d", got, address)
		}
	}
}

// altered returns a classic's source with one piece of text replaced.
func altered(t *testing.T, name, old, replacement string) string {
	t.Helper()
	source, _ := classics.Source(name)
	if strings.Count(source.Text, old) != 1 {
		t.Fatalf("%s does not have %q exactly once", name, old)
	}
	return strings.Replace(source.Text, old, replacement, 1)
}

func TestEachPartOfChang2WinsRounds(t *testing.T) {
	for _, part := range []struct{ name, line, enemy string }{
		{"trap", "MOV #0, -1", "knirps"},
		{"bomber", "MOV #0, @aim", "knirpsGrab"},
		{"cannon", "SPL knirps", "gnom"},
	} {
		whole := play(t, "86", 1000, "chang2", part.enemy)
		without := play(t, "86", 1000, altered(t, "chang2", part.line, "JMP 1"), part.enemy)
		if whole.Wins < without.Wins+30 {
			t.Errorf("against %s: %+v, and without its %s: %+v", part.enemy, whole, part.name, without)
		}
	}
}

func TestChang2ComesSecondToMice(t *testing.T) {
	field := []string{"mice", "chang2", "chang", "gnom", "gnom4", "knirps", "knirpsKanone", "knirpsGrab", "zwillinge"}
	points := map[string]int{}
	for i, a := range field {
		for _, b := range field[:i] {
			r := play(t, "86", 60, a, b)
			points[a] += 3*r.Wins + r.Ties
			points[b] += 3*r.Losses + r.Ties
		}
	}
	slices.SortFunc(field, func(a, b string) int { return points[b] - points[a] })
	if field[0] != "mice" || field[1] != "chang2" {
		t.Errorf("the ranking is %v, with the points %v", field, points)
	}
}

func TestVampire2BeatsPaperWithItsFangs(t *testing.T) {
	if r := play(t, "94", 600, "vampire2", "paper"); r.Wins < 330 {
		t.Errorf("against paper: %+v", r)
	}
	toothless := altered(t, "vampire2", "MOV fang, @fang", "MOV bomb, @fang")
	if r := play(t, "94", 200, toothless, "paper"); r.Wins >= r.Losses {
		t.Errorf("it beats paper with bombs in place of fangs too: %+v", r)
	}
}

func TestReplicatorsSpread(t *testing.T) {
	for name, rules := range map[string]string{"mice": "86", "paper": "94"} {
		m := start(t, rules, name)
		m.RunTo(5000)
		regions := map[int]bool{}
		for _, pc := range m.Processes(0) {
			regions[pc/500] = true
		}
		if len(regions) < 12 {
			t.Errorf("%s runs in %d of 16 parts of the core", name, len(regions))
		}
	}
}

func TestImpRingKeepsItsShape(t *testing.T) {
	m := start(t, "94", "impRing")
	m.RunTo(9000)
	at := m.Processes(0)
	if len(at) != 3 || (at[0]+2667)%8000 != at[1] || (at[1]+2667)%8000 != at[2] {
		t.Errorf("its processes are at %v", at)
	}
}

func TestVampireTakesCaptives(t *testing.T) {
	m := start(t, "94", "vampire", "top NOP 0\nFOR 40\nNOP 0\nROF\nJMP top")
	m.RunTo(3000)
	if at := m.Processes(1); len(at) < 100 || slices.Max(at) > 12 {
		t.Errorf("the victim's processes are at %v, not crowded in the pit", at)
	}
	m.RunTo(80000)
	if m.ProcessCount(0) != 1 || m.ProcessCount(1) != 0 {
		t.Errorf("the round ends as %+v", m.Result())
	}
}

func TestQuickscanCatchesALongWarriorEarly(t *testing.T) {
	o := arenatest.Options(t, "94", 200, 1)
	o.Config.Cycles = 200
	long := "ORG wait\nFOR 50\nDAT 1, 1\nROF\nwait JMP 0\nFOR 49\nDAT 1, 1\nROF"
	kills := func(name string) int {
		tally := arenatest.Must(arena.Count(t.Context(), arenatest.Programs(t, o, name, long), o))
		return tally.Record(0).Wins
	}
	if quick, blind := kills("quickscan"), kills("stone"); quick < 80 || blind > 10 {
		t.Errorf("in 200 cycles quickscan wins %d rounds of 200, and stone %d", quick, blind)
	}
}

func TestPSwitcherLearnsWhatWins(t *testing.T) {
	for opponent, wrongChoice := range map[string]string{"stone": "stone", "scanner": "paper"} {
		learner, stubborn := play(t, "94", 300, "pswitcher", opponent), play(t, "94", 300, wrongChoice, opponent)
		if learner.Wins < stubborn.Wins+30 {
			t.Errorf("against %s: %+v, but %s alone has %+v", opponent, learner, wrongChoice, stubborn)
		}
	}
}

func TestAClassicKeepsItsDialect(t *testing.T) {
	rules, _ := mars.Preset("86")
	source, _ := classics.Source("dwarf")
	if w, err := rules.Assemble(source, 2, 1); err != nil || w.Dialect != redcode.Dialect94 {
		t.Errorf("got %v, %v", w, err)
	}
}
