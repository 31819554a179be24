package cli

import (
	"strings"
	"testing"
)

func TestWorkerShowsNoSecret(t *testing.T) {
	for want, arguments := range map[string][]string{
		"--nats URL":         {"--help"},
		"takes no arguments": {"nats://class:s3cret@127.0.0.1"},
		"percent-encoded":    {},
	} {
		t.Setenv("COREBOOK_NATS", "nats://class:s3cret%zz@127.0.0.1")
		var shown strings.Builder
		command := workerCommand()
		command.SetArgs(arguments)
		command.SetOut(&shown)
		command.SetErr(&shown)
		_ = command.ExecuteContext(t.Context()) // it prints its error
		if !strings.Contains(shown.String(), want) || strings.Contains(shown.String(), "s3cret") {
			t.Errorf("%q shows:\n%s", arguments, &shown)
		}
	}
}
