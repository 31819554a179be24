// Package about is what Corebook says of itself, as a program and in a browser alike.
package about

import (
	"runtime/debug"

	"github.com/corebook/corebook/install"
	"github.com/corebook/corebook/kernel"
)

// Version is the tag or commit that the Go toolchain has stamped on the binary.
func Version() string {
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return "(devel)"
}

// Kernel is the answer to a front end that asks what it is connected to.
func Kernel() kernel.Info {
	return kernel.Info{
		Implementation: install.KernelName,
		Version:        Version(),
		Banner:         "Corebook " + Version() + ": Core War in Redcode and JavaScript. Try help().\n",
		Language: kernel.Language{
			Name: install.Language, Version: "ES2022", MIMEType: "text/javascript", FileExtension: ".js",
			Release: Version(),
		},
	}
}
