package e2e

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"sync"
	"testing"
)

type object = map[string]any

// scratch holds the program and its kernelspec, for all tests.
var scratch = sync.OnceValues(func() (string, error) { return os.MkdirTemp("", "corebook e2e ") })

func TestMain(m *testing.M) {
	m.Run()
	if dir, err := scratch(); err == nil {
		_ = os.RemoveAll(dir)
	}
}

// build makes the program once, and installs it under the prefix it returns.
var build = sync.OnceValues(func() (string, error) {
	dir, err := scratch()
	if err != nil {
		return "", err
	}
	for _, cmd := range []*exec.Cmd{
		exec.Command("go", "build", "-o", programIn(dir), "github.com/corebook/corebook"),
		exec.Command(programIn(dir), "install", "--prefix", dir),
	} {
		if out, err := cmd.CombinedOutput(); err != nil {
			return "", fmt.Errorf("%s: %w\n%s", cmd, err, out)
		}
	}
	return dir, nil
})

func programIn(dir string) string {
	if runtime.GOOS == "windows" {
		return filepath.Join(dir, "corebook.exe")
	}
	return filepath.Join(dir, "corebook")
}

// tool returns the path of the first of these programs that is on PATH.
func tool(t testing.TB, names ...string) string {
	t.Helper()
	for _, name := range names {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	missing(t, names[0])
	return ""
}

func missing(t testing.TB, what string) {
	t.Helper()
	if os.Getenv("COREBOOK_REQUIRE_TOOLS") != "" {
		t.Fatalf("%s is required but not found", what)
	}
	t.Skipf("%s is not found", what)
}
