package cli

import (
	"context"
	"io"
	"strings"
	"testing"

	"github.com/corebook/corebook/internal/fixture/natstest"
)

func TestRunPlaysOnTheCluster(t *testing.T) {
	nats := natstest.Start(t, natstest.Options(t))
	run := func(args ...string) (string, int) {
		var out strings.Builder
		script := strings.NewReader(`console.log(match(classics.gnom, classics.gnom, {rounds: "all"}).ties)`)
		code := Main(append([]string{"corebook", "run", "-"}, args...), script, &out, &out)
		return out.String(), code
	}
	if out, code := run("--nats", nats.ClientURL()); code != 1 || !strings.Contains(out, "worker") {
		t.Fatalf("with no worker: exit code %d, %s", code, out)
	}

	t.Setenv("COREBOOK_NATS", nats.ClientURL())
	ctx, stop := context.WithCancel(t.Context())
	worker, ended := workerCommand(), make(chan error)
	worker.SetArgs([]string{})
	worker.SetErr(io.Discard)
	go func() { ended <- worker.ExecuteContext(ctx) }()
	if out, code := run(); code != 0 || out != "4798\n" {
		t.Errorf("with a worker: exit code %d, %s", code, out)
	}
	stop()
	if err := <-ended; err != nil {
		t.Error(err)
	}
}
