package cluster

import (
	"reflect"
	"testing"
	"time"

	"github.com/corebook/corebook/internal/fixture/arenatest"
	"github.com/corebook/corebook/mars/arena"
	"github.com/corebook/corebook/mars/arena/contest"
)

// BenchmarkRoundRobin plays 100 archive warriors on two cores, and then on two
// one-core workers. An efficiency of 1 is no loss.
func BenchmarkRoundRobin(b *testing.B) {
	o := arenatest.Options(b, "94nop", 100, 1)
	programs := arenatest.Archive(b, o, "94nop")[:100]
	r := newRig(b)
	r.settings.tick = defaultTick
	r.worker("a")
	r.worker("b")
	var (
		took    [2]time.Duration
		results [2]*contest.Tournament
	)
	for b.Loop() {
		for i, runner := range []arena.Runner{arena.Local{Cores: 2}, r.runner()} {
			o.Runner = runner
			began := time.Now()
			results[i] = arenatest.Must(contest.RoundRobin(b.Context(), programs, o))
			took[i] += time.Since(began)
		}
		if !reflect.DeepEqual(results[0], results[1]) {
			b.Fatal("the results differ")
		}
	}
	jobs, traffic := float64(r.status("a").Jobs+r.status("b").Jobs), arenatest.Must(r.server.Varz(nil)).InBytes
	b.ReportMetric(took[0].Seconds()/took[1].Seconds(), "efficiency")
	b.ReportMetric(2*took[1].Seconds()/jobs, "s/job")
	b.ReportMetric(float64(traffic)/jobs, "B/job")
}

// BenchmarkJob times jobs whose rounds end at once, so that what is left is the
// work of client, server and worker together. Run it with -cpu 1.
func BenchmarkJob(b *testing.B) {
	const jobs = 1000
	r := newRig(b)
	r.settings.tick = defaultTick
	r.worker("a")
	o := arenatest.Options(b, "nano", jobs, 1)
	o.Config.Cycles, o.Runner = heaviestJob, r.runner() // one round fills a job
	programs := arenatest.Programs(b, o, arenatest.Suicide, arenatest.Duck)
	for b.Loop() {
		arenatest.Must(arena.Count(b.Context(), programs, o))
	}
	b.ReportMetric(float64(b.Elapsed().Microseconds())/float64(b.N*jobs), "µs/job")
}
