package site

import (
	"context"
	"fmt"
	"io"
	"os/exec"

	"github.com/corebook/corebook/install"
)

// liteVersion is the JupyterLite that the scripts in page are written for. Its
// interfaces change between minor versions, so no other will do.
const liteVersion = "0.7.4"

var lite = install.Tool{
	Title: "JupyterLite", App: "lite", Package: "jupyterlite-core", Version: liteVersion,
	With: []string{"jupyter_server"}, // It lists the files.
	Advice: "Install uv (https://docs.astral.sh/uv/), through which Corebook fetches it, " +
		"or run this command again after:\n\n" +
		"    pipx install jupyterlite-core==" + liteVersion + "\n    pipx inject jupyterlite-core jupyter_server",
}

// The folders of a build.
const (
	contentFolder     = "content"
	kernelFolder      = "kernel"
	highlighterFolder = "highlighter"
	settingsFolder    = "settings"
	builtFolder       = "built"
)

// liteSettings returns the files that tell JupyterLite what to build, and how the site behaves.
func liteSettings(content Content) install.Files {
	type object = install.Object
	build := object{
		"lite_dir": settingsFolder, "output_dir": builtFolder, "contents": []string{contentFolder},
		"federated_extensions": []string{"../" + kernelFolder, "../" + highlighterFolder},
		"apps":                 []string{"lab"},
		"no_sourcemaps":        true,
		"ignore_sys_prefix":    true,       // The extensions of the user's own Jupyter stay out.
		"ignore_contents":      []string{}, // It would drop Untitled.ipynb, or a folder named lib.
		"extra_file_types": object{"redcode": object{
			"name": "redcode", "extensions": []string{".red", ".rc", ".redcode"},
			"mimeTypes": []string{"text/x-redcode"}, "fileFormat": "text",
		}},
	}
	page := object{
		"appName":               install.DisplayName,
		"defaultKernelName":     install.KernelName,
		"corebookFirstNotebook": content.firstNotebook(),
		"exposeAppInBrowser":    true,
		// Our kernel needs no service worker, and so no HTTPS.
		"disabledExtensions": []string{"@jupyterlite/application-extension:service-worker-manager"},
		"settingsOverrides": object{
			// A tablet may close a tab without asking, and JupyterLab would save only every two minutes.
			"@jupyterlab/docmanager-extension:plugin": object{
				"autosaveInterval": 2,
				// A save that overlaps a slow one would otherwise take that for somebody else's change.
				"lastModifiedCheckMargin": 10_000,
			},
			// Nor has it the memory for the kernels of all the notebooks that were ever open.
			"@jupyterlab/notebook-extension:tracker": object{"kernelShutdown": true},
		},
	}
	return install.Files{
		"jupyter_lite_config.json":            object{"LiteBuildConfig": build}.JSON(),
		settingsFolder + "/jupyter-lite.json": object{"jupyter-lite-schema-version": 0, "jupyter-config-data": page}.JSON(),
	}
}

func buildLite(ctx context.Context, work string, log io.Writer) error {
	words, err := lite.Command(log)
	if err != nil {
		return err
	}
	_, _ = fmt.Fprintln(log, "Building the site with JupyterLite", liteVersion)
	build := exec.CommandContext(ctx, words[0], append(words[1:], "build")...)
	build.Dir = work
	if report, err := build.CombinedOutput(); err != nil {
		const enough = 2000 // bytes to hold the cause, which follows a list of every step
		return fmt.Errorf("JupyterLite failed: %w\n%s", err, report[max(0, len(report)-enough):])
	}
	return nil
}
