package script

import (
	"io"

	"github.com/corebook/corebook/display"
	"github.com/corebook/corebook/mars/cluster"
	"github.com/corebook/corebook/mars/render/report"
	"github.com/corebook/corebook/script/internal/bindings/api"
)

func (e *experiments) clusterAPI() api.Section {
	return api.Section{
		Title: "Clusters",
		Functions: []api.Function{{
			Name:    "cluster",
			Doc:     "Shows the workers that play this notebook's rounds, and their speed. There are none unless `COREBOOK_NATS` or `--nats` names a server.",
			Example: `cluster()`,
			Run: api.Returns(func(c *api.Call) (*report.Cluster, error) {
				runner, ok := e.runner.(*cluster.Runner)
				if !ok {
					return &report.Cluster{}, nil
				}
				workers, err := runner.Status(c.Context)
				return report.NewCluster(runner.String(), workers), err
			}),
		}},
		Classes: []api.AnyClass{api.Class[*report.Cluster]{
			Name: "Cluster", Doc: "The result of `cluster`.",
			Fields: []api.Member{
				api.Field("server", "Its address without credentials, or `\"\"` if there is no cluster.", func(c *report.Cluster) string { return c.Server }),
				api.Field("workers", "Those that answered. `busy` counts cores that have a job now.", func(c *report.Cluster) []report.Worker { return c.Workers }),
			},
			Show: func(c *report.Cluster, _ *api.Call) (display.Bundle, error) { return c.Bundle(), nil },
			Save: map[string]func(*report.Cluster, *api.Call, io.Writer) error{
				".csv": writing(func(c *report.Cluster) []byte { return c.Data().CSV() }),
			},
		}},
	}
}
