package install

import (
	"bytes"
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"

	"github.com/corebook/corebook/internal/disk"
)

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
