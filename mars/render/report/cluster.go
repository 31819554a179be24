package report

import (
	"fmt"

	"github.com/corebook/corebook/display"
	"github.com/corebook/corebook/internal/text"
	"github.com/corebook/corebook/mars/arena"
)

// A Cluster is the workers of a server. The zero Cluster is none at all.
type Cluster struct {
	Server  string
	Workers []arena.Worker
}

// Data has a row for each worker.
func (c *Cluster) Data() display.Table {
	return tabulate(c.Workers, "name,cores,busy,jobs,rounds,roundsPerSecond", func(w arena.Worker) []display.Cell {
		return []display.Cell{
			display.Text(w.Name), display.Int(w.Cores), display.Int(w.Busy), display.Int(w.Jobs),
			display.Int(w.Rounds), display.Float(w.RoundsPerSecond, 0),
		}
	})
}

// Bundle shows the workers, or how to get some.
func (c *Cluster) Bundle() display.Bundle {
	switch {
	case c.Server == "":
		return display.Paragraph("No cluster: rounds are played on this machine. To use one, set COREBOOK_NATS or pass --nats.")
	case len(c.Workers) == 0:
		return display.Paragraph(fmt.Sprintf("No worker answers at %s. Start one with corebook worker --nats URL.", c.Server))
	}
	cores := 0
	for _, worker := range c.Workers {
		cores += worker.Cores
	}
	table := c.Data()
	table.Columns = []string{"Worker", "Cores", "Busy", "Jobs", "Rounds", "Rounds a second"}
	title := fmt.Sprintf("%s with %s at %s", text.Plural(len(c.Workers), "worker"), text.Plural(cores, "core"), c.Server)
	return display.Stack(display.Heading(title), table.Bundle())
}
