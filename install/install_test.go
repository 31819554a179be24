package install

import (
	"bytes"
	"encoding/json"
	"fmt"
	"image/png"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/corebook/corebook/internal/fixture"
)

func TestMain(m *testing.M) {
	if os.Getenv("COREBOOK_TEST_WAIT") != "" { // This copy of the tests stands in for a running kernel.
		_, _ = io.Copy(io.Discard, os.Stdin)
		return
	}
	m.Run()
}

func read(t *testing.T, path ...string) []byte {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(path...))
	fixture.NoError(t, err)
	return data
}

func ExampleDataDir() {
	dir, _ := DataDir("/usr/local")
	fmt.Println(filepath.ToSlash(dir))
	// Output: /usr/local/share/jupyter
}

func TestUserDataDir(t *testing.T) {
	for _, c := range []struct{ system, env, want string }{
		{"linux", "", "H/.local/share/jupyter"},
		{"linux", "XDG_DATA_HOME=X", "X/jupyter"},
		{"darwin", "XDG_DATA_HOME=X", "H/Library/Jupyter"},
		{"darwin", "JUPYTER_PLATFORM_DIRS=1", "H/Library/Application Support/Jupyter"},
		{"darwin", "JUPYTER_PLATFORM_DIRS=Off", "H/Library/Jupyter"},
		{"windows", "APPDATA=A", "A/jupyter"},
		{"windows", "", "H/.jupyter/data"},
		{"windows", "JUPYTER_PLATFORM_DIRS=1", "H/AppData/Local/Jupyter"},
	} {
		lookup := func(name string) (string, bool) {
			if value, ok := strings.CutPrefix(c.env, name+"="); ok {
				return value, true
			}
			return "", false
		}
		if got := filepath.ToSlash(userDataDir(c.system, "H", lookup)); got != c.want {
			t.Errorf("%s with %q: got %s, want %s", c.system, c.env, got, c.want)
		}
	}
}

func TestInstallOutlivesTheProgram(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, content := range []string{"old", "new"} {
		fixture.NoError(t, os.WriteFile("temporary", []byte(content), 0o700))
		dir, err := Install("my data", "temporary")
		fixture.NoError(t, err)
		fixture.NoError(t, os.Remove("temporary"))
		var spec struct{ Argv []string }
		fixture.NoError(t, json.Unmarshal(read(t, dir, "kernel.json"), &spec))
		if !filepath.IsAbs(spec.Argv[0]) || string(read(t, spec.Argv[0])) != content {
			t.Errorf("the kernelspec starts %q", spec.Argv)
		}
		if logo, err := png.DecodeConfig(bytes.NewReader(read(t, dir, "logo-64x64.png"))); err != nil || logo.Width != 64 {
			t.Errorf("the logo is %v, %v", logo, err)
		}
	}
	other := filepath.Join("my data", "kernels", "python3")
	fixture.NoError(t, os.Mkdir(other, 0o777))
	for _, want := range []bool{true, false} {
		if found, err := Uninstall("my data"); found != want || err != nil {
			t.Errorf("got %v, %v; want %v", found, err, want)
		}
	}
	if left, _ := filepath.Glob("my data/*/*"); len(left) != 1 || left[0] != other {
		t.Errorf("left %q", left)
	}
}

func TestAProgramIsReplacedWhileItRuns(t *testing.T) {
	self, err := os.Executable()
	fixture.NoError(t, err)
	path := filepath.Join(t.TempDir(), "kernel.exe")
	fixture.NoError(t, copyProgram(self, path))
	running := exec.Command(path)
	running.Env = append(os.Environ(), "COREBOOK_TEST_WAIT=1")
	input, err := running.StdinPipe()
	fixture.NoError(t, err)
	fixture.NoError(t, running.Start())

	fixture.NoError(t, replaceRunning(path, []byte("second")))
	fixture.NoError(t, input.Close())
	fixture.NoError(t, running.Wait())
	fixture.NoError(t, replaceRunning(path, []byte("third")))
	if left, _ := os.ReadDir(filepath.Dir(path)); len(left) != 1 || string(read(t, path)) != "third" {
		t.Errorf("left %v", left)
	}
}

func TestCourseKeepsEdits(t *testing.T) {
	dir, lesson := t.TempDir(), &fstest.MapFile{Data: []byte("fresh")}
	course := fstest.MapFS{"00/answers.ipynb": lesson, "02.ipynb": lesson, "01.ipynb": lesson}
	fixture.WriteFile(t, filepath.Join(dir, "01.ipynb"), "mine")
	fixture.NoError(t, Course(course, dir))
	got := fmt.Sprintf("%s %s %s", read(t, dir, "01.ipynb"), read(t, dir, "02.ipynb"), read(t, dir, "00/answers.ipynb"))
	if got != "mine fresh fresh" {
		t.Error(got)
	}
}

func TestInstallingAgainKeepsTheUsersSettings(t *testing.T) {
	data, program := t.TempDir(), filepath.Join(t.TempDir(), "corebook")
	install := func(file, content string) (string, error) {
		fixture.NoError(t, os.WriteFile(file, []byte(content), 0o700))
		return Install(data, program)
	}
	dir, _ := install(program, "a program")
	path := filepath.Join(dir, "kernel.json")
	first, _ := os.ReadFile(path)
	edited := strings.NewReplacer(`"argv"`, `"env": {"A": "1"}, "argv"`, `"kernel",`, `"kernel", "--flag",`).
		Replace(string(first))
	_, err := install(path, edited)
	second, _ := os.ReadFile(path)
	if err != nil || !strings.Contains(string(second), `"A": "1"`) || !strings.Contains(string(second), "--flag") {
		t.Errorf("got %s, %v", second, err)
	}
	_, err = install(path, edited+",")
	if third, _ := os.ReadFile(path); err == nil || string(third) != edited+"," {
		t.Errorf("a broken file became %s, with %v", third, err)
	}
}
