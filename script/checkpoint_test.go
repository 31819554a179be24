package script

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/corebook/corebook/internal/fixture"
	"github.com/corebook/corebook/internal/fixture/arenatest"
	"github.com/corebook/corebook/mars/arena"
)

// checkpointFixtures defines warriors, of which one uses P-space.
const checkpointFixtures = `
const bomber = step => assemble("step EQU 4\nADD #step, 3\nMOV 2, @2\nJMP -2\nDAT 0", {name: "B" + step}).with({step})
const learner = "LDP #0, #0\nJMN 0, -1\nMOV 2, <-3\nJMP -1", clear = "SPL #0, <-9\nMOV 2, <-3\nDJN -1, <-20"
const warriors = [bomber(3), learner, bomber(4), clear, "MOV 0, 1", bomber(7)]
const challenged = koth => [range(8, 16).map(step => koth.challenge(bomber(step))), koth]
save("class/ann.red", clear); save("class/bob.red", bomber(5))
`

// resumableCalls have no seed. Their options are in o.
var resumableCalls = map[string]string{
	"tournament": `tournament(warriors, o)`,
	"match":      `[match(learner, clear, o), compare(clear, learner, warriors, {...o, matches: 2})]`,
	"groups":     `tournament(warriors, {...o, format: "groups"})`,
	"hill":       `challenged(hill(warriors, {...o, size: 4}))`,
	"benchmark":  `[benchmark(clear, warriors, o), benchmark([clear, learner], warriors, o)]`,
	"grade":      `grade("class", warriors, o)`,
	"optimize":   `optimize(bomber(1), {step: [1, 39]}, warriors, o)`,
	"evolve":     `evolve({...o, opponents: warriors, generations: 12, population: 8})`,
}

// A countedHost is a session in a folder, as after a restart.
type countedHost struct {
	*Host
	*arenatest.Counter
}

func newCountedHost(t *testing.T, options Options, o string) countedHost {
	counter := &arenatest.Counter{}
	options.Runner = counter
	h := New(options)
	run(t, h, checkpointFixtures+`const o = {rules: "nano", rounds: 60, `+o+`}`)
	return countedHost{h, counter}
}

const withCheckpoint = `checkpoint: "runs/night.checkpoint"`

// resumedHost is a new session, whose calls use the checkpoint in dir.
func resumedHost(t *testing.T, dir string) countedHost {
	return newCountedHost(t, Options{Dir: dir}, withCheckpoint)
}

// json returns all that a call gives, and how many rounds it played.
func (h countedHost) json(t *testing.T, call string) (result string, played int) {
	t.Helper()
	before := h.Rounds
	out := &transcript{}
	if _, err := h.Execute(t.Context(), "console.log(JSON.stringify("+call+"))", out); err != nil {
		t.Fatalf("%s: %v", call, err)
	}
	return out.String(), h.Rounds - before
}

// stop runs a call, and stops it after some rounds. It returns what was printed.
func (h countedHost) stop(t *testing.T, call string, rounds int) string {
	t.Helper()
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	h.Stop, h.StopAt = stop, h.Rounds+rounds
	out := &transcript{}
	if _, err := h.Execute(ctx, call, out); err == nil {
		t.Fatalf("%s was not stopped", call)
	}
	return out.String()
}

func TestAStoppedCellGoesOnFromItsCheckpoint(t *testing.T) {
	for name, call := range resumableCalls {
		want, all := newCountedHost(t, Options{Dir: t.TempDir()}, "").json(t, call)
		dir := t.TempDir()
		h := resumedHost(t, dir)
		h.stop(t, call, all/2)
		got, played := h.json(t, call)
		if got != want || played > all/2+2*60 { // Each of two cores may have been within a match with P-space.
			t.Errorf("%s played %d more of %d rounds, and gave\n%s\nnot\n%s", name, played, all, got, want)
		}
		got, played = resumedHost(t, dir).json(t, call)
		if got != want || played > 0 {
			t.Errorf("after a restart, %s played %d rounds, and gave\n%s\nnot\n%s", name, played, got, want)
		}
	}
}

// A stallingRunner plays some rounds, outlasts the time for which they may stay unwritten, and hangs.
type stallingRunner struct{ left int }

func (r *stallingRunner) Run(ctx context.Context, work *arena.Work, report func(arena.Report)) error {
	return arena.Local{Cores: 1}.Run(ctx, work, func(played arena.Report) {
		r.left -= played.Tally.Rounds
		if r.left > 0 {
			report(played)
			return
		}
		time.Sleep(1100 * time.Millisecond)
		report(played)
		fmt.Println("stalled")
		time.Sleep(time.Minute)
	})
}

func TestAKilledProcessLosesNothingThatItFinished(t *testing.T) {
	if job := os.Getenv("COREBOOK_TEST_CHILD"); job != "" {
		var name string
		runner := &stallingRunner{}
		arenatest.Must(fmt.Sscan(job, &name, &runner.left))
		h := New(Options{Runner: runner})
		run(t, h, checkpointFixtures+`const o = {rules: "nano", rounds: 60, `+withCheckpoint+`};`+resumableCalls[name])
		return
	}
	for name, call := range resumableCalls {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			want, all := newCountedHost(t, Options{Dir: t.TempDir()}, "").json(t, call)
			child := exec.CommandContext(t.Context(), arenatest.Must(os.Executable()), "-test.run=AKilledProcess")
			child.Dir = t.TempDir()
			child.Env = append(os.Environ(), fmt.Sprint("COREBOOK_TEST_CHILD=", name, " ", all*3/4))
			said := arenatest.Must(child.StdoutPipe())
			fixture.NoError(t, child.Start())
			var word string
			_, err := fmt.Fscan(said, &word)
			if word != "stalled" {
				t.Fatalf("it said %q: %v", word, err)
			}
			second := resumedHost(t, child.Dir)
			fixture.WantError(t, fails(t, second.Host, call), "another experiment is using it")
			_ = child.Process.Kill()
			_ = child.Wait() // Its error is that it was killed.

			got, played := resumedHost(t, child.Dir).json(t, call)
			if got != want || played > all/4+60 {
				t.Errorf("it played %d more of %d rounds, and gave\n%s\nnot\n%s", played, all, got, want)
			}
		})
	}
}

func TestANewEntrantPlaysOnlyItsOwnPairs(t *testing.T) {
	h := resumedHost(t, t.TempDir())
	first, _ := h.json(t, `tournament(warriors, o).seed`)
	const more = `tournament([...warriors.slice(0, 2), bomber(11), ...warriors.slice(2)], `
	want, _ := h.json(t, more+`{...o, checkpoint: undefined, seed: `+first+`})`)
	if got, played := h.json(t, more+`o)`); got != want || played != 6*60 {
		t.Errorf("it played %d rounds, and gave\n%s\nnot\n%s", played, got, want)
	}
}

func TestACheckpointKeepsSeedsApart(t *testing.T) {
	const seeds = `[1, 2, 1].map(n => (seed(n), [range(2).map(() => benchmark(clear, clear, o).seed), Math.random()]))`
	want, _ := newCountedHost(t, Options{Dir: t.TempDir()}, "").json(t, seeds)
	h := resumedHost(t, t.TempDir())
	for range 2 {
		if got, _ := h.json(t, seeds); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestAHillComesBackWhole(t *testing.T) {
	const (
		found   = `koth = hill(warriors, {...o, size: 4})`
		members = `koth.standings.map(s => [s, s.warrior.label, s.warrior.file, String(match(s.warrior, clear).rules)])`
		late    = `koth.challenge(load("class/ann.red", {rules: "nano"})), koth.challenge(bomber(9)), `
	)
	plain := newCountedHost(t, Options{Dir: t.TempDir()}, "")
	dir := t.TempDir()
	run(t, plain.Host, found)
	for _, cell := range []string{`challenged(koth), `, late, ``} {
		want, _ := plain.json(t, "("+cell+members+")")
		h := resumedHost(t, dir)
		_, played := h.json(t, found)
		if got, _ := h.json(t, "("+cell+members+")"); got != want || cell == "" && played > 0 {
			t.Errorf("after %s it played %d rounds, and has\n%s\nnot\n%s", cell, played, got, want)
		}
	}
	if ages := run(t, plain.Host, `koth.standings.some(s => s.age > 0) && koth.standings.some(s => s.file)`); ages != "true" {
		t.Errorf("the challenges changed too little: %s", run(t, plain.Host, "koth"))
	}
}

func TestAnEvolutionGoesFurtherInAFileThatStaysSmall(t *testing.T) {
	dir := t.TempDir()
	h := newCountedHost(t, Options{Dir: dir}, withCheckpoint+", seed: 1")
	h.json(t, `tournament(warriors, o)`)
	evolve := func(generations int, more string) (string, int) {
		return h.json(t, fmt.Sprintf(`evolve({...o, opponents: [clear], population: 8, generations: %d, %s})`, generations, more))
	}
	size := func() int64 { return arenatest.Must(os.Stat(filepath.Join(dir, "runs/night.checkpoint"))).Size() }
	evolve(30, "")
	before := size()
	want, all := evolve(300, "checkpoint: undefined")
	if got, played := evolve(300, ""); got != want || played >= all || size() > before+270*100 {
		t.Errorf("it played %d of %d rounds, and the file grew from %d to %d", played, all, before, size())
	}
	want, _ = evolve(20, "checkpoint: undefined")
	if got, _ := evolve(20, ""); got != want {
		t.Errorf("a shorter evolution gave\n%s\nnot\n%s", got, want)
	}
	_, longer := evolve(300, "")
	if _, other := h.json(t, `tournament(warriors, o)`); longer+other > 0 {
		t.Errorf("%d and %d rounds were lost", longer, other)
	}
}

func TestACheckPlaysEverythingAndChangesNoFile(t *testing.T) {
	dir, call := t.TempDir(), resumableCalls["hill"]
	want, all := resumedHost(t, dir).json(t, call)
	path := filepath.Join(dir, "runs/night.checkpoint")
	before := arenatest.Must(os.ReadFile(path))
	h := newCountedHost(t, Options{Dir: dir, Scratch: t.TempDir()}, withCheckpoint)
	if got, played := h.json(t, call); got != want || played != all {
		t.Errorf("it played %d of %d rounds, and gave\n%s\nnot\n%s", played, all, got, want)
	}
	h.json(t, resumableCalls["evolve"])
	if !bytes.Equal(arenatest.Must(os.ReadFile(path)), before) {
		t.Error("the checkpoint changed")
	}
}

func TestDamageIsMentionedOnce(t *testing.T) {
	dir, call := t.TempDir(), resumableCalls["hill"]
	want, _ := resumedHost(t, dir).json(t, call)
	path := filepath.Join(dir, "runs/night.checkpoint")
	data := arenatest.Must(os.ReadFile(path))
	data[bytes.Index(data, []byte(`"Name":"B`))] = 0 // The first challenger that got on is lost.
	fixture.WriteFile(t, path, data)
	for _, warned := range []bool{true, false} {
		got, _ := resumedHost(t, dir).json(t, call)
		if !strings.HasSuffix(got, want) || strings.Contains(got, "cannot be read") != warned {
			t.Errorf("got\n%s\nwant\n%s", got, want)
		}
	}
}
