// Package install makes Corebook known to Jupyter, and starts JupyterLab.
package install

import (
	"bytes"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"runtime"
	"slices"

	"github.com/corebook/corebook/internal/disk"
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
	if err := WriteAll(dir, files); err != nil {
		return "", err
	}
	// An older script is in another folder, and would stay.
	if err := os.RemoveAll(extensionDir(dataDir)); err != nil {
		return "", err
	}
	return dir, WriteAll(extensionDir(dataDir), Highlighter())
}

// kernelSpec keeps what a user has set in the file at path, such as env or flags for the kernel.
func kernelSpec(path, program string) ([]byte, error) {
	var old map[string]any
	if data, err := os.ReadFile(path); err == nil {
		if err := json.Unmarshal(data, &old); err != nil {
			return nil, fmt.Errorf("%s is not valid JSON, so mend or delete it: %w", path, err)
		}
	}
	spec := map[string]any{"display_name": DisplayName, "metadata": map[string]any{"debugger": false}}
	maps.Copy(spec, old)
	if argv, _ := spec["argv"].([]any); !slices.Contains(argv, any(program)) {
		spec["argv"] = []string{program, "kernel", "{connection_file}"}
	}
	spec["language"] = Language
	spec["interrupt_mode"] = "message" // It is the one that also works on Windows.
	spec["kernel_protocol_version"] = "5.4"
	return indented(spec), nil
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

// copyProgram leaves an equal copy alone, which spares every start of lab a large write.
func copyProgram(from, to string) error {
	program, err := os.ReadFile(from)
	if err != nil {
		return err
	}
	old, err := os.ReadFile(to)
	switch {
	case err == nil && bytes.Equal(old, program):
		return nil
	case err == nil && runtime.GOOS == "windows":
		err = replaceRunning(to, program)
	default:
		err = disk.Write(to, program, 0o755)
	}
	if err != nil {
		return fmt.Errorf("cannot install the kernel: %w", err)
	}
	return nil
}

// replaceRunning moves a program aside and writes a new one, as Windows lets a
// program that runs be renamed, but neither replaced nor removed.
func replaceRunning(path string, program []byte) error {
	dir := filepath.Dir(path)
	aside := filepath.Join(dir, rand.Text()+".old")
	if err := os.Rename(path, aside); err != nil {
		return err
	}
	if err := disk.Write(path, program, 0o755); err != nil {
		return errors.Join(err, os.Rename(aside, path))
	}
	retired, _ := fs.Glob(os.DirFS(dir), "*.old")
	for _, name := range retired {
		_ = os.Remove(filepath.Join(dir, name)) // One that still runs goes with the next upgrade.
	}
	return nil
}

// WriteAll writes files into a folder, each by its path with slashes.
func WriteAll(dir string, files map[string][]byte) error {
	for name, data := range files {
		if err := disk.Write(filepath.Join(dir, filepath.FromSlash(name)), data, 0o644); err != nil {
			return err
		}
	}
	return nil
}

func indented(object map[string]any) []byte {
	data, _ := json.MarshalIndent(object, "", "  ") // It holds only what JSON can.
	return append(data, '\n')
}
