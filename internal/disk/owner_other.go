//go:build !unix

package disk

import "io/fs"

func takeOwner(string, fs.FileInfo) bool { return true }
