package cluster

import (
	"crypto/ed25519"
	"crypto/rand"
	"crypto/x509"
	"encoding/pem"
	"errors"
	"fmt"
	"net"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/corebook/corebook/internal/fixture"
	"github.com/corebook/corebook/internal/fixture/arenatest"
	"github.com/nats-io/nats-server/v2/server"
	"github.com/nats-io/nats.go"
	"github.com/nats-io/nkeys"
)

func saved(t *testing.T, content []byte) string {
	file := filepath.Join(t.TempDir(), "file")
	fixture.WriteFile(t, file, content)
	return file
}

// selfSigned returns the files of a certificate for loopback that is its own authority.
func selfSigned(t *testing.T) (cert, key string) {
	private := ed25519.NewKeyFromSeed(make([]byte, ed25519.SeedSize))
	template := &x509.Certificate{
		NotAfter: time.Now().Add(time.Hour), IsCA: true, BasicConstraintsValid: true,
		IPAddresses: []net.IP{net.IPv4(127, 0, 0, 1)},
	}
	der := arenatest.Must(x509.CreateCertificate(rand.Reader, template, template, private.Public(), private))
	privateDER := arenatest.Must(x509.MarshalPKCS8PrivateKey(private))
	return saved(t, pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: der})),
		saved(t, pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: privateDER}))
}

func TestCredentialsAndTLS(t *testing.T) {
	t.Parallel()
	cert, key := selfSigned(t)
	user := arenatest.Must(nkeys.CreateUser())
	password := func(o *server.Options) { o.Username, o.Password = "class", "s3cret/+" }
	for name, c := range map[string]struct {
		server func(*server.Options)
		client func(*Settings)
	}{
		"password": {password, func(s *Settings) { s.User, s.Password = "class", "s3cret/+" }},
		"URL":      {password, func(s *Settings) { s.URL = strings.Replace(s.URL, "//", "//class:s3cret%2F+@", 1) }},
		"token":    {func(o *server.Options) { o.Authorization = "s3cret" }, func(s *Settings) { s.Token = "s3cret" }},
		"NKey": {
			func(o *server.Options) { o.Nkeys = []*server.NkeyUser{{Nkey: arenatest.Must(user.PublicKey())}} },
			func(s *Settings) { s.NKey = saved(t, arenatest.Must(user.Seed())) },
		},
		"TLS": {
			func(o *server.Options) {
				files := &server.TLSConfigOpts{CertFile: cert, KeyFile: key, CaFile: cert, Verify: true}
				o.TLSConfig = arenatest.Must(server.GenTLSConfig(files))
				o.TLSTimeout = 10
			},
			func(s *Settings) { s.CA, s.Cert, s.Key = cert, cert, key },
		},
	} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t, c.server)
			if _, err := r.runner().Workers(t.Context()); err == nil {
				t.Error("got in with nothing")
			}
			c.client(&r.settings)
			r.worker("a")
			sameAsLocal(t, r.runner(), heavy(t, 1000, 1), arenatest.Stone, arenatest.Clear)
		})
	}
}

func TestErrorsHoldNoSecret(t *testing.T) {
	t.Parallel()
	r := newRig(t, func(o *server.Options) { o.Username, o.Password = "class", "right" })
	for _, login := range []string{
		"class:s3cret", "s3cret", "class:s3cret/x", "s3cret/x", "class:s3cret%zz",
		"s3cret,x", "class:1#s3cret", "class:s3cret x",
	} {
		settings := Settings{URL: fmt.Sprintf("nats://%s@%s", login, r.server.Addr())}
		_, client := NewRunner(settings).Workers(t.Context())
		worker := Serve(t.Context(), settings, WorkerOptions{})
		shown := fmt.Sprint(client, worker, settings)
		if client == nil || worker == nil || strings.Contains(shown, "s3cret") {
			t.Errorf("%s: %s", login, shown)
		}
	}
}

func TestARefusedPermissionIsNoHang(t *testing.T) {
	t.Parallel()
	noReplies := &server.SubjectPermission{Deny: []string{repliesPrefix + ">"}}
	r := newRig(t, func(o *server.Options) {
		o.Users = []*server.User{
			{Username: "free", Password: "x"},
			{Username: "deaf", Password: "x", Permissions: &server.Permissions{Subscribe: noReplies}},
			{Username: "mute", Password: "x", Permissions: &server.Permissions{Publish: noReplies}},
		}
	})
	as := func(user string) Settings {
		r.settings.User, r.settings.Password = user, "x"
		return r.settings
	}
	as("free")
	endless(t.Context(), t, r.runner())
	if err := Serve(t.Context(), as("mute"), WorkerOptions{Cores: 1}); !errors.Is(err, nats.ErrPermissionViolation) {
		t.Errorf("a worker that may not reply: %v", err)
	}
	as("deaf")
	if err := endless(t.Context(), t, r.runner())(); !errors.Is(err, nats.ErrPermissionViolation) {
		t.Errorf("a client that may not listen: %v", err)
	}
}
