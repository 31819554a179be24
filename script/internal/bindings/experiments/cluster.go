package experiments

import (
	"io"

	"github.com/corebook/corebook/display"
	"github.com/corebook/corebook/mars/arena"
	"github.com/corebook/corebook/mars/render/report"
	"github.com/corebook/corebook/script/internal/bindings/api"
)

func (e *experiments) clusterSection() api.Section {
	return api.Section{
		Title: "Clusters",
		Functions: []api.Function{{
			Name:    "cluster",
			Doc:     "Shows the workers that play this notebook's rounds, and their speed. There are none unless `COREBOOK_NATS` or `--nats` names a server.",
			Example: `cluster()`,
			Run: api.Returns(func(c *api.Call) (*report.Cluster, error) {
				runner, ok := e.runner.(arena.Cluster)
				if !ok {
					return &report.Cluster{}, nil
				}
				workers, err := runner.Workers(c.Context)
				return &report.Cluster{Server: runner.String(), Workers: workers}, err
			}),
		}},
		Classes: []api.AnyClass{api.Class[*report.Cluster]{
			Name: "Cluster", Doc: "The result of `cluster`.",
			Fields: []api.Member{
				api.Field("server", "Its address without credentials, or `\"\"` if there is no cluster.",
					func(c *report.Cluster) string { return c.Server }),
				api.Field("workers", "Those that answered. `busy` counts cores that have a job now.",
					func(c *report.Cluster) []arena.Worker { return c.Workers }),
			},
			Show: func(c *report.Cluster, _ *api.Call) (display.Bundle, error) { return c.Bundle(), nil },
			Save: map[string]func(*report.Cluster, *api.Call, io.Writer) error{
				".csv": api.Writing(func(c *report.Cluster) []byte { return c.Data().CSV() }),
			},
		}},
	}
}
