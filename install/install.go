// Package install makes Corebook known to Jupyter, and starts JupyterLab.
package install

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"runtime"
	"slices"
)

// How notebooks name the kernel.
const (
	KernelName  = "corebook"
	DisplayName = "Corebook"
	Language    = "javascript"
)

// Install puts the kernelspec and the JupyterLab extension into one of Jupyter's
// data folders, and returns the kernelspec's folder. That gets its own copy of
// the program, whose present place may be temporary, as under "go run", or
// closed to the other users of a JupyterHub.
func Install(dataDir, program string) (string, error) {
	dataDir, err := filepath.Abs(dataDir)
	if err != nil {
		return "", err
	}
	dir := kernelDir(dataDir)
	copied := filepath.Join(dir, "corebook")
	if runtime.GOOS == "windows" {
		copied += ".exe"
	}
	if err := copyProgram(program, copied); err != nil {
		return "", err
	}
	files := Logos()
	files["kernel.json"], err = kernelSpec(filepath.Join(dir, "kernel.json"), copied)
	if err != nil {
		return "", err
	}
	if err := files.Write(dir); err != nil {
		return "", err
	}
	// An older script is in another folder, and would stay.
	if err := os.RemoveAll(extensionDir(dataDir)); err != nil {
		return "", err
	}
	return dir, Highlighter().Write(extensionDir(dataDir))
}

// kernelSpec keeps what a user has set in the file at path, such as env or flags for the kernel.
func kernelSpec(path, program string) ([]byte, error) {
	var old Object
	if data, err := os.ReadFile(path); err == nil {
		if err := json.Unmarshal(data, &old); err != nil {
			return nil, fmt.Errorf("%s is not valid JSON, so mend or delete it: %w", path, err)
		}
	}
	spec := Object{"display_name": DisplayName, "metadata": Object{"debugger": false}}
	maps.Copy(spec, old)
	if argv, _ := spec["argv"].([]any); !slices.Contains(argv, any(program)) {
		spec["argv"] = []string{program, "kernel", "{connection_file}"}
	}
	spec["language"] = Language
	spec["interrupt_mode"] = "message" // It is the one that also works on Windows.
	spec["kernel_protocol_version"] = "5.4"
	return spec.JSON(), nil
}

// Uninstall removes what Install wrote, and reports whether there was any.
func Uninstall(dataDir string) (found bool, err error) {
	for _, dir := range []string{kernelDir(dataDir), extensionDir(dataDir)} {
		if _, err := os.Lstat(dir); errors.Is(err, fs.ErrNotExist) {
			continue
		}
		found = true
		if err := os.RemoveAll(dir); err != nil {
			return found, err
		}
	}
	return found, nil
}

func kernelDir(dataDir string) string { return filepath.Join(dataDir, "kernels", KernelName) }

func extensionDir(dataDir string) string {
	return filepath.Join(dataDir, "labextensions", extensionName)
}
