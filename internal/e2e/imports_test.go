package e2e

import (
	"os/exec"
	"strings"
	"testing"
)

func TestImportsPointOneWay(t *testing.T) {
	const own = "github.com/corebook/corebook/"
	for pattern, forbidden := range map[string][]string{
		"cmd/pmars":              {own + "display", "goja", "nats", "cobra"},
		"cmd/web":                {"nats", "zmq", "net/http"},
		"redcode":                {own + "mars", own + "display"},
		"display/...":            {own + "redcode", own + "kernel", "goja"},
		"mars/arena/...":         {own + "display", "goja", "nats", "zmq"},
		"mars/evolve":            {own + "display"},
		"mars/cluster":           {own + "display"},
		"mars/replay":            {own + "display"},
		"mars/render/...":        {own + "kernel", "goja", "nats"},
		"kernel/...":             {own + "redcode", own + "script"},
		"script":                 {own + "kernel", "nats", "zmq"},
		"script/internal/js/...": {own + "redcode"},
	} {
		list := exec.Command("go", "list", "-deps", own+pattern)
		if pattern == "cmd/web" {
			list.Env = append(list.Environ(), "GOOS=js", "GOARCH=wasm")
		}
		dependencies, err := list.Output()
		if err != nil || len(dependencies) == 0 {
			t.Fatalf("%s: %v", pattern, err)
		}
		for _, name := range forbidden {
			if strings.Contains(string(dependencies), name) {
				t.Errorf("%s depends on %s", pattern, name)
			}
		}
	}
}
