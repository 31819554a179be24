package report_test

import (
	"fmt"

	"github.com/corebook/corebook/mars/arena"
	"github.com/corebook/corebook/mars/render/report"
)

func ExampleCluster() {
	fmt.Println((&report.Cluster{Server: "nats://hub:4222", Workers: []arena.Worker{
		{Name: "desk-1", Cores: 8, Busy: 8, Jobs: 12, Rounds: 48000, RoundsPerSecond: 20480.4},
		{Name: "desk-2", Cores: 4},
	}}).Bundle().Text)
	// Output:
	// 2 workers with 12 cores at nats://hub:4222
	//
	// Worker  Cores  Busy  Jobs  Rounds  Rounds a second
	// ──────  ─────  ────  ────  ──────  ───────────────
	// desk-1      8     8    12  48,000           20,480
	// desk-2      4     0     0       0                0
}
