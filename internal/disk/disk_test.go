//go:build unix

package disk

import (
	"errors"
	"io/fs"
	"os"
	"syscall"
	"testing"

	"github.com/corebook/corebook/internal/fixture"
)

func expect(t *testing.T, path, content string, mode fs.FileMode) {
	t.Helper()
	data, err := os.ReadFile(path)
	fixture.NoError(t, err)
	if info, _ := os.Stat(path); string(data) != content || info.Mode() != mode {
		t.Errorf("%s holds %q with mode %v; want %q and %v", path, data, info.Mode(), content, mode)
	}
}

func TestANewFileFollowsTheUmaskAndAnOldOneKeepsItsMode(t *testing.T) {
	t.Chdir(t.TempDir())
	defer syscall.Umask(syscall.Umask(0o077))
	fixture.NoError(t, Write("a/private", []byte("1"), 0o666))
	expect(t, "a/private", "1", 0o600)
	syscall.Umask(0o002)
	fixture.NoError(t, Write("a/shared", []byte("2"), 0o666), Write("a/private", []byte("3"), 0o666))
	expect(t, "a/shared", "2", 0o664)
	expect(t, "a/private", "3", 0o600)
	if entries, _ := os.ReadDir("a"); len(entries) != 2 {
		t.Errorf("the folder holds %v", entries)
	}
}

func TestAReadOnlyFileIsRefused(t *testing.T) {
	t.Chdir(t.TempDir())
	fixture.NoError(t, os.WriteFile("marks", []byte("old"), 0o400))
	if err := Write("marks", []byte("new"), 0o666); !errors.Is(err, ErrReadOnly) {
		t.Errorf("got %v", err)
	}
	expect(t, "marks", "old", 0o400)
}

func TestLinksStayLinks(t *testing.T) {
	t.Chdir(t.TempDir())
	fixture.NoError(t, os.MkdirAll("deep/er", 0o700), os.Symlink("deep/er", "near"), os.Symlink("../target", "near/link"))
	for _, content := range []string{"made", "replaced"} {
		fixture.NoError(t, Write("near/link", []byte(content), 0o600))
		expect(t, "deep/target", content, 0o600)
	}
	fixture.NoError(t, os.Link("deep/target", "hard"), Write("hard", []byte("both"), 0o666))
	expect(t, "deep/target", "both", 0o600)
	fixture.NoError(t, os.Symlink("loop", "loop"))
	if Write("loop", nil, 0o666) == nil {
		t.Error("a loop of links was written")
	}
}

func TestTheOwnerStays(t *testing.T) {
	t.Chdir(t.TempDir())
	fixture.NoError(t, os.WriteFile("theirs", nil, 0o600))
	if err := os.Chown("theirs", 1234, 5678); err != nil {
		t.Skip("only root can give a file away:", err)
	}
	fixture.NoError(t, Write("theirs", []byte("new"), 0o666))
	info, _ := os.Stat("theirs")
	if stat := info.Sys().(*syscall.Stat_t); stat.Uid != 1234 || stat.Gid != 5678 {
		t.Errorf("it belongs to %d:%d", stat.Uid, stat.Gid)
	}
}
