package install

import (
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

// A Tool is one of Jupyter's programs, which Corebook finds or fetches.
type Tool struct {
	Title   string   // as in "JupyterLab"
	App     string   // the word after "jupyter" that starts it
	Package string   // its name on PyPI and on conda-forge
	Version string   // the only one that will do; "" is any
	With    []string // further packages that it needs
	Advice  string   // how to get it
}

// Command returns the start of a command line that runs the tool: the user's own,
// or else one fetched by uvx or micromamba, which report to log.
func (t Tool) Command(log io.Writer) ([]string, error) {
	if onPath(t.program()) && (t.Version == "" || t.answers([]string{t.program()})) {
		return []string{t.program()}, nil
	}
	for _, words := range t.otherCommands() {
		if t.answers(words) {
			return words, nil
		}
	}
	switch {
	case onPath("uvx"):
		words := []string{"uvx", "--from", t.requirement()}
		for _, name := range t.With {
			words = append(words, "--with", name)
		}
		return append(words, t.program()), nil
	case onPath("micromamba"):
		return t.fromMicromamba(log)
	}
	return nil, fmt.Errorf("%s is not installed. %s", strings.TrimSpace(t.Title+" "+t.Version), t.Advice)
}

func (t Tool) program() string { return "jupyter-" + t.App }

func (t Tool) requirement() string {
	if t.Version == "" {
		return t.Package
	}
	return t.Package + "==" + t.Version
}

// answers reports whether a command runs the tool, in a version that will do.
func (t Tool) answers(words []string) bool {
	version, err := exec.Command(words[0], slices.Concat(words[1:], []string{"--version"})...).Output()
	return err == nil && (t.Version == "" || strings.TrimSpace(string(version)) == t.Version)
}

// otherCommands are the ways to start a tool whose own command is not on PATH, best first.
func (t Tool) otherCommands() [][]string {
	commands, module := [][]string{{"jupyter", t.App}}, strings.ReplaceAll(t.Package, "-", "_")
	for _, python := range []string{"python3", "python", "py"} {
		// With -P, which Python has since 3.11, a student's random.py is not taken for the library's.
		commands = append(commands, []string{python, "-P", "-m", module}, []string{python, "-m", module})
	}
	if home, err := os.UserHomeDir(); err == nil {
		// pipx and uv put it here, which may be on PATH only after the next login.
		commands = append(commands, []string{filepath.Join(home, ".local", "bin", t.program())})
	}
	return commands
}

func onPath(program string) bool {
	_, err := exec.LookPath(program)
	return err == nil
}

// fromMicromamba keeps an environment in the user's cache, made on first use.
func (t Tool) fromMicromamba(log io.Writer) ([]string, error) {
	cache, err := os.UserCacheDir()
	if err != nil {
		return nil, err
	}
	env := filepath.Join(cache, "corebook", t.Package)
	if found, _ := fs.Glob(os.DirFS(env), "conda-meta/"+t.Package+"-"+t.Version+"*.json"); found == nil {
		args := []string{"create", "--yes", "--prefix", env, "--channel", "conda-forge", t.requirement()}
		create := exec.Command("micromamba", append(args, t.With...)...)
		create.Stdout, create.Stderr = log, log
		if err := create.Run(); err != nil {
			return nil, fmt.Errorf("micromamba could not install %s: %w", t.Title, err)
		}
	}
	return []string{"micromamba", "run", "--prefix", env, t.program()}, nil
}
