package display

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"time"

	"github.com/corebook/corebook/internal/disk"
	"github.com/mattn/go-runewidth"
	"golang.org/x/term"
)

// A Terminal is an Output that writes text. Call Finish after each cell or
// script. It is safe for several goroutines.
type Terminal struct {
	In       io.Reader // nil has no input
	Out, Err io.Writer // a progress bar goes to Err, if that is a terminal
	Pictures string    // the folder that keeps the pictures shown; "" keeps none

	mu       sync.Mutex
	lines    *bufio.Reader
	meter    Meter
	barWidth int  // of the progress bar that is shown, in columns
	midLine  bool // a bar drawn now would wipe printed text
	pictures int
	err      error // the first since Finish
}

// Print writes text as it is.
func (t *Terminal) Print(stream Stream, text string) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if stream == Stderr {
		t.write(t.Err, text)
	} else {
		t.write(t.Out, text)
	}
}

// Display writes a bundle's text, and keeps its picture if there is a folder.
func (t *Terminal) Display(_ string, bundle Bundle) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.write(t.Out, strings.TrimRight(bundle.Text, "\n")+"\n")
	if bundle.PNG == nil || t.Pictures == "" {
		return
	}
	t.pictures++
	path := filepath.Join(t.Pictures, fmt.Sprintf("picture-%03d.png", t.pictures))
	if err := disk.Write(path, bundle.PNG, 0o666); err != nil {
		t.err = cmp.Or(t.err, fmt.Errorf("keeping a picture: %w", err))
	}
}

// Update writes the new bundle below the old, as text cannot be taken back.
func (t *Terminal) Update(id string, bundle Bundle) { t.Display(id, bundle) }

// Clear does nothing, for the same reason.
func (t *Terminal) Clear(bool) {}

// Progress draws a bar on one line, which the next output wipes.
func (t *Terminal) Progress(p Progress) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if p.Done >= p.Total {
		t.wipeBar()
	}
	reading, due := t.meter.Read(p, time.Now())
	if !due || t.midLine {
		return
	}
	fd, ok := terminal(t.Err)
	if !ok {
		return
	}
	width, _, err := term.GetSize(fd)
	if err != nil || width == 0 {
		width = 80
	}
	t.drawBar(runewidth.Truncate(reading.String(), width-1, "…")) // A line that wrapped could not be wiped.
}

// drawBar covers the last bar with spaces. An escape code would be shorter, but a Windows console may print it.
func (t *Terminal) drawBar(bar string) {
	_, _ = io.WriteString(t.Err, "\r"+runewidth.FillRight(bar, t.barWidth)+"\r")
	t.barWidth = runewidth.StringWidth(bar)
}

// Input writes the prompt and reads a line.
func (t *Terminal) Input(prompt string, password bool) (string, error) {
	t.Print(Stderr, prompt)
	if t.In == nil {
		return "", errors.New("there is no input to read")
	}
	if fd, ok := terminal(t.In); ok && password {
		defer t.Print(Stderr, "\n")
		line, err := term.ReadPassword(fd)
		return string(line), err
	}
	t.mu.Lock()
	if t.lines == nil {
		t.lines = bufio.NewReader(t.In)
	}
	t.midLine = false // the user ends the line
	t.mu.Unlock()
	line, err := t.lines.ReadString('\n')
	if err != nil && line == "" {
		return "", fmt.Errorf("reading input: %w", err)
	}
	return strings.TrimRight(line, "\r\n"), nil
}

// Finish wipes any progress bar, and returns the first failure to write since
// it was last called.
func (t *Terminal) Finish() error {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.wipeBar()
	err := t.err
	t.meter, t.err = Meter{}, nil
	return err
}

func (t *Terminal) write(w io.Writer, text string) {
	if text == "" {
		return
	}
	t.wipeBar()
	t.midLine = !strings.HasSuffix(text, "\n")
	_, err := io.WriteString(w, text)
	t.err = cmp.Or(t.err, err)
}

func (t *Terminal) wipeBar() {
	if t.barWidth > 0 {
		t.drawBar("")
	}
}

// terminal returns the descriptor of a stream, if it is a terminal.
func terminal(stream any) (fd int, ok bool) {
	file, ok := stream.(*os.File)
	if !ok {
		return 0, false
	}
	return int(file.Fd()), term.IsTerminal(int(file.Fd()))
}
