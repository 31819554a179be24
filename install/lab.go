package install

import (
	"runtime"
)

// Lab is JupyterLab, in any version.
var Lab = Tool{Title: "JupyterLab", App: "lab", Package: "jupyterlab", Advice: labAdvice(runtime.GOOS)}

// labAdvice avoids a bare pip, which the Pythons of Debian, Ubuntu and Homebrew refuse.
func labAdvice(system string) string {
	const after = "Run this command again after:\n\n"
	const otherwise = "\n\nOr install uv (https://docs.astral.sh/uv/), through which Corebook fetches JupyterLab itself."
	switch system {
	case "darwin":
		return after + "    brew install jupyterlab" + otherwise
	case "windows":
		return after + "    py -m pip install jupyterlab\n\n" +
			"If you have no Python, run \"winget install astral-sh.uv\" instead, and open a new terminal."
	}
	return after + "    sudo apt install pipx      # on Debian and Ubuntu; other systems have it too\n" +
		"    pipx install jupyterlab" + otherwise
}
