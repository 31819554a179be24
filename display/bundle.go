// Package display holds what a cell can show, and the values that pass between
// an interpreter and whatever drives it.
package display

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

// A Completion is a word that could stand at the cursor.
type Completion struct {
	Text      string
	Kind      string // "function", "property", "keyword", "variable" and so on
	Signature string
}
