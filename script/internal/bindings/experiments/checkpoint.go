package experiments

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"

	"github.com/corebook/corebook/display"
	"github.com/corebook/corebook/internal/text"
	"github.com/corebook/corebook/mars/arena/checkpoint"
	"github.com/corebook/corebook/script/internal/bindings/api"
	"github.com/corebook/corebook/script/internal/bindings/game"
	"github.com/dop251/goja"
)

// checkpoints are the files that a session's calls keep their rounds in.
type checkpoints struct {
	open map[*api.Call]*checkpoint.File
	// recent were used last, the latest first. A loop of short calls then does not read its file anew for each.
	recent []*checkpoint.File

	// seedless counts the calls without a seed since the cell began or called seed().
	seedless map[seedlessCall]int
	cell     display.Output
	restarts game.Restarts
}

const recentCheckpoints = 4

type seedlessCall struct{ path, function string }

func newCheckpointOption() *api.Param[string] {
	path := api.Type[string]{Name: "string", Read: func(_ *api.Call, v goja.Value) (string, error) {
		if !goja.IsString(v) || v.String() == "" {
			return "", api.Expected(`the path of a file, such as "night.checkpoint"`, v)
		}
		return v.String(), nil
	}}
	return api.Option("checkpoint", path,
		"A file that keeps the rounds as they are played, so that the same call goes on from there after a stop or a crash.")
}

// resumable is api.Returns for a function that has the option checkpoint. The jobs that it begins use that file.
func resumable[T any](e *experiments, run func(*api.Call) (T, error)) api.Body {
	return api.Returns(func(c *api.Call) (T, error) {
		name, given := e.checkpoint.Given(c)
		if !given {
			return run(c)
		}
		return using(e, c, e.checkpoints.file(name, e.folder.SavePath(name)), run)
	})
}

func (s *checkpoints) file(name, path string) *checkpoint.File {
	file := &checkpoint.File{Path: path, Name: text.Printable(name)}
	if i := slices.IndexFunc(s.recent, func(f *checkpoint.File) bool { return f.Path == path }); i >= 0 {
		file = s.recent[i]
		s.recent = slices.Delete(s.recent, i, i+1)
	}
	s.recent = slices.Insert(s.recent, 0, file)
	s.recent = slices.Delete(s.recent, min(len(s.recent), recentCheckpoints), len(s.recent))
	return file
}

// using has a file open for the length of a call, and no longer. The file may be nil.
func using[T any](
	e *experiments, c *api.Call, file *checkpoint.File, run func(*api.Call) (T, error),
) (result T, err error) {
	if file == nil {
		return run(c)
	}
	if !file.IsOpen() { // It is, if this call comes from a function that was given to another.
		if err := file.Open(); err != nil {
			return result, err
		}
		defer func() { err = cmp.Or(err, file.Close()) }()
		if err := warnOfDamage(c, file); err != nil {
			return result, err
		}
	}
	e.checkpoints.open[c] = file
	defer delete(e.checkpoints.open, c)
	return run(c)
}

// warnOfDamage does so once, though the damaged bytes stay in the file.
func warnOfDamage(c *api.Call, file *checkpoint.File) error {
	key := checkpoint.Key{}.With("damage")
	known, _ := strconv.Atoi(string(file.Note(key))) // Without a note, none is known.
	if file.Damaged() <= known {
		return nil
	}
	c.Host.Warn(fmt.Sprintf("Warning: checkpoint %s has %s that cannot be read. The rest is used, and what is missing is played again.",
		file.Name, text.Plural(file.Damaged()-known, "byte")))
	return file.SetNote(key, []byte(strconv.Itoa(file.Damaged())))
}

// recallSeed gives a job that drew its seed the one that it drew when it was first run with its
// file. A cell that is run again draws anew, and would otherwise find none of its rounds.
//
// A job is known by its function, by the last call of seed(), and by how many such
// jobs its cell has had before. So a new file changes nothing that a script gives.
func (j *job) recallSeed() error {
	if _, given := j.session.Seed.Given(j.call); given {
		return nil
	}
	s, call := &j.checkpoints, seedlessCall{j.file.Path, j.label}
	if s.cell != j.call.Out || s.restarts != j.session.Restarts() {
		s.cell, s.restarts, s.seedless = j.call.Out, j.session.Restarts(), map[seedlessCall]int{}
	}
	key := checkpoint.Key{}.With(fmt.Sprintln("seed", j.label, s.restarts.Seed, s.seedless[call]))
	s.seedless[call]++
	if seed, err := strconv.ParseUint(string(j.file.Note(key)), 10, 64); err == nil {
		j.Seed = seed
		return nil
	}
	return j.file.SetNote(key, strconv.AppendUint(nil, j.Seed, 10))
}
