package checkpoint

import (
	"bytes"
	"context"
	"errors"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"testing"

	"github.com/corebook/corebook/internal/fixture"
	"github.com/corebook/corebook/internal/fixture/arenatest"
	"github.com/corebook/corebook/mars/arena"
	"github.com/corebook/corebook/redcode"
)

func newPath(t *testing.T) string { return filepath.Join(t.TempDir(), "folder", "night.checkpoint") }

// whileOpen has a file open while it calls a function.
func whileOpen(t *testing.T, f *File, use func(*File)) {
	t.Helper()
	fixture.NoError(t, f.Open())
	use(f)
	fixture.NoError(t, f.Close())
}

// play checks that a match gives the same through a file as without, and counts the rounds that it took.
func play(t *testing.T, f *File, programs []redcode.Program, o arena.Options) (played int) {
	t.Helper()
	want := arenatest.Must(arena.Play(t.Context(), programs, o))
	whileOpen(t, f, func(f *File) {
		counter := &arenatest.Counter{}
		o.Runner = f.Runner(counter)
		got := arenatest.Must(arena.Play(t.Context(), programs, o))
		if !reflect.DeepEqual(got.Tally, want.Tally) || !bytes.Equal(got.Outcomes.Bytes, want.Outcomes.Bytes) {
			t.Errorf("got %v, want %v", got.Tally, want.Tally)
		}
		played = counter.Rounds
	})
	return played
}

// A shuffler reports single rounds in a random order, and stops after some.
type shuffler struct {
	*rand.Rand
	left int
}

var errStopped = errors.New("stopped")

func (s *shuffler) Run(ctx context.Context, work *arena.Work, report func(arena.Report)) error {
	all := *work
	all.Keep = true
	var rounds []arena.Report
	err := arena.Local{Cores: 1}.Run(ctx, &all, func(r arena.Report) {
		for i := range r.Tally.Rounds {
			round := newReport(work, r.Batch)
			round.From = r.From + i
			round.Tally.Add(r.Outcomes.At(i))
			round.Outcomes.Bytes = slices.Clone(r.Outcomes.Bytes[i*r.Outcomes.Size():][:r.Outcomes.Size()])
			rounds = append(rounds, round)
		}
	})
	s.Shuffle(len(rounds), reflect.Swapper(rounds))
	for _, round := range rounds {
		if s.left == 0 {
			return errStopped
		}
		s.left--
		report(round)
	}
	return err
}

func TestAStoppedMatchGoesOnWhereItWas(t *testing.T) {
	for seed := range uint64(30) {
		random := rand.New(rand.NewPCG(seed, 0))
		o := arenatest.Options(t, "nano", 50+random.IntN(1500), seed)
		programs := arenatest.Programs(t, o, arenatest.Dwarf, arenatest.Clear, arenatest.Imp)[:2+seed%2]
		f, left := &File{Path: newPath(t)}, o.Rounds
		for range 3 {
			finished := random.IntN(left)
			left -= finished
			whileOpen(t, f, func(f *File) {
				stopped := o
				stopped.Runner = f.Runner(&shuffler{random, finished})
				if _, err := arena.Play(t.Context(), programs, stopped); !errors.Is(err, errStopped) {
					t.Fatal(err)
				}
			})
		}
		if played := play(t, &File{Path: f.Path}, programs, o); played != left {
			t.Errorf("seed %d: played %d rounds, but %d were left", seed, played, left)
		}
		if played := play(t, f, programs, o); played != 0 {
			t.Errorf("seed %d: played %d rounds again", seed, played)
		}
	}
}

func TestAMatchIsOneStretchHoweverItsRoundsArrive(t *testing.T) {
	o := arenatest.Options(t, "nano", 400, 1)
	programs := arenatest.Programs(t, o, arenatest.Dwarf, arenatest.Clear)
	f := &File{Path: newPath(t)}
	whileOpen(t, f, func(f *File) {
		o.Runner = f.Runner(&shuffler{rand.New(rand.NewPCG(1, 0)), o.Rounds})
		arenatest.Must(arena.Count(t.Context(), programs, o))
	})
	if size := arenatest.Must(os.Stat(f.Path)).Size(); size > 400 {
		t.Errorf("the file has %d bytes", size)
	}
	o.Runner = nil
	if played := play(t, f, programs, o); played != o.Rounds {
		t.Errorf("a tally stood in for the outcomes of %d rounds", o.Rounds-played)
	}
}

func TestAMatchWithPSpaceIsNeverSplit(t *testing.T) {
	for text, more := range map[string]int{arenatest.Learner: 300, arenatest.Clear: 100} {
		o, f := arenatest.Options(t, "nano", 200, 1), &File{Path: newPath(t)}
		programs := arenatest.Programs(t, o, text, arenatest.Dwarf)
		played := []int{play(t, f, programs, o), play(t, f, programs, o)}
		o.Rounds = 300
		played = append(played, play(t, f, programs, o), play(t, f, programs, o))
		if want := []int{200, 0, more, 0}; !slices.Equal(played, want) {
			t.Errorf("%s: played %v, want %v", text, played, want)
		}
		o.Rounds = 150
		play(t, f, programs, o)
	}
}

func TestAnyChangeToAMatchIsPlayedAnew(t *testing.T) {
	base := arenatest.Options(t, "nano", 20, 1)
	base.Config.Length = 4
	pair := arenatest.Programs(t, base, arenatest.Dwarf, arenatest.Clear)
	f := &File{Path: newPath(t)}
	play(t, f, pair, base)
	isNew := func(what string, programs []redcode.Program, o arena.Options) {
		if played := play(t, f, programs, o); played != o.Rounds {
			t.Errorf("with another %s, only %d rounds were played", what, played)
		}
	}
	for _, field := range reflect.VisibleFields(reflect.TypeOf(base.Config)) {
		o := base
		switch rule := reflect.ValueOf(&o.Config).Elem().FieldByIndex(field.Index); {
		case field.Name == "Preset" || field.Name == "Dialect":
			continue
		case rule.Kind() == reflect.Bool:
			rule.SetBool(true)
		case rule.Int() == 0:
			rule.SetInt(40)
		default:
			rule.SetInt(rule.Int() + 1)
		}
		isNew(field.Name, pair, o)
	}
	for _, series := range []arena.Series{arena.Random(2), {Method: arena.PMARS, Seed: 1}} {
		o := base
		o.Series = series
		isNew("series", pair, o)
	}
	isNew("order", []redcode.Program{pair[1], pair[0]}, base)
	isNew("entry", []redcode.Program{{Code: pair[0].Code, Start: 1}, pair[1]}, base)
	isNew("PIN", []redcode.Program{{Code: pair[0].Code, PIN: new(0)}, pair[1]}, base)
	isNew("field", arenatest.Programs(t, base, arenatest.Dwarf+"+1", arenatest.Clear), base)
}

// threeMatches returns a file that has a block for each of the seeds 0 to 2.
func threeMatches(t *testing.T) (f *File, playAll func() int) {
	f = &File{Path: newPath(t)}
	playAll = func() (played int) {
		for seed := range uint64(3) {
			o := arenatest.Options(t, "nano", 2, seed)
			played += play(t, &File{Path: f.Path}, arenatest.Programs(t, o, arenatest.Dwarf, arenatest.Clear), o)
		}
		return played
	}
	playAll()
	return f, playAll
}

func TestDamageCostsOnlyItsBlock(t *testing.T) {
	f, playAll := threeMatches(t)
	whole := arenatest.Must(os.ReadFile(f.Path))
	blockSize := (len(whole) - len(header)) / 3
	check := func(damaged []byte, lostBlocks int) {
		t.Helper()
		fixture.WriteFile(t, f.Path, damaged)
		if first, second := playAll(), playAll(); first != 2*lostBlocks || second != 0 {
			t.Fatalf("played %d and then %d rounds for %d lost blocks of %q", first, second, lostBlocks, damaged)
		}
		if !bytes.HasPrefix(arenatest.Must(os.ReadFile(f.Path)), damaged) {
			t.Fatalf("%q was changed", damaged)
		}
	}
	for length := range whole {
		check(whole[:length], 3-max(length-len(header), 0)/blockSize)
	}
	for i := len(header); i < len(whole); i++ {
		flipped := slices.Clone(whole)
		flipped[i] ^= 0x10
		check(flipped, 1)
	}
	check(append(slices.Clone(whole), make([]byte, 4096)...), 0)
}

func TestOtherFilesAreLeftAlone(t *testing.T) {
	for content, want := range map[string]string{
		"name,score\nImp,100\n":         "not a checkpoint",
		"x":                             "not a checkpoint",
		"corebook-checkpoint-2\nrounds": "newer",
		"corebook-checkpoint-10\n":      "newer",
		"corebook-checkpoint-1\r\n":     "line ends",
	} {
		f := &File{Path: filepath.Join(t.TempDir(), "file")}
		fixture.WriteFile(t, f.Path, content)
		fixture.WantError(t, f.Open(), want)
		if now := arenatest.Must(os.ReadFile(f.Path)); string(now) != content {
			t.Errorf("%q became %q", content, now)
		}
	}
	fixture.WantError(t, (&File{Path: t.TempDir()}).Open(), "folder")
}

func TestOneWriterAtATime(t *testing.T) {
	f, playAll := threeMatches(t)
	whileOpen(t, f, func(f *File) {
		if err := (&File{Path: f.Path}).Open(); !errors.Is(err, ErrInUse) {
			t.Errorf("a second writer got %v", err)
		}
	})
	if played := playAll(); played != 0 {
		t.Errorf("%d rounds were lost", played)
	}
}

func TestAFileThatWasRemovedIsForgotten(t *testing.T) {
	o, f := arenatest.Options(t, "nano", 20, 1), &File{Path: newPath(t)}
	programs := arenatest.Programs(t, o, arenatest.Dwarf, arenatest.Clear)
	play(t, f, programs, o)
	play(t, f, programs, o)
	fixture.NoError(t, os.Remove(f.Path))
	if played := play(t, f, programs, o); played != o.Rounds {
		t.Errorf("played %d rounds", played)
	}
}

func TestAWriteThatFailsEndsTheWork(t *testing.T) {
	o, f := arenatest.Options(t, "nano", 1_000_000, 1), &File{Path: newPath(t), Name: "night"}
	fixture.NoError(t, f.Open())
	_ = f.file.Close()
	counter := &arenatest.Counter{}
	o.Runner = f.Runner(counter)
	_, err := arena.Play(t.Context(), arenatest.Programs(t, o, arenatest.Dwarf, arenatest.Clear), o)
	fixture.WantError(t, err, "checkpoint night: ")
	if counter.Rounds == o.Rounds {
		t.Error("it played on to the end")
	}
}

func TestASearchDropsOnlyItsOwnRounds(t *testing.T) {
	f, playAll := threeMatches(t)
	before, key := arenatest.Must(os.ReadFile(f.Path)), Key{}.With("search")
	o := arenatest.Options(t, "nano", 400_000, 9)
	programs := arenatest.Programs(t, o, arenatest.Dwarf, arenatest.Imp)
	step := func(s *Search, seed uint64) (played int) {
		counter := &arenatest.Counter{}
		o.Runner, o.Series = s.Runner(counter), arena.Random(seed)
		arenatest.Must(arena.Play(t.Context(), programs, o))
		return counter.Rounds
	}
	whileOpen(t, f, func(f *File) {
		s := f.Search(key)
		for seed := range uint64(3) {
			step(s, seed)
			if !s.Due() || s.Save([]byte{byte(seed)}) != nil || s.Due() {
				t.Fatalf("step %d was not saved", seed)
			}
		}
		want := block{noteBlock, key, []byte{2}}.appendTo(before)
		if now := arenatest.Must(os.ReadFile(f.Path)); !bytes.Equal(now, want) {
			t.Errorf("the file has %d bytes, not %d", len(now), len(want))
		}
		step(s, 3)
	})
	for _, f := range []*File{f, {Path: f.Path}} {
		whileOpen(t, f, func(f *File) {
			s := f.Search(key)
			state := s.State()
			// A search that is catching up must not drop the rounds ahead of it.
			if err := s.Save([]byte{7}); err != nil || !bytes.Equal(state, []byte{2}) || step(s, 3) != 0 {
				t.Errorf("the state is %v, or the last step was lost: %v", state, err)
			}
		})
	}
	if played := playAll(); played != 0 {
		t.Errorf("%d rounds of others were lost", played)
	}
}
