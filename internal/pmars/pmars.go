// Package pmars gives Corebook the command line and the output of pMARS 0.9.2,
// so that hill scripts and evolvers can use it unchanged.
package pmars

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"os"
	"time"

	"github.com/corebook/corebook/mars/arena"
	"github.com/corebook/corebook/redcode"
)

// The exit codes of pMARS.
const (
	exitOK         = 0
	exitFailure    = 1
	exitBadOptions = 2
	exitBadWarrior = 3
)

// Main runs pMARS's command line, without the program's name, and returns its exit code.
func Main(args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	fail := func(code int, err error) int {
		_, _ = fmt.Fprintln(stderr, err)
		return code
	}
	o, err := parseOptions(args, stdin)
	if err != nil {
		return fail(exitBadOptions, fmt.Errorf("pmars: %w", err))
	}
	if o.help {
		_, _ = fmt.Fprint(stdout, usage)
		return exitOK
	}
	if o.onlyAsks() {
		return results{}.answer(o.query, false)
	}
	points, registers, err := evaluateFormula(o.formula, len(o.files))
	if err != nil {
		return fail(exitBadOptions, fmt.Errorf("pmars: the score formula %q: %w", o.formula, err))
	}

	out := new(bytes.Buffer)
	warriors, err := o.assemble(registers, out, stderr)
	_, _ = out.WriteTo(stdout) // what fails to go out stays for the last write, which reports it
	if err != nil {
		return fail(exitBadWarrior, err)
	}
	r := results{warriors: warriors, points: points, tally: arena.NewTally(len(warriors))}
	if o.rounds > 0 {
		r.tally, err = o.play(arena.Programs(warriors))
		if err != nil {
			return fail(exitBadOptions, fmt.Errorf("pmars: %w", err))
		}
		if o.koth {
			r.writeKotH(out)
		} else {
			r.write(out, o.sorted)
		}
	}
	if _, err := out.WriteTo(stdout); err != nil {
		return fail(exitFailure, fmt.Errorf("pmars: %w", err))
	}
	if o.query != unset {
		return r.answer(o.query, o.sorted)
	}
	return exitOK
}

// assemble reads, assembles and lists each warrior, up to the first that fails.
// The first starts with the registers that the score formula left, as in pMARS.
func (o *options) assemble(
	registers redcode.Registers, out *bytes.Buffer, stderr io.Writer,
) ([]*redcode.Warrior, error) {
	var warriors []*redcode.Warrior
	piped := pipe{reader: o.stdin}
	for _, file := range o.files {
		source := redcode.Source{File: file}
		var err error
		if file == "" {
			source.Text, err = piped.next()
		} else {
			source.Text, err = readFile(file)
		}
		if err != nil {
			return nil, fmt.Errorf("pmars: %w", err)
		}
		w, err := redcode.AssemblePMARS(source, o.config.Environment(len(o.files), o.rounds), registers)
		if err != nil {
			return nil, err
		}
		for _, warning := range w.Warnings {
			_, _ = fmt.Fprintln(stderr, "warning:", warning)
		}
		if !o.brief {
			writeListing(out, w)
		}
		warriors, registers = append(warriors, w), redcode.Registers{}
	}
	return warriors, nil
}

// A pipe hands out the warriors on standard input, one at a time.
type pipe struct {
	reader  io.Reader // nil once read
	sources []string
}

func (p *pipe) next() (string, error) {
	if p.reader != nil {
		text, err := redcode.Read(p.reader)
		if err != nil {
			return "", fmt.Errorf("standard input: %w", err)
		}
		p.reader, p.sources = nil, redcode.Split(text)
	}
	if len(p.sources) == 0 {
		return "", nil
	}
	text := p.sources[0]
	p.sources = p.sources[1:]
	return text, nil
}

func (o *options) play(programs []redcode.Program) (arena.Tally, error) {
	var series arena.Series
	switch {
	case o.position != 0:
		series = arena.PMARSAt(o.config, o.position, o.permute)
	case o.fixed:
		series = arena.PMARSSeeded(arena.PMARSChecksum(programs), o.permute)
	default:
		series = arena.PMARSSeeded(uint64(time.Now().Unix()), o.permute)
	}
	return arena.Count(context.Background(), programs, arena.Options{Config: o.config, Rounds: o.rounds, Series: series})
}

func readFile(file string) (string, error) {
	f, err := os.Open(file)
	if err != nil {
		return "", err
	}
	defer func() { _ = f.Close() }() // it was only read
	text, err := redcode.Read(f)
	if err != nil {
		return "", fmt.Errorf("%s: %w", file, err)
	}
	return text, nil
}
