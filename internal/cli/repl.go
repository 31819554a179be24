package cli

import (
	"context"
	"errors"
	"io"
	"os"
	"os/signal"
	"strings"

	"github.com/corebook/corebook/display"
	"github.com/corebook/corebook/internal/about"
	"github.com/corebook/corebook/script"
	"github.com/peterh/liner"
	"github.com/spf13/cobra"
)

const firstPrompt, nextPrompt = "> ", ". "

// A repl is one use of the repl command.
type repl struct {
	*display.Terminal
	host    *script.Host
	editor  *editor // nil if the input is no terminal
	pending string  // the lines so far of an unfinished cell
	stop    func()  // stops the running cell
}

func replCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "repl",
		Short: "Type cells at a terminal",
		Long: `Type cells of JavaScript or Redcode at a terminal.

Tab completes, the arrow keys and Ctrl-R go through earlier lines, Ctrl-C stops a
cell and Ctrl-D leaves. An empty line ends a warrior. For help, type: ?`,
		Args: cobra.NoArgs,
	}
	nats := clusterSettings(cmd)
	pictures := cmd.Flags().String("out", "", "keep pictures in `DIR`")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		host, done := newHost(nats, script.Options{})
		defer done()
		terminal := &display.Terminal{In: cmd.InOrStdin(), Out: cmd.OutOrStdout(), Err: cmd.ErrOrStderr()}
		terminal.Pictures = *pictures
		r := &repl{host: host, Terminal: terminal}
		r.editor = newEditor(cmd.InOrStdin(), r.complete)
		if r.editor != nil {
			defer r.editor.close()
			r.Print(display.Stdout, "Corebook "+about.Version()+". Type ? for help, and Ctrl-D to leave.\n")
		}
		return r.loop(cmd.Context())
	}
	return cmd
}

func (r *repl) loop(ctx context.Context) error {
	for {
		code, err := r.readCell()
		if errors.Is(err, liner.ErrPromptAborted) {
			continue
		}
		if strings.TrimSpace(code) != "" {
			if err := r.run(ctx, code); err != nil {
				return err
			}
		}
		if errors.Is(err, io.EOF) {
			return nil
		}
		if err != nil {
			return err
		}
	}
}

// readCell reads lines until they make a cell, or there are no more.
func (r *repl) readCell() (string, error) {
	defer func() { r.pending = "" }()
	for prompt, indent := firstPrompt, ""; ; prompt = nextPrompt {
		line, err := r.readLine(prompt, indent)
		if err != nil {
			return r.pending, err
		}
		var status string
		status, indent = r.host.IsComplete(r.pending + line)
		if status != "incomplete" {
			return r.pending + line, nil
		}
		r.pending += line + "\n"
	}
}

func (r *repl) readLine(prompt, indent string) (string, error) {
	if r.editor == nil {
		return r.Terminal.Input("", false)
	}
	return r.editor.readCode(prompt, indent)
}

// run runs a cell and shows how it ended. Only an error that ends the session is returned.
func (r *repl) run(ctx context.Context, code string) error {
	ctx, r.stop = signal.NotifyContext(ctx, os.Interrupt)
	defer r.stop()
	value, failure := r.host.Execute(ctx, code, r)
	if value != nil {
		r.Display("", *value)
	}
	if code, ok := errors.AsType[script.Exit](failure); ok {
		return exitCode(code)
	}
	if shown, ok := errors.AsType[*display.Error](failure); ok {
		r.Print(display.Stderr, shown.Report()+"\n")
	}
	return r.Finish()
}

// Input goes through the editor, which has the terminal.
func (r *repl) Input(prompt string, password bool) (string, error) {
	if r.editor == nil {
		return r.Terminal.Input(prompt, password)
	}
	line, err := r.editor.ask(prompt, password)
	if errors.Is(err, liner.ErrPromptAborted) {
		r.stop()
	}
	return line, err
}

// complete is a liner.WordCompleter, whose position counts runes.
func (r *repl) complete(line string, position int) (head string, words []string, tail string) {
	before := r.pending + string([]rune(line)[:position])
	code := r.pending + line
	completions, from, to := r.host.Complete(code, len(before))
	if from < len(r.pending) {
		return line, nil, ""
	}
	for _, completion := range completions {
		words = append(words, completion.Text)
	}
	return code[len(r.pending):from], words, code[to:]
}
