package checkpoint_test

import (
	"cmp"
	"path/filepath"
	"testing"

	"github.com/corebook/corebook/internal/fixture/arenatest"
	"github.com/corebook/corebook/mars/arena"
	"github.com/corebook/corebook/mars/arena/checkpoint"
	"github.com/corebook/corebook/mars/arena/contest"
	"github.com/corebook/corebook/mars/evolve"
)

// BenchmarkCost times work without a checkpoint and with a new one. The matches
// of nano are the shortest, so that is where recording them shows most.
func BenchmarkCost(b *testing.B) {
	o := arenatest.Options(b, "nano", 100, 1)
	field := arenatest.Archive(b, o, "nano")
	for name, work := range map[string]func(arena.Options, *checkpoint.File) error{
		"tournament": func(o arena.Options, _ *checkpoint.File) error {
			_, err := contest.RoundRobin(b.Context(), field, o)
			return err
		},
		"benchmark": func(o arena.Options, _ *checkpoint.File) error {
			_, err := contest.RunBenchmarks(b.Context(), field, field, 1, o)
			return err
		},
		"evolve": func(_ arena.Options, file *checkpoint.File) error {
			_, err := evolve.Evolve(b.Context(), field[:10], evolve.Options{Options: o, Generations: 20, Checkpoint: file})
			return err
		},
	} {
		b.Run(name+"/without", func(b *testing.B) {
			for b.Loop() {
				if err := work(o, nil); err != nil {
					b.Fatal(err)
				}
			}
		})
		b.Run(name+"/with", func(b *testing.B) {
			for b.Loop() {
				file, o := &checkpoint.File{Path: filepath.Join(b.TempDir(), "new")}, o
				o.Runner = file.Runner(nil)
				if err := cmp.Or(file.Open(), work(o, file), file.Close()); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
