package cli

import (
	"bytes"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/corebook/corebook/internal/disk"
	"github.com/corebook/corebook/internal/text"
	"github.com/peterh/liner"
	"golang.org/x/term"
)

// An editor reads lines from the terminal, and keeps them from one session to the next.
// History is a convenience: if its file cannot be read or written, there is none.
type editor struct {
	lines       *liner.State
	historyFile string
}

// newEditor returns nil unless the user is at a terminal.
func newEditor(in io.Reader, complete liner.WordCompleter) *editor {
	if in != os.Stdin || !term.IsTerminal(int(os.Stdin.Fd())) || !term.IsTerminal(int(os.Stdout.Fd())) {
		return nil
	}
	e := &editor{lines: liner.NewLiner()}
	e.lines.SetCtrlCAborts(true)
	e.lines.SetMultiLineMode(true)
	e.lines.SetTabCompletionStyle(liner.TabPrints)
	e.lines.SetWordCompleter(complete)
	if folder, err := os.UserCacheDir(); err == nil {
		e.historyFile = filepath.Join(folder, "corebook", "history")
		history, _ := os.ReadFile(e.historyFile)
		_, _ = e.lines.ReadHistory(bytes.NewReader(history))
	}
	return e
}

func (e *editor) readCode(prompt, indent string) (string, error) {
	line, err := e.lines.PromptWithSuggestion(prompt, indent, len(indent))
	if strings.TrimSpace(line) != "" {
		e.lines.AppendHistory(line)
	}
	return line, err
}

// ask reads the answer to a script's question, which is kept out of the history.
func (e *editor) ask(prompt string, password bool) (string, error) {
	if password {
		return e.lines.PasswordPrompt(text.Printable(prompt))
	}
	return e.lines.Prompt(text.Printable(prompt))
}

func (e *editor) close() {
	var history bytes.Buffer
	if _, err := e.lines.WriteHistory(&history); err == nil && e.historyFile != "" {
		_ = disk.Write(e.historyFile, history.Bytes(), 0o600)
	}
	_ = e.lines.Close()
}
