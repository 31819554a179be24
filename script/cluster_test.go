package script

import (
	"context"
	"strings"
	"testing"

	"github.com/corebook/corebook/internal/fixture/arenatest"
	"github.com/corebook/corebook/internal/fixture/natstest"
	"github.com/corebook/corebook/mars/cluster"
)

// clusterHost returns a Host that sends its rounds to a worker, through a real server with a login.
func clusterHost(t *testing.T) *Host {
	options := natstest.Options(t)
	options.Username, options.Password = "class", "secret"
	nats := natstest.Start(t, options)
	settings := cluster.Settings{URL: "nats://class:secret@" + nats.Addr().String()}
	ctx, stop := context.WithCancel(context.Background())
	served := make(chan error)
	go func() { served <- cluster.Serve(ctx, settings, cluster.WorkerOptions{Name: "desk", Cores: 1}) }()
	runner := cluster.NewRunner(settings)
	t.Cleanup(func() {
		runner.Close()
		stop()
		if err := <-served; err != nil {
			t.Error(err)
		}
	})
	h := New(Options{Dir: t.TempDir(), Runner: runner})
	waitWhile(t, h, "!cluster().workers.length")
	return h
}

// waitWhile waits for up to ten seconds while some JavaScript is true.
func waitWhile(t *testing.T, h *Host, condition string) {
	run(t, h, "for (let i = 0; i < 200 && "+condition+"; i++) await new Promise(done => setTimeout(done, 50))")
}

func TestAClusterGivesTheLocalResult(t *testing.T) {
	h := clusterHost(t)
	const play = `match(classics.dwarf, classics.gnom, {rounds: 500}).outcomes.map(o => [o.at, o.winner, o.cycles]).join()`
	if got, want := run(t, h, play), run(t, newHost(t), play); got != want {
		t.Errorf("the cluster gave\n%.300s\nand this machine\n%.300s", got, want)
	}
	waitWhile(t, h, "cluster().workers[0].rounds < 500")
	if got := run(t, h, `cluster().workers.map(w => [w.name, w.cores, w.rounds]).join()`); got != "'desk,1,500'" {
		t.Errorf("the workers are %s", got)
	}
	shown := run(t, h, "cluster()") + run(t, h, "JSON.stringify(cluster())")
	if strings.Contains(shown, "secret") || !strings.Contains(shown, "1 worker with 1 core at 127.0.0.1:") {
		t.Errorf("cluster() shows\n%s", shown)
	}
}

func TestAClustersRoundsGoIntoACheckpoint(t *testing.T) {
	const play = `[tournament, (field, o) => benchmark(field[0], field, o)].map(experiment => JSON.stringify(experiment(
		[classics.dwarf, classics.gnom, "LDP #0, #0\nJMN 0, -1\nMOV 2, <-3\nJMP -1"],
		{rules: {cycles: 40000}, rounds: 150, seed: 1, checkpoint: "night"}))).join()`
	h := clusterHost(t)
	got, want := run(t, h, play), run(t, newHost(t), play)
	counter := &arenatest.Counter{}
	again := run(t, New(Options{Dir: h.path("."), Runner: counter}), play)
	if got != want || again != want || counter.Rounds > 0 {
		t.Errorf("the cluster gave\n%s\nits file, with %d more rounds,\n%s\nand this machine\n%s", got, counter.Rounds, again, want)
	}
	waitWhile(t, h, "!cluster().workers[0].rounds")
	if run(t, h, `cluster().workers[0].rounds`) == "0" {
		t.Error("the worker played nothing")
	}
}

func TestAClusterTunesAsThisMachineDoes(t *testing.T) {
	const tune = `const learner = "LDP #0, #0\nJMN 0, -1\nMOV 2, <-3\nJMP -1"
		const found = optimize(classics.dwarf, {step: [1, 12]}, [classics.imp, learner], {rules: "nano", rounds: 10, seed: 1})
		JSON.stringify([found.rows, found.comparison.interval])`
	if got, want := run(t, clusterHost(t), tune), run(t, newHost(t), tune); got != want || !strings.Contains(got, "step") {
		t.Errorf("the cluster gave\n%s\nand this machine\n%s", got, want)
	}
}
