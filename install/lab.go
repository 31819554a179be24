package install

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
)

// ErrNoLab says how to get JupyterLab when there is no way to start it.
var ErrNoLab = errors.New("JupyterLab is not installed. Run this command again after:\n\n" + labAdvice(runtime.GOOS))

// labAdvice avoids a bare pip, which the Pythons of Debian, Ubuntu and Homebrew refuse.
func labAdvice(system string) string {
	const otherwise = "\n\nOr install uv (https://docs.astral.sh/uv/), through which Corebook fetches JupyterLab itself."
	switch system {
	case "darwin":
		return "    brew install jupyterlab" + otherwise
	case "windows":
		return "    py -m pip install jupyterlab\n\n" +
			"If you have no Python, run \"winget install astral-sh.uv\" instead, and open a new terminal."
	}
	return "    sudo apt install pipx      # on Debian and Ubuntu; other systems have it too\n" +
		"    pipx install jupyterlab" + otherwise
}

// LabCommand returns the start of a command line that runs JupyterLab: the
// user's own, or else one fetched by uvx or micromamba, which report to log.
func LabCommand(log io.Writer) ([]string, error) {
	if onPath("jupyter-lab") {
		return []string{"jupyter-lab"}, nil
	}
	for _, words := range otherLabs() {
		if exec.Command(words[0], slices.Concat(words[1:], []string{"--version"})...).Run() == nil {
			return words, nil
		}
	}
	switch {
	case onPath("uvx"):
		return []string{"uvx", "--from", "jupyterlab", "jupyter-lab"}, nil
	case onPath("micromamba"):
		return micromambaLab(log)
	}
	return nil, ErrNoLab
}

// otherLabs are the ways to start a JupyterLab whose own command is not on PATH, best first.
func otherLabs() [][]string {
	commands := [][]string{{"jupyter", "lab"}}
	for _, python := range []string{"python3", "python", "py"} {
		// With -P, which Python has since 3.11, a student's random.py is not taken for the library's.
		commands = append(commands, []string{python, "-P", "-m", "jupyterlab"}, []string{python, "-m", "jupyterlab"})
	}
	if home, err := os.UserHomeDir(); err == nil {
		// pipx and uv put it here, which may be on PATH only after the next login.
		commands = append(commands, []string{filepath.Join(home, ".local", "bin", "jupyter-lab")})
	}
	return commands
}

func onPath(program string) bool {
	_, err := exec.LookPath(program)
	return err == nil
}

// micromambaLab keeps an environment in the user's cache, made on first use.
func micromambaLab(log io.Writer) ([]string, error) {
	cache, err := os.UserCacheDir()
	if err != nil {
		return nil, err
	}
	env := filepath.Join(cache, "corebook", "jupyterlab")
	if found, _ := fs.Glob(os.DirFS(env), "conda-meta/jupyterlab-*.json"); found == nil {
		create := exec.Command("micromamba", "create", "--yes", "--prefix", env, "--channel", "conda-forge", "jupyterlab")
		create.Stdout, create.Stderr = log, log
		if err := create.Run(); err != nil {
			return nil, fmt.Errorf("micromamba could not install JupyterLab: %w", err)
		}
	}
	return []string{"micromamba", "run", "--prefix", env, "jupyter-lab"}, nil
}
