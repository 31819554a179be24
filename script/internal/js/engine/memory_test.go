package engine

import (
	"os"
	"os/exec"
	"strings"
	"testing"
	"time"
)

// Each cell runs in a copy of the test process, which is to end.
func TestACellThatCannotBeStoppedEndsTheProcess(t *testing.T) {
	const variable = "COREBOOK_TEST_CELL"
	if code := os.Getenv(variable); code != "" {
		e := New()
		_ = e.Do(t.Context(), func() error {
			_, err := e.RunCell(code)
			return err
		})
		time.Sleep(20 * time.Second) // as a kernel lives on after Do has given up
		return
	}
	for _, test := range []struct{ limit, code, want string }{
		{"64MiB", `2n ** (10n ** 11n)`, "the limit is 32 MB"},
		{"64MiB", `let a = "a", b = "b"; while (a.length < 1e9) { a += b; b += a }; a < b`, "the limit is 32 MB"},
		{"64MiB", `JSON.stringify(Array(1e4).fill("x".repeat(1e5)))`, "the limit is 32 MB"},
		{"off", `const ring = []; ring[0] = ring; ring.flat(Infinity)`, "recurses without end"},
	} {
		child := exec.CommandContext(t.Context(), os.Args[0], "-test.run="+t.Name())
		child.Env = append(os.Environ(), variable+"="+test.code, "GOMEMLIMIT="+test.limit)
		output, err := child.CombinedOutput()
		if err == nil || !strings.Contains(string(output), test.want) {
			t.Errorf("%s: got %v, %.300s", test.code, err, output)
		}
	}
}
