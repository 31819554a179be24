//go:build !unix && !windows

package checkpoint

import "os"

// lock does nothing where the system has no locks, as in a browser.
func lock(*os.File) error { return nil }
