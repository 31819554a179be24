package display_test

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/corebook/corebook/display"
)

func TestTerminal(t *testing.T) {
	var out, errs strings.Builder
	folder := filepath.Join(t.TempDir(), "new")
	terminal := &display.Terminal{In: strings.NewReader("one\r\ntwo"), Out: &out, Err: &errs, Pictures: folder}
	terminal.Print(display.Stdout, "a\n")
	terminal.Progress(display.Progress{Done: 1, Total: 2})
	terminal.Display("", display.Bundle{Text: "b", PNG: []byte("picture")})
	for _, want := range []string{"one", "two"} {
		if got, err := terminal.Input("? ", false); got != want || err != nil {
			t.Errorf("read %q, %v; want %q", got, err, want)
		}
	}
	if _, err := terminal.Input("", false); !errors.Is(err, io.EOF) {
		t.Errorf("at the end of input: %v", err)
	}
	if err := terminal.Finish(); err != nil || out.String() != "a\nb\n" || errs.String() != "? ? " {
		t.Errorf("wrote %q and %q: %v", &out, &errs, err)
	}
	kept := filepath.Join(folder, "picture-001.png")
	if data, err := os.ReadFile(kept); string(data) != "picture" {
		t.Errorf("kept %q: %v", data, err)
	}

	terminal.Pictures = kept // not a folder
	terminal.Display("", display.Bundle{Text: "c", PNG: []byte("picture")})
	if terminal.Finish() == nil {
		t.Error("a lost picture was not reported")
	}
}
