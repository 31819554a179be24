package redcode

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/corebook/corebook/internal/text"
)

// A Diagnostic is one problem in a source.
type Diagnostic struct {
	File         string
	Line, Column int // from 1, the column in characters; 0 if it concerns the whole source
	Message      string
	Text         string // the line
	Misfit       bool   // the source may be sound, and only unsuited to the rules
}

// Summary is the position and the message, on one line.
func (d Diagnostic) Summary() string {
	switch {
	case d.Line > 0 && d.File != "":
		return fmt.Sprintf("%s:%d:%d: %s", d.File, d.Line, d.Column, d.Message)
	case d.Line > 0:
		return fmt.Sprintf("line %d: %s", d.Line, d.Message)
	case d.File != "":
		return d.File + ": " + d.Message
	}
	return d.Message
}

// String is the Summary, and then the line with a caret under the place.
func (d Diagnostic) String() string {
	if d.Line == 0 {
		return d.Summary()
	}
	runes := []rune(d.Text[:min(len(d.Text), max(d.Column+text.Reach+1, 0)*utf8.UTFMax)])
	column := min(max(d.Column-1, 0), len(runes))
	before, after := text.Around(string(runes[max(0, column-text.Reach-1):column]), string(runes[column:]))
	indent := strings.Repeat(" ", utf8.RuneCountInString(before))
	return fmt.Sprintf("%s\n    %s\n    %s^", d.Summary(), text.Printable(before+after), indent)
}

// readAlike reports whether two problems say the same of one line.
func readAlike(d, e Diagnostic) bool { return d.Line == e.Line && d.Message == e.Message }

// Diagnostics are all the problems in a source, in the order of their lines.
type Diagnostics []Diagnostic

// Error shows each problem with its line and a caret.
func (ds Diagnostics) Error() string {
	shown := make([]string, len(ds))
	for i, d := range ds {
		shown[i] = d.String()
	}
	return strings.Join(shown, "\n")
}

// nowhere is the position of a problem that concerns the whole source.
const nowhere = -1

// A problem is a Diagnostic that still has a byte offset for its position.
type problem struct {
	at      int32
	message string
	misfit  bool
}

// problems holds one problem for each position, since a loop meets the same one many times.
type problems []problem

func (ps problems) has(at int32) bool {
	return at != nowhere && slices.ContainsFunc(ps, func(p problem) bool { return p.at == at })
}

func (x lineIndex) diagnose(file string, ps problems) Diagnostics {
	slices.SortStableFunc(ps, func(p, q problem) int { return cmp.Compare(uint32(p.at), uint32(q.at)) })
	var ds Diagnostics
	for _, p := range ps {
		d := Diagnostic{File: file, Message: p.message, Misfit: p.misfit}
		if p.at != nowhere {
			line := x.line(p.at)
			d.Line, d.Text = line.Number, line.Text
			d.Column = utf8.RuneCountInString(x.text[x.starts[line.Number-1]:p.at]) + 1
		}
		ds = append(ds, d)
	}
	return ds
}
