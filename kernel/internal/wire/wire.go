// Package wire turns Jupyter messages into signed frames, and back.
package wire

import (
	"bytes"
	"crypto/hmac"
	"crypto/rand"
	"crypto/sha256"
	"crypto/sha512"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"hash"
	"slices"
	"strconv"
	"sync/atomic"
	"time"
)

// Version is the version of the messaging protocol.
const Version = "5.4"

const delimiter = "<IDS|MSG>"

// The reasons to drop a message.
var (
	ErrMalformed = errors.New("malformed message")
	ErrSignature = errors.New("wrong signature")
	ErrReplayed  = errors.New("replayed message")
)

// A Message has been received and verified.
type Message struct {
	Route    [][]byte // the frames before the delimiter, which a reply repeats
	ID, Type string
	ParentID string
	// The parts as they were sent. Each is a JSON object.
	Header, Metadata, Content json.RawMessage
}

type header struct {
	ID       string `json:"msg_id"`
	Type     string `json:"msg_type"`
	Session  string `json:"session"`
	Username string `json:"username"`
	Date     string `json:"date"`
	Version  string `json:"version"`
}

// A Session signs and verifies the messages of one kernel. It is safe for
// concurrent use.
type Session struct {
	id      string
	key     []byte
	newHash func() hash.Hash
	sent    atomic.Int64
	seen    signatures
}

// NewSession takes the scheme and key of a connection file. An empty key turns
// signing off, as the protocol says.
func NewSession(scheme, key string) (*Session, error) {
	s := &Session{id: rand.Text(), key: []byte(key)}
	switch scheme {
	case "hmac-sha256", "":
		s.newHash = sha256.New
	case "hmac-sha512":
		s.newHash = sha512.New
	default:
		return nil, fmt.Errorf("the signature scheme %q is not supported: use hmac-sha256 or hmac-sha512", scheme)
	}
	return s, nil
}

// Encode returns the frames of a new message, and its id. parent is the header
// of the message it answers, or nil. content must be encodable as JSON.
func (s *Session) Encode(route [][]byte, msgType string, parent json.RawMessage, content any) ([][]byte, string) {
	if parent == nil {
		parent = []byte("{}")
	}
	id := s.id + "_" + strconv.FormatInt(s.sent.Add(1), 10)
	date := time.Now().UTC().Format("2006-01-02T15:04:05.000000Z")
	parts := [][]byte{Marshal(header{id, msgType, s.id, "kernel", date, Version}), parent, []byte("{}"), Marshal(content)}
	return slices.Concat(route, [][]byte{[]byte(delimiter), s.sign(parts)}, parts), id
}

// Unsigned returns the frames of a message that came as its four parts, with no route and no signature.
func Unsigned(header, parent, metadata, content []byte) [][]byte {
	return [][]byte{[]byte(delimiter), nil, header, parent, metadata, content}
}

// Parts returns the four parts of a message that Encode has made.
func Parts(frames [][]byte) (header, parent, metadata, content []byte) {
	parts := frames[len(frames)-4:]
	return parts[0], parts[1], parts[2], parts[3]
}

// Decode verifies frames before it parses them. It accepts a message once.
func (s *Session) Decode(frames [][]byte) (*Message, error) {
	at := slices.IndexFunc(frames, func(frame []byte) bool { return string(frame) == delimiter })
	if at < 0 || len(frames) < at+6 {
		return nil, ErrMalformed
	}
	signature, parts := frames[at+1], frames[at+2:at+6]
	if len(s.key) > 0 {
		if !hmac.Equal(signature, s.sign(parts)) {
			return nil, ErrSignature
		}
		isNew := s.seen.add(signature)
		if !isNew {
			return nil, ErrReplayed
		}
	}
	var own, parent struct {
		ID   string `json:"msg_id"`
		Type string `json:"msg_type"`
	}
	err := errors.Join(json.Unmarshal(parts[0], &own), json.Unmarshal(parts[1], &parent))
	if err != nil || own.ID == "" || own.Type == "" || !json.Valid(parts[2]) || !isObject(parts[3]) {
		return nil, ErrMalformed
	}
	return &Message{
		Route: frames[:at], ID: own.ID, Type: own.Type, ParentID: parent.ID,
		Header: parts[0], Metadata: parts[2], Content: parts[3],
	}, nil
}

func (s *Session) sign(parts [][]byte) []byte {
	if len(s.key) == 0 {
		return nil
	}
	mac := hmac.New(s.newHash, s.key)
	for _, part := range parts {
		mac.Write(part)
	}
	return hex.AppendEncode(nil, mac.Sum(nil))
}

func isObject(data []byte) bool {
	return json.Valid(data) && bytes.TrimSpace(data)[0] == '{'
}

// Marshal returns JSON in which HTML stays readable and small.
func Marshal(value any) []byte {
	var data bytes.Buffer
	encoder := json.NewEncoder(&data)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(value); err != nil {
		panic(err) // only a type that JSON cannot hold gets here
	}
	return bytes.TrimSpace(data.Bytes())
}
