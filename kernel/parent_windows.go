package kernel

import "syscall"

// parentProbe returns a test of whether a process has ended. On Windows,
// Jupyter passes an inherited handle in place of a process id.
func parentProbe(handle int) (ended func() bool) {
	return func() bool {
		event, err := syscall.WaitForSingleObject(syscall.Handle(handle), 0)
		return err == nil && event == syscall.WAIT_OBJECT_0
	}
}
