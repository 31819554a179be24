package install

import (
	"crypto/sha256"
	_ "embed"
	"fmt"
	"maps"
	"slices"
)

const extensionName = "corebook-redcode"

//go:embed highlight.js
var highlightScript []byte

//go:embed container.js
var containerScript []byte

// Highlighter returns the files of the JupyterLab extension that colours Redcode.
func Highlighter() Files {
	return Extension(extensionName, "Highlights Redcode in Corebook notebooks and in warriors' files", highlightScript, Files{})
}

// Extension returns the files of a prebuilt JupyterLab extension. Its script must call offerPlugin, of
// container.js, and lies beside the static files. Browsers keep all those for good, so their folder's
// name changes with their content.
func Extension(name, description string, script []byte, static Files) Files {
	const entry = "remoteEntry.js"
	static = maps.Clone(static)
	static[entry] = fmt.Appendf(nil, "(() => {\n\"use strict\";\n%s%s})();\n", containerScript, script)
	sum := sha256.New()
	for _, file := range slices.Sorted(maps.Keys(static)) {
		sum.Write(static[file])
	}
	folder := fmt.Sprintf("static/%x/", sum.Sum(nil)[:8])
	files := Files{"package.json": Object{
		"name":        name,
		"version":     "1.0.0",
		"description": description,
		"license":     "MIT",
		"jupyterlab":  Object{"extension": true, "_build": Object{"load": folder + entry, "extension": "./extension"}},
	}.JSON()}
	for file, data := range static {
		files[folder+file] = data
	}
	return files
}
