package api

import (
	"slices"

	"github.com/corebook/corebook/display"
)

// progress is the one bar of the running cell. The call that first reports owns
// the bar, and takes it away when it returns.
type progress struct {
	shown display.Progress
	steps []display.Progress // of each Steps that is running, the outermost first
}

func (p *progress) showing() bool { return p.shown.Total > 0 }

// Progress reports how far the work of a call has come.
func (b *Binder) Progress(p display.Progress) {
	if p.Done >= p.Total {
		return // Work that is over at its first report needs no bar.
	}
	const parts = 1000 // of one step
	for _, steps := range slices.Backward(b.progress.steps) {
		done := steps.Done*parts + (parts-1)*p.Done/p.Total
		p = display.Progress{Label: steps.Label, Done: done, Total: steps.Total * parts}
	}
	if len(b.progress.steps) > 0 { // A step may play several matches, each from 0.
		p.Done = max(p.Done, b.progress.shown.Done)
	}
	b.progress.shown = p
	b.Host.Output().Progress(p)
}

func (b *Binder) endProgress() {
	if last := b.progress.shown; last.Total > 0 {
		b.progress.shown = display.Progress{}
		b.Host.Output().Progress(display.Progress{Label: last.Label, Done: last.Total, Total: last.Total})
	}
}

// Steps runs n steps under one bar, of which the progress of each fills its part.
func (b *Binder) Steps(label string, n int, run func(step int) error) error {
	outer := b.progress.steps
	defer func() { b.progress.steps = outer }()
	for step := range n {
		b.progress.steps = slices.Concat(outer, []display.Progress{{Label: label, Done: step, Total: n}})
		b.Progress(display.Progress{Total: 1})
		if err := run(step); err != nil {
			return err
		}
	}
	return nil
}
