//go:build !unix

package disk

import "io/fs"

func canStandIn(string, fs.FileInfo) bool { return true }
