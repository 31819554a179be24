package install

import (
	"errors"
	"io"
	"runtime"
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
	return Tool{Title: "JupyterLab", App: "lab", Package: "jupyterlab", Missing: ErrNoLab}.Command(log)
}
