package checkpoint

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"sync"
	"time"

	"github.com/corebook/corebook/internal/disk"
)

const (
	writeEvery    = time.Second      // what a process that is killed can lose
	syncEvery     = 10 * time.Second // what a machine that loses power can
	mostUnwritten = 1 << 20          // bytes that may wait to be written
)

// ErrInUse is the error for a file that is open already, here or in another process.
var ErrInUse = errors.New("another experiment is using it; wait for that to end, or name another file")

// A File is a checkpoint. Blocks are only ever added at its end, except by [Search.Save].
//
// It can be opened many times, and is locked only while it is open. If nobody
// else has changed it in between, Open reads just what was added.
type File struct {
	Path string
	Name string // what errors call it, if not its Path

	mutex     sync.Mutex
	file      *os.File
	left      fs.FileInfo // the file as Close left it
	unwritten []byte      // blocks that are to follow size
	size      int64
	written   time.Time
	synced    time.Time
	failure   error // of the first write that failed

	contents
}

// contents are what has been read of a file.
type contents struct {
	read    int64          // bytes
	damaged int            // bytes that are in no whole block
	rounds  map[Key][]byte // the stretches of each match
	notes   map[Key][]byte

	// All blocks from tailStart on have the key tailKey.
	tailKey   Key
	tailStart int64
}

// Open locks and reads the file. If there is none, it makes it, and the folders above it.
func (f *File) Open() error {
	if f.IsOpen() {
		return f.named(ErrInUse)
	}
	file, err := openLocked(f.Path)
	if err != nil {
		return f.named(err)
	}
	if err := f.load(file); err != nil {
		f.left = nil
		_ = file.Close() // The first error says more.
		return f.named(err)
	}
	f.file, f.failure = file, nil
	f.written = time.Now()
	f.synced = cmp.Or(f.synced, f.written) // A loop of short calls must come to sync too.
	return nil
}

// IsOpen reports whether the file is between Open and Close.
func (f *File) IsOpen() bool { return f.file != nil }

func openLocked(path string) (*os.File, error) {
	info, err := os.Stat(path)
	if err == nil {
		err = disk.CheckMode(info)
	} else {
		err = os.MkdirAll(filepath.Dir(path), 0o777)
	}
	if err != nil {
		return nil, err
	}
	file, err := os.OpenFile(path, os.O_RDWR|os.O_CREATE, 0o666)
	if err != nil {
		return nil, err
	}
	if err := lock(file); err != nil {
		_ = file.Close() // The first error says more.
		return nil, err
	}
	return file, nil
}

// load brings the contents up to date.
func (f *File) load(file *os.File) error {
	info, err := file.Stat()
	if err != nil {
		return err
	}
	f.size = max(info.Size(), int64(len(header)))
	if !unchanged(f.left, info) {
		f.contents = contents{read: int64(len(header)), rounds: map[Key][]byte{}, notes: map[Key][]byte{}}
		if err := ensureHeader(file, info.Size()); err != nil {
			return err
		}
	}
	added := make([]byte, f.size-f.read)
	if _, err := file.ReadAt(added, f.read); err != nil {
		return err
	}
	f.parse(added)
	return nil
}

func unchanged(before, now fs.FileInfo) bool {
	if before == nil || !os.SameFile(before, now) {
		return false
	}
	return before.Size() == now.Size() && before.ModTime().Equal(now.ModTime())
}

// ensureHeader checks the header of a file, and writes it if it is missing or was cut short.
func ensureHeader(file *os.File, size int64) error {
	start := make([]byte, min(size, int64(len(header))))
	if _, err := file.ReadAt(start, 0); err != nil {
		return err
	}
	if err := checkHeader(string(start)); err != nil || len(start) == len(header) {
		return err
	}
	_, err := file.WriteAt([]byte(header), 0)
	return err
}

// parse takes in each whole block of the next bytes of the file, whatever lies between them.
func (c *contents) parse(data []byte) {
	for len(data) > 0 {
		b, whole := readBlock(data)
		size := b.size()
		if whole {
			c.extendTail(b.key, c.read)
			c.index(b)
		} else {
			size = damagedPart(data)
			c.extendTail(Key{}, c.read)
			c.damaged += size
		}
		data = data[size:]
		c.read += int64(size)
	}
}

func (c *contents) extendTail(key Key, at int64) {
	if key != c.tailKey {
		c.tailKey, c.tailStart = key, at
	}
}

func (c *contents) index(b block) {
	if b.kind == noteBlock {
		c.notes[b.key] = b.body
		return
	}
	for rest := b.body; len(rest) > keySize; {
		match := Key(rest)
		var stretch []byte
		stretch, rest = cutStretch(rest[keySize:])
		if earlier := c.rounds[match]; earlier != nil {
			stretch = append(earlier, stretch...)
		}
		c.rounds[match] = stretch
	}
}

// Damaged counts the bytes that Open passed over, such as a block that was cut short.
func (f *File) Damaged() int { return f.damaged }

// Note returns what was last noted under a key, or nil. The caller must not change it.
func (f *File) Note(key Key) []byte {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	return f.notes[key]
}

// SetNote keeps a note, which the caller must not change afterwards.
func (f *File) SetNote(key Key, note []byte) error {
	return f.add(block{kind: noteBlock, key: key, body: note}, false)
}

// add puts a block at the end. Unless it is urgent, it may wait to be written with the next.
func (f *File) add(b block, urgent bool) error {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	f.queue(b)
	if urgent || len(f.unwritten) >= mostUnwritten || time.Since(f.written) >= writeEvery {
		f.write()
	}
	return f.named(f.failure)
}

func (f *File) queue(b block) {
	if b.kind == noteBlock {
		f.notes[b.key] = b.body
	}
	f.extendTail(b.key, f.end())
	f.unwritten = b.appendTo(f.unwritten)
}

func (f *File) end() int64 { return f.size + int64(len(f.unwritten)) }

func (f *File) write() {
	if f.failure == nil {
		_, f.failure = f.file.WriteAt(f.unwritten, f.size)
	}
	f.size, f.unwritten = f.end(), f.unwritten[:0]
	f.written = time.Now()
	if time.Since(f.synced) >= syncEvery {
		f.sync()
	}
}

func (f *File) sync() {
	f.failure = cmp.Or(f.failure, f.file.Sync())
	f.synced = time.Now()
}

// Close writes what is left to write, and unlocks the file.
func (f *File) Close() error {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	f.write()
	f.left = nil
	if f.failure == nil {
		f.left, _ = f.file.Stat() // Without it, the next Open reads everything.
	}
	err := f.file.Close()
	f.file = nil
	return f.named(cmp.Or(f.failure, err))
}

// named says which file an error is about.
func (f *File) named(err error) error {
	if err == nil {
		return nil
	}
	if withPath, ok := errors.AsType[*fs.PathError](err); ok {
		err = withPath.Err
	}
	return fmt.Errorf("checkpoint %s: %w", cmp.Or(f.Name, f.Path), err)
}
