package install

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
)

// ErrNoLab says how to get JupyterLab when there is no way to start it.
var ErrNoLab = errors.New("JupyterLab is not installed. Install it with: pip install jupyterlab")

// LabCommand returns the start of a command line that runs JupyterLab: the
// user's own, or else one fetched by uvx or micromamba, which report to log.
func LabCommand(log io.Writer) ([]string, error) {
	switch {
	case onPath("jupyter-lab"):
		return []string{"jupyter-lab"}, nil
	case onPath("jupyter") && exec.Command("jupyter", "lab", "--version").Run() == nil:
		return []string{"jupyter", "lab"}, nil
	case onPath("uvx"):
		return []string{"uvx", "--from", "jupyterlab", "jupyter-lab"}, nil
	case onPath("micromamba"):
		return micromambaLab(log)
	}
	return nil, ErrNoLab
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
