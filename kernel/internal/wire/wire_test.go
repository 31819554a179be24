package wire

import (
	"encoding/binary"
	"encoding/hex"
	"errors"
	"testing"

	"github.com/corebook/corebook/internal/fixture"
)

func session(t *testing.T, key string) *Session {
	t.Helper()
	s, err := NewSession("hmac-sha256", key)
	fixture.NoError(t, err)
	return s
}

func signed(s *Session, parts ...string) [][]byte {
	var frames [][]byte
	for _, part := range parts {
		frames = append(frames, []byte(part))
	}
	return append([][]byte{[]byte(delimiter), s.sign(frames)}, frames...)
}

func TestSignature(t *testing.T) {
	// The second case of RFC 4231, spread over the four parts.
	got := signed(session(t, "Jefe"), "what do ", "ya want ", "for ", "nothing?")[1]
	if want := "5bdcc146bf60754e6a042426089575c75a003f089d2739839dec58b964ec3843"; string(got) != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestRoundTrip(t *testing.T) {
	for _, key := range []string{"secret", ""} {
		frames, id := session(t, key).Encode([][]byte{[]byte("proxy")}, "stream", []byte(`{"msg_id":"p"}`),
			map[string]string{"text": "<b>"})
		m, err := session(t, key).Decode(append(frames, []byte("a buffer")))
		fixture.NoError(t, err)
		if m.ID != id || m.Type != "stream" || m.ParentID != "p" || string(m.Route[0]) != "proxy" ||
			string(m.Content) != `{"text":"<b>"}` {
			t.Errorf("got %+v", m)
		}
	}
}

func TestRefusals(t *testing.T) {
	s := session(t, "secret")
	const header = `{"msg_id":"1","msg_type":"x"}`
	good := signed(s, header, "{}", "{}", "{}")
	if _, err := s.Decode(good); err != nil {
		t.Fatal(err)
	}
	tampered := signed(s, header, "{}", "{}", `{"code":"1"}`)
	tampered[5] = []byte(`{"code":"2"}`)
	for name, c := range map[string]struct {
		frames [][]byte
		want   error
	}{
		"replayed":       {good, ErrReplayed},
		"tampered":       {tampered, ErrSignature},
		"unsigned":       {signed(session(t, ""), header, "{}", "{}", "{}"), ErrSignature},
		"another key":    {signed(session(t, "other"), header, "{}", "{}", "{}"), ErrSignature},
		"nothing":        {nil, ErrMalformed},
		"no delimiter":   {good[1:], ErrMalformed},
		"too short":      {good[:5], ErrMalformed},
		"no type":        {signed(s, `{"msg_id":"1"}`, "{}", "{}", "{}"), ErrMalformed},
		"broken header":  {signed(s, "{", "{}", "{}", "{}"), ErrMalformed},
		"broken content": {signed(s, header, "{}", "{}", "{"), ErrMalformed},
		"null content":   {signed(s, header, "{}", "{}", "null"), ErrMalformed},
	} {
		if _, err := s.Decode(c.frames); !errors.Is(err, c.want) {
			t.Errorf("%s: got %v, want %v", name, err, c.want)
		}
	}
	if _, err := NewSession("hmac-md4", "k"); err == nil {
		t.Error("took an unknown scheme")
	}
}

func TestSignaturesAreRememberedWithinBounds(t *testing.T) {
	var s signatures
	nth := func(n uint64) []byte { return hex.AppendEncode(nil, binary.BigEndian.AppendUint64(nil, n)) }
	for n := range uint64(3 * remembered) {
		if !s.add(nth(n)) || n >= remembered && s.add(nth(n-remembered)) {
			t.Fatalf("wrong at signature %d", n)
		}
	}
	if kept := len(s.young) + len(s.old); kept > 2*remembered {
		t.Errorf("keeps %d signatures", kept)
	}
}
