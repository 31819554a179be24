package checkpoint

import "github.com/corebook/corebook/mars/arena"

// searchRoom is how many bytes of rounds a search gathers before they make way for its state.
const searchRoom = 1 << 20

// A Search is an experiment that plays ever new rounds, and has a state that makes
// the earlier ones needless. It goes on from its last state, and comes from there to
// where it was by the rounds that were recorded since.
type Search struct {
	file *File
	key  Key
	end  int64 // of the file, when the search began or last saved
}

// Search returns the search of a key, which must stand for all that decides its course.
func (f *File) Search(key Key) *Search { return &Search{file: f, key: key, end: f.end()} }

// Runner is [File.Runner] for rounds that Save may drop.
func (s *Search) Runner(player arena.Runner) arena.Runner { return runner{s.file, player, s.key} }

// State returns what was last saved, or nil.
func (s *Search) State() []byte { return s.file.Note(s.key) }

// Due reports whether the rounds have come to take much more room than a state would.
func (s *Search) Due() bool {
	s.file.mutex.Lock()
	defer s.file.mutex.Unlock()
	return s.tail() >= searchRoom+3*int64(len(s.file.notes[s.key]))
}

// tail counts the bytes at the end of the file that are the search's own.
func (s *Search) tail() int64 {
	if s.file.tailKey != s.key {
		return 0
	}
	return s.file.end() - s.file.tailStart
}

// Save puts a state in place of the search's own blocks at the end of the file, if
// that is smaller. No other byte is touched, and at every moment the file has a whole
// state: the new one is first added at the end, then copied down, and then the rest cut off.
func (s *Search) Save(state []byte) error {
	f, b := s.file, block{kind: noteBlock, key: s.key, body: state}
	f.mutex.Lock()
	defer f.mutex.Unlock()
	if f.end() == s.end {
		return nil // It has played nothing new, so it may have yet to come to some of those rounds.
	}
	if s.tail() <= int64(b.size()) {
		return nil
	}
	defer func() { s.end = f.end() }()
	if f.tailStart >= f.size { // Nothing that it replaces has been written yet.
		f.unwritten = f.unwritten[:f.tailStart-f.size]
		f.queue(b)
		return nil
	}
	f.unwritten = f.unwritten[:0]
	f.size = max(f.size, f.tailStart+int64(b.size())) // The two copies must not overlap.
	f.queue(b)
	f.write()
	f.sync()

	f.size, f.read = f.tailStart, min(f.read, f.tailStart)
	f.queue(b)
	f.write()
	f.sync()
	if f.failure == nil {
		f.failure = f.file.Truncate(f.size)
	}
	return f.named(f.failure)
}
