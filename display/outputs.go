package display

import "slices"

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
