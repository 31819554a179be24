package wire

import (
	"encoding/hex"
	"sync"
)

// remembered is how many signatures are kept at least: as many as
// jupyter_client keeps, in about a megabyte.
const remembered = 1 << 16

// signatures remembers the latest signatures in two generations, so that
// memory stays bounded.
type signatures struct {
	mu         sync.Mutex
	young, old map[[8]byte]struct{}
}

// add reports whether a verified signature is new.
func (s *signatures) add(signature []byte) bool {
	var key [8]byte
	_, _ = hex.Decode(key[:], signature[:2*len(key)]) // verified, so it is hex
	s.mu.Lock()
	defer s.mu.Unlock()
	_, young := s.young[key]
	_, old := s.old[key]
	if young || old {
		return false
	}
	if s.young == nil || len(s.young) == remembered {
		s.young, s.old = map[[8]byte]struct{}{}, s.young
	}
	s.young[key] = struct{}{}
	return true
}
