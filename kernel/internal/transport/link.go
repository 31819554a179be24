package transport

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"errors"
	"io"
	"net"
)

// Limits on one incoming message, far above any cell.
const (
	maxMessageBytes = 64 << 20
	maxFrames       = 1024
)

// What a link must know of ZMTP 3 to find where a message ends.
const (
	greetingBytes = 64
	flagMore      = 1
	flagLong      = 2
	flagCommand   = 4
)

var errTooLarge = errors.New("message too large")

// A link is the connection as zmq4 sees it. zmq4 allocates whatever a frame
// declares, so a link shows it a message only once all of it has arrived
// within the limits. Writes are buffered until the owner flushes out.
type link struct {
	net.Conn
	in      *bufio.Reader
	out     *bufio.Writer
	checked bytes.Buffer
	greeted bool
}

func newLink(conn net.Conn) *link {
	return &link{Conn: conn, in: bufio.NewReader(conn), out: bufio.NewWriter(conn)}
}

func (l *link) Write(p []byte) (int, error) { return l.out.Write(p) }

func (l *link) Read(p []byte) (int, error) {
	// Only the handshake reads without a fetch, and it expects an answer to
	// what it has written.
	if l.checked.Len() == 0 {
		if err := l.out.Flush(); err != nil {
			return 0, err
		}
		if _, err := l.fetch(); err != nil {
			return 0, err
		}
	}
	return l.checked.Read(p)
}

// fetch waits for the greeting, or after that for the next message, and
// reports whether it is a command.
func (l *link) fetch() (command bool, err error) {
	l.checked = bytes.Buffer{} // lets go of a large message
	if !l.greeted {
		l.greeted = true
		_, err := l.take(greetingBytes)
		return false, err
	}
	room := uint64(maxMessageBytes)
	for range maxFrames {
		flags, size, err := l.frameHeader()
		if err != nil {
			return false, err
		}
		if size > room {
			break
		}
		room -= size
		if _, err := l.take(int(size)); err != nil {
			return false, err
		}
		command = command || flags&flagCommand != 0
		if flags&flagMore == 0 {
			return command, nil
		}
	}
	return false, errTooLarge
}

func (l *link) frameHeader() (flags byte, size uint64, err error) {
	header, err := l.take(2)
	if err != nil {
		return 0, 0, err
	}
	flags, size = header[0], uint64(header[1])
	if flags&flagLong != 0 {
		if _, err := l.take(7); err != nil {
			return 0, 0, err
		}
		size = binary.BigEndian.Uint64(l.checked.Bytes()[l.checked.Len()-8:])
	}
	return flags, size, nil
}

// take moves n bytes to checked, using memory only as they arrive.
func (l *link) take(n int) ([]byte, error) {
	start := l.checked.Len()
	_, err := io.CopyN(&l.checked, l.in, int64(n))
	return l.checked.Bytes()[start:], err
}
