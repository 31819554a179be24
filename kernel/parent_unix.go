//go:build unix

package kernel

import (
	"errors"
	"os"
	"syscall"
)

// parentProbe returns a test of whether a process has ended. A dead process
// answers signals until it is reaped, but its children are adopted at once.
func parentProbe(pid int) (ended func() bool) {
	direct := os.Getppid() == pid
	return func() bool {
		return direct && os.Getppid() != pid || errors.Is(syscall.Kill(pid, 0), syscall.ESRCH)
	}
}
