package cluster

import (
	"regexp"
	"testing"

	"github.com/corebook/corebook/internal/fixture"
	"github.com/corebook/corebook/internal/fixture/arenatest"
	"github.com/corebook/corebook/mars/arena"
	"github.com/nats-io/nats-server/v2/server"
	"github.com/nats-io/nats.go/jetstream"
)

// configured applies the text of a server's configuration file.
func configured(t *testing.T, text string) func(*server.Options) {
	return func(o *server.Options) {
		fixture.NoError(t, o.ProcessConfigString(text))
	}
}

// manualPermissions gives a server the login and permissions that the manual shows.
func manualPermissions(t *testing.T) func(*server.Options) {
	manual := fixture.ReadText(t, "../../docs/cluster.md")
	block := regexp.MustCompile(`(?ms)^authorization \{\s+users:.*?permissions:.*?^\}`).FindString(manual)
	if block == "" {
		t.Fatal("the manual shows no permissions")
	}
	return configured(t, "COREBOOK_NATS_PASSWORD: secret\n"+block)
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
	sameAsLocal(t, r.runner(), heavy(t, 2000, 1), arenatest.Stone, arenatest.Clear)
	l := r.link()
	fixture.NoError(t, arenatest.Must(l.queue(t.Context(), 0)).Purge(t.Context())) // as Stop does

	fixture.NoError(t, l.conn.Publish("$JS.API.STREAM.DELETE.OTHER", nil))
	fixture.Await(r, "a refusal to touch another stream", func() bool { return l.broken() != nil })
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
			sameAsLocal(t, r.runner(), heavy(t, 1000, 1), arenatest.Stone, arenatest.Clear)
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
			_, err := arena.Count(t.Context(), arenatest.Programs(t, o, arenatest.Stone, arenatest.Clear), o)
			fixture.WantError(t, err, want)
		})
	}
}
