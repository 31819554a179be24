// Package display holds what a cell can show, and the values that pass between
// an interpreter and whatever drives it.
package display

import "slices"

// A Bundle is one result in each of the forms it has. Text is always set.
//
// Build one from Heading, Paragraph, Note, tables and pictures, with Stack and
// Interactive, and do not change what those return. Then every reader of a
// notebook can show it; see Outputs.
type Bundle struct {
	Text string
	// HTML is a fragment, already escaped. In a notebook it may use only div, span,
	// pre, code, b, i and lists, and must read well without its styles: a sanitised
	// export drops those, and prints any other tag as text.
	HTML     string
	Markdown string
	LaTeX    string
	PNG      []byte
	Alt      string // describes the PNG
	Width    int    // at which to show the PNG, in CSS pixels; 0 is its own
	Script   string // JavaScript that draws in `element`, where scripts may run
	Covers   int    // how many outputs above its own the Script takes the place of

	// Figures are what a check of a notebook compares, as Figures.Stored writes them.
	Figures map[string]string
	// Continues is set on each of a bundle's Outputs but the first.
	Continues bool

	parts []Bundle // of a bundle that is several outputs
}

// Outputs returns the bundle as the outputs of a notebook, in order.
//
// Each reader of a notebook shows just one form of an output, and no form suits
// them all: a sanitised page prints an img or script tag as text, and a PDF takes
// a picture in preference to the table beside it. So an output holds one kind of
// thing: words and tables, or a picture, or a script.
func (b Bundle) Outputs() []Bundle {
	if b.parts == nil {
		if b.HTML != "" && b.HTML != b.Text { // A script's own HTML is its text too, and not worth typesetting.
			b.LaTeX = b.typeset()
		}
		return []Bundle{b}
	}
	var outputs []Bundle
	for rest := b.parts; len(rest) > 0; {
		n := slices.IndexFunc(rest, Bundle.standsApart)
		if n < 0 {
			n = len(rest)
		}
		switch {
		case n > 0:
			outputs = append(outputs, Stack(rest[:n]...))
		case rest[0].Text == "":
			picture := rest[0]
			picture.Text = picture.Alt
			outputs = append(outputs, picture.Outputs()...)
		default:
			outputs = append(outputs, rest[0].Outputs()...)
		}
		rest = rest[max(n, 1):]
	}
	for i := range outputs {
		outputs[i].Figures, outputs[i].Continues = nil, i > 0
	}
	outputs[0].Figures = b.Figures
	return outputs
}

// standsApart reports whether the bundle cannot share an output with words.
func (b Bundle) standsApart() bool { return b.PNG != nil || b.Script != "" || b.parts != nil }
