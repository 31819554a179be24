package script

import (
	"errors"
	"io"
	"strings"
	"testing"

	"github.com/corebook/corebook/display"
)

func newHost(t testing.TB) *Host { return New(Options{Dir: t.TempDir()}) }

// A transcript is an Output that keeps what it is given as text.
type transcript struct {
	strings.Builder
	answers []string // for Input
}

func (o *transcript) Print(stream display.Stream, text string) {
	if stream == display.Stderr {
		text = "stderr: " + text
	}
	o.WriteString(text)
}

func (o *transcript) Display(id string, b display.Bundle) {
	o.WriteString("display " + id + ": " + b.Text + "\n")
}
func (o *transcript) Update(id string, b display.Bundle) {
	o.WriteString("update " + id + ": " + b.Text + "\n")
}
func (o *transcript) Clear(bool)                { o.WriteString("clear\n") }
func (o *transcript) Progress(display.Progress) {}

func (o *transcript) Input(prompt string, _ bool) (string, error) {
	o.WriteString(prompt)
	if len(o.answers) == 0 {
		return "", io.EOF
	}
	answer := o.answers[0]
	o.answers = o.answers[1:]
	return answer, nil
}

// run runs a cell that must succeed, and returns the text of its value.
func run(t testing.TB, h *Host, code string) string {
	t.Helper()
	bundle, err := h.Execute(t.Context(), code, &transcript{})
	if err != nil {
		t.Fatalf("%s\nfailed: %v", code, err)
	}
	if bundle == nil {
		return ""
	}
	return bundle.Text
}

// fails runs a cell that must fail, and returns the error.
func fails(t testing.TB, h *Host, code string) *display.Error {
	t.Helper()
	bundle, err := h.Execute(t.Context(), code, &transcript{})
	var failure *display.Error
	if !errors.As(err, &failure) {
		t.Fatalf("%s\ngave %v and %v, and no *display.Error", code, bundle, err)
	}
	return failure
}

// path returns that of a file in a Host's folder.
func (h *Host) path(name string) string { return h.editor.Folder.Path(name) }

// define sets a global variable to a Go value.
func (h *Host) define(name string, value any) { h.session.Define(name, h.session.binder.Value(value)) }

// A progressLog is a transcript that also hears of progress.
type progressLog struct {
	transcript
	hear func(display.Progress)
}

func (o *progressLog) Progress(p display.Progress) { o.hear(p) }
