package ipynb

import (
	"context"
	"fmt"
	"maps"

	"github.com/corebook/corebook/display"
	"github.com/corebook/corebook/kernel"
	"github.com/corebook/corebook/kernel/internal/output"
)

// A Runner runs notebooks as Jupyter's Run All does.
type Runner struct {
	Interpreter kernel.Interpreter
	// Language is written to the notebook, and Kernel if that does not name its own.
	Kernel   KernelSpec
	Language kernel.Language
	// Echo, if set, is shown the outputs as they come, errors aside.
	Echo display.Output
	// Watch, if set, is told the number of each cell as it starts, and its progress.
	Watch func(cell int, progress display.Progress)
	// Replay runs a notebook to check it. It goes on past a cell that fails as its
	// stored output says, and leaves out those that were stopped or are tagged nbval-skip.
	Replay bool
}

// A CellError is the failure that stopped a notebook.
type CellError struct {
	Cell int // counted from 1, among cells of all types
	Err  error
}

func (e *CellError) Error() string { return fmt.Sprintf("cell %d: %v", e.Cell, e.Err) }

func (e *CellError) Unwrap() error { return e.Err }

// Run returns a copy of a notebook with new outputs. When a cell fails, the
// copy holds all outputs up to that error and none after, and the error is a
// *CellError. It honours the tags skip-execution and raises-exception.
func (r Runner) Run(ctx context.Context, stored *Notebook) (*Notebook, error) {
	nb, count := r.blankCopy(stored), 0
	defer nb.splitOutputs() // Until then, a later cell may update them.
	for i, cell := range nb.Cells {
		if !cell.runs() {
			continue
		}
		count++
		cell.Count = new(count)
		err := r.runCell(ctx, nb, i)
		expected := cell.tagged("raises-exception", "nbval-raises-exception") ||
			r.Replay && sameFailure(stored.Cells[i], cell)
		if err == nil {
			err = ctx.Err()
		}
		if err != nil && (!expected || ctx.Err() != nil) {
			return nb, &CellError{Cell: i + 1, Err: err}
		}
	}
	return nb, nil
}

func (r Runner) blankCopy(stored *Notebook) *Notebook {
	nb := &Notebook{Kernel: stored.Kernel, fields: stored.fields, metadata: maps.Clone(stored.metadata)}
	if nb.Kernel.Name == "" && r.Kernel.Name != "" {
		nb.Kernel, nb.metadata["kernelspec"] = r.Kernel, encode(r.Kernel)
	}
	if r.Language.Name != "" {
		nb.metadata["language_info"] = encode(r.Language)
	}
	for _, original := range stored.Cells {
		cell := *original
		cell.leftOut = r.Replay && (cell.tagged("nbval-skip") || cell.stopped())
		if !cell.skipped() {
			cell.Count, cell.Outputs = nil, nil
		}
		nb.Cells = append(nb.Cells, &cell)
	}
	return nb
}

func (r Runner) runCell(ctx context.Context, nb *Notebook, i int) error {
	cell := nb.Cells[i]
	watch := func(progress display.Progress) {
		if r.Watch != nil {
			r.Watch(i+1, progress)
		}
	}
	watch(display.Progress{})
	var record output.Record
	out := output.NewCell(output.Viewer{Send: func(e output.Event) {
		record.Apply(e)
		if e.Kind == output.Update {
			nb.update(e.ID, e.Bundle)
		}
		r.echo(e)
	}})
	value, err := r.Interpreter.Execute(ctx, string(cell.Source), withProgress{out, watch})
	out.End(value != nil || err != nil)

	for _, e := range record.Merged() {
		o := Output{Type: streamOutput, Stream: e.Stream, Text: Text(e.Text)}
		if e.Kind == output.Display {
			o = Output{Type: displayOutput, id: e.ID, whole: &e.Bundle}
		}
		cell.Outputs = append(cell.Outputs, o)
	}
	switch {
	case err != nil:
		e := output.ToError(err)
		o := Output{Type: errorOutput, ErrorName: e.Name, Message: e.Message, Traceback: e.Traceback}
		cell.Outputs = append(cell.Outputs, o)
	case value != nil:
		o := Output{Type: resultOutput, Count: cell.Count, whole: value}
		if output.AsksForHelp(string(cell.Source)) {
			o.Type = displayOutput // as JupyterLab stores a page
		}
		cell.Outputs = append(cell.Outputs, o)
		r.echo(output.Event{Kind: output.Display, Bundle: *value})
	}
	return err
}

func (nb *Notebook) splitOutputs() {
	for _, cell := range nb.Cells {
		var outputs []Output
		for _, o := range cell.Outputs {
			outputs = append(outputs, o.split()...)
		}
		cell.Outputs = outputs
	}
}

// update changes a display in the cells that have run.
func (nb *Notebook) update(id string, bundle display.Bundle) {
	for _, cell := range nb.Cells {
		for i := range cell.Outputs {
			if cell.Outputs[i].id == id {
				cell.Outputs[i].whole = &bundle
			}
		}
	}
}

func (r Runner) echo(e output.Event) {
	switch {
	case r.Echo == nil:
	case e.Kind == output.Print:
		r.Echo.Print(e.Stream, e.Text)
	case e.Kind == output.Display:
		r.Echo.Display(e.ID, e.Bundle)
	case e.Kind == output.Update:
		r.Echo.Update(e.ID, e.Bundle)
	case e.Kind == output.Clear:
		r.Echo.Clear(e.Wait)
	}
}

// withProgress sends progress past the notebook, to whoever is watching.
type withProgress struct {
	display.Output
	watch func(display.Progress)
}

func (w withProgress) Progress(p display.Progress) { w.watch(p) }

func sameFailure(a, b *Cell) bool {
	if len(a.Outputs) == 0 || len(b.Outputs) == 0 {
		return false
	}
	x, y := a.Outputs[len(a.Outputs)-1], b.Outputs[len(b.Outputs)-1]
	// A message in other words is reported as a difference, and need not stop the run.
	return x.Type == errorOutput && y.Type == errorOutput && x.ErrorName == y.ErrorName
}
