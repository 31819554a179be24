package site

import (
	"bytes"
	"compress/gzip"
	"embed"
	"fmt"
	"io/fs"
	"slices"

	"github.com/corebook/corebook/install"
)

//go:embed page/*.js worker/*.js
var scripts embed.FS

// extension returns the files of the JupyterLite extension that runs the kernel.
func (k kernel) extension() install.Files {
	var packed bytes.Buffer
	packer, _ := gzip.NewWriterLevel(&packed, gzip.BestCompression) // Only a level that does not exist is an error.
	_, _ = packer.Write(k.wasm)                                     // into memory
	_ = packer.Close()

	static := install.Logos()
	// Its name does not end in .gz, which some hosts would have the browser unpack first.
	static["kernel.bin"] = packed.Bytes()
	static["worker.js"] = slices.Concat(k.loader, joinScripts("worker"))
	script := fmt.Appendf(nil, "const KERNEL_BYTES = %d;\n%s", packed.Len(), joinScripts("page"))
	return install.Extension("corebook-kernel", "Runs Corebook in the browser", script, static)
}

// joinScripts returns the scripts of a folder in the order of their names.
func joinScripts(folder string) (joined []byte) {
	names, _ := fs.Glob(scripts, folder+"/*.js") // Embedded files are always there.
	for _, name := range names {
		script, _ := scripts.ReadFile(name)
		joined = append(joined, script...)
	}
	return joined
}
