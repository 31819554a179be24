package cluster

import (
	"os"
	"regexp"
	"testing"

	"github.com/corebook/corebook/internal/fixture/arenatest"
	"github.com/corebook/corebook/mars/arena"
	"github.com/nats-io/nats-server/v2/server"
	"github.com/nats-io/nats.go/jetstream"
)

// configured applies the text of a server's configuration file.
func configured(t *testing.T, text string) func(*server.Options) {
	return func(o *server.Options) {
		if err := o.ProcessConfigString(text); err != nil {
			t.Fatal(err)
		}
	}
}

// manualPermissions gives a server the login and permissions that the manual shows.
func manualPermissions(t *testing.T) func(*server.Options) {
	manual := arenatest.Must(os.ReadFile("../../docs/cluster.md"))
	block := regexp.MustCompile(`(?ms)^authorization \{\s+users:.*?permissions:.*?^\}`).Find(manual)
	if block == nil {
		t.Fatal("the manual shows no permissions")
	}
	return configured(t, "COREBOOK_NATS_PASSWORD: secret\n"+string(block))
}

func asManualUser(s Settings) Settings {
	s.User, s.Password = "corebook", "secret"
	return s
}

func TestTheManualsPermissionsAreEnough(t *testing.T) {
	t.Parallel()
	r := newRig(t, manualPermissions(t))
	r.settings = asManualUser(r.settings)
	r.worker("a")
	sameAsLocal(t, r.runner(), heavy(t, 2000, 1), arenatest.Leaper, arenatest.Clear)
	l := r.link()
	arenatest.Must(0, arenatest.Must(l.queue(t.Context(), 0)).Purge(t.Context())) // as Stop does

	arenatest.Must(0, l.conn.Publish("$JS.API.STREAM.DELETE.OTHER", nil))
	r.await("a refusal to touch another stream", func() bool { return l.broken() != nil })
}

// newAccountRig returns a rig whose user is in an account with the given JetStream settings.
func newAccountRig(t *testing.T, jetStream string) *rig {
	r := newRig(t, configured(t, "accounts { class { users: [{user: u, password: p}], jetstream: "+jetStream+" } }"))
	r.settings.User, r.settings.Password = "u", "p"
	return r
}

func TestAccountsWithLimitsWork(t *testing.T) {
	t.Parallel()
	for _, limits := range []string{
		"{max_bytes_required: true}",
		"{max_mem: 0}",
		"{max_mem: 0, max_file: 5M, max_bytes_required: true}",
		"{max_file: 0, max_bytes_required: true, memory_max_stream_bytes: 1M}",
		"{max_streams: 1, max_consumers: 1, max_ack_pending: 1}",
	} {
		t.Run(limits, func(t *testing.T) {
			r := newAccountRig(t, limits)
			r.worker("a")
			sameAsLocal(t, r.runner(), heavy(t, 1000, 1), arenatest.Leaper, arenatest.Clear)
		})
	}
}

func TestAccountsWithNoRoomAreTold(t *testing.T) {
	t.Parallel()
	const advice = "allow the account one stream"
	for limits, want := range map[string]string{
		"disabled":                  "may not use JetStream",
		"{max_mem: 0, max_file: 0}": advice,
		"{max_mem: 100}":            advice, // the queue can be made, but holds no job
		"{max_streams: 1}":          advice,
	} {
		t.Run(limits, func(t *testing.T) {
			r := newAccountRig(t, limits)
			if limits == "{max_streams: 1}" {
				arenatest.Must(r.link().js.CreateStream(t.Context(), jetstream.StreamConfig{Name: "OTHER"}))
			}
			o := heavy(t, 1000, 1)
			o.Runner = r.runner()
			_, err := arena.Count(t.Context(), arenatest.Programs(t, o, arenatest.Leaper, arenatest.Clear), o)
			arenatest.WantError(t, err, want)
		})
	}
}
