package display

import "strings"

// An Output receives what a running cell shows, in order.
type Output interface {
	Print(stream Stream, text string)
	// Display shows a bundle. With an id, Update can replace it later.
	Display(id string, bundle Bundle)
	Update(id string, bundle Bundle)
	// Clear empties the cell's output; with wait, not until more arrives.
	Clear(wait bool)
	// Progress shows how far long work is. It may be called very often. It
	// leaves no trace once the work is done, or the cell ends.
	Progress(Progress)
	// Input asks the user for a line.
	Input(prompt string, password bool) (string, error)
}

// A Stream is where printed text goes.
type Stream string

// The streams, named as Jupyter names them.
const (
	Stdout Stream = "stdout"
	Stderr Stream = "stderr"
)

// Progress is the state of long work, which is over when Done reaches Total.
type Progress struct {
	Label       string
	Done, Total int
	Note        string // such as a running tally
}

// An Error is a failed cell, as the user should see it.
type Error struct {
	Name, Message string
	Traceback     []string // the whole report, a line each, without colour codes
}

func (e *Error) Error() string { return e.Name + ": " + e.Message }

// Report is the traceback as one text.
func (e *Error) Report() string { return strings.Join(e.Traceback, "\n") }

// A Completion is a word that could stand at the cursor.
type Completion struct {
	Text      string
	Kind      string // "function", "property", "keyword", "variable" and so on
	Signature string
}
