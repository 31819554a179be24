package ipynb

import (
	"slices"
	"strings"

	"github.com/corebook/corebook/display"
	"github.com/corebook/corebook/kernel/internal/output"
)

// A statement is one thing that a cell says: a result, an error, or a stretch of one stream.
// It leaves aside what depends on who stored it, such as counts, tracebacks and how
// text was split into outputs.
type statement struct {
	text    string
	markup  string // its HTML or Markdown
	picture bool
	stream  display.Stream
	seal    *output.Seal
}

func statementsOf(outputs []Output) (statements []statement) {
	outputs = slices.DeleteFunc(slices.Clone(outputs), Output.blank)
	for len(outputs) > 0 {
		o, n := outputs[0], 1
		var s statement
		switch o.Type {
		case streamOutput:
			var printed strings.Builder
			for n = 0; n < len(outputs) && outputs[n].Type == streamOutput && outputs[n].Stream == o.Stream; n++ {
				printed.WriteString(string(outputs[n].Text))
			}
			s = statement{text: printedLines(o.Stream, printed.String()), stream: o.Stream}
		case errorOutput:
			s.text = o.ErrorName + ": " + o.Message + "\n"
		default:
			bundle := o.Bundle()
			s.text, s.markup, s.picture = bundle.Text+"\n", bundle.HTML+bundle.Markdown, bundle.PNG != nil
			s.seal = o.ownMetadata().Seal
		}
		outputs = outputs[n:]
		switch last := len(statements) - 1; {
		case s.text == "":
		case s.seal != nil && s.seal.Continues:
			// After an update it may stand apart from the rest of its result.
			if last >= 0 && statements[last].seal != nil {
				statements[last].text += "\n" + s.text
			}
		case last >= 0 && s.stream != "" && s.stream == statements[last].stream: // A warning stood between them.
			statements[last].text += s.text
		default:
			statements = append(statements, s)
		}
	}
	return statements
}

func textOf(statements []statement) string {
	var all strings.Builder
	for _, s := range statements {
		all.WriteString(s.text)
	}
	return all.String()
}

// kind names the class of a sealed result, if it has one.
func (s statement) kind() string { return s.seal.Figures[display.KindFigure] }

// hasFigures reports whether a seal holds more than the kind of result.
func (s statement) hasFigures() bool {
	if s.seal == nil || len(s.seal.Figures) == 0 {
		return false
	}
	return len(s.seal.Figures) > 1 || s.kind() == ""
}

// printsATable reports whether a stream holds the rule of a table, and so a result in our layout.
func (s statement) printsATable() bool { return s.stream != "" && strings.Contains(s.text, "─  ─") }

// blank is true of an output that an update has emptied.
func (o Output) blank() bool {
	return o.Type == displayOutput && len(o.Data) <= 1 && o.Data[output.Text] == "" && o.Data[output.HTML] == ""
}

// printedLines leaves out warnings, which are advice that each release may give in its own way.
func printedLines(stream display.Stream, printed string) string {
	var text strings.Builder
	for line := range strings.Lines(printed) {
		switch {
		case stream != display.Stderr:
			text.WriteString(asShown(line) + "\n")
		case !strings.HasPrefix(line, "Warning: "):
			text.WriteString("stderr: " + asShown(line) + "\n")
		}
	}
	return text.String()
}

// asShown carries out a line's carriage returns and backspaces. JupyterLab does
// so before it stores a stream, and nbconvert does not.
func asShown(line string) string {
	line = strings.TrimSuffix(line, "\n")
	if !strings.ContainsAny(line, "\r\b") {
		return line
	}
	var shown []rune
	column := 0
	for _, r := range line {
		switch {
		case r == '\r':
			column = 0
		case r == '\b' && column > 0:
			column--
			shown = slices.Delete(shown, column, column+1)
		case r == '\b':
		case column < len(shown):
			shown[column] = r
			column++
		default:
			shown = append(shown, r)
			column++
		}
	}
	return string(shown)
}
