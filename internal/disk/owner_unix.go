//go:build unix

package disk

import (
	"io/fs"
	"os"
	"syscall"
)

// takeOwner gives a draft the owner of the old file, and reports whether it can then take its place.
func takeOwner(draft string, old fs.FileInfo) bool {
	stat := old.Sys().(*syscall.Stat_t)
	return stat.Nlink == 1 && os.Chown(draft, int(stat.Uid), int(stat.Gid)) == nil
}
