package cli

import (
	"os"

	"github.com/corebook/corebook/mars/cluster"
	"github.com/corebook/corebook/script"
	"github.com/spf13/cobra"
)

// newHost returns an interpreter that plays on the cluster if one was named, and
// the function to call when done with it.
func newHost(nats *cluster.Settings, options script.Options) (host *script.Host, done func()) {
	collectLessOften()
	if nats.URL == "" {
		return script.New(options), func() {}
	}
	runner := cluster.NewRunner(*nats)
	options.Runner = runner
	return script.New(options), runner.Close
}

// clusterSettings gives a command the flags for reaching a cluster, which
// override the environment. Secrets have no flags, as other users can read those.
func clusterSettings(command *cobra.Command) *cluster.Settings {
	s := &cluster.Settings{
		User:     os.Getenv("COREBOOK_NATS_USER"),
		Password: os.Getenv("COREBOOK_NATS_PASSWORD"),
		Token:    os.Getenv("COREBOOK_NATS_TOKEN"),
	}
	for _, flag := range []struct {
		value                 *string
		name, variable, usage string
	}{
		{&s.URL, "nats", "COREBOOK_NATS", "the `URL` of a cluster's NATS server"},
		{&s.Credentials, "nats-creds", "COREBOOK_NATS_CREDS", "a NATS credentials `file`"},
		{&s.NKey, "nats-nkey", "COREBOOK_NATS_NKEY", "a `file` with an NKey seed"},
		{&s.CA, "nats-ca", "COREBOOK_NATS_CA", "a `file` with the authority of the server's TLS certificate"},
		{&s.Cert, "nats-cert", "COREBOOK_NATS_CERT", "a `file` with a TLS client certificate"},
		{&s.Key, "nats-key", "COREBOOK_NATS_KEY", "a `file` with that certificate's key"},
	} {
		command.Flags().StringVar(flag.value, flag.name, "", flag.usage+" (or "+flag.variable+")")
		*flag.value = os.Getenv(flag.variable) // not the flag's default, which --help would print
	}
	return s
}
