package cli

import (
	"github.com/corebook/corebook/mars/cluster"
	"github.com/corebook/corebook/script"
	"github.com/spf13/cobra"
)

// hostFlags are the flags of every command that runs cells.
type hostFlags struct{ cluster *cluster.Settings }

func addHostFlags(cmd *cobra.Command) hostFlags { return hostFlags{clusterSettings(cmd)} }

// newHost returns an interpreter that plays on the cluster if one was named, and
// the function to call when done with it.
func (f hostFlags) newHost(options script.Options) (host *script.Host, done func()) {
	collectLessOften()
	if f.cluster.URL == "" {
		return script.New(options), func() {}
	}
	runner := cluster.NewRunner(*f.cluster)
	options.Runner = runner
	return script.New(options), runner.Close
}
