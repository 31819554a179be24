package install

import (
	"crypto/sha256"
	_ "embed"
	"fmt"
	"maps"
	"slices"
)

const extensionName = "corebook-redcode"

//go:embed extension.js
var extensionScript []byte

// Highlighter returns the files of the JupyterLab extension that colours Redcode.
func Highlighter() map[string][]byte {
	return Extension(extensionName, "Highlights Redcode in Corebook notebooks and in .red files",
		map[string][]byte{EntryScript: extensionScript})
}

// EntryScript is the file of an extension that JupyterLab loads.
const EntryScript = "remoteEntry.js"

// Extension returns the files of a prebuilt JupyterLab extension that has the given static
// files. Browsers keep those for good, so their folder's name changes with their content.
func Extension(name, description string, static map[string][]byte) map[string][]byte {
	sum := sha256.New()
	for _, file := range slices.Sorted(maps.Keys(static)) {
		sum.Write(static[file])
	}
	folder := fmt.Sprintf("static/%x/", sum.Sum(nil)[:8])
	files := map[string][]byte{"package.json": indented(map[string]any{
		"name":        name,
		"version":     "1.0.0",
		"description": description,
		"license":     "MIT",
		"jupyterlab": map[string]any{
			"extension": true,
			"_build":    map[string]string{"load": folder + EntryScript, "extension": "./extension"},
		},
	})}
	for file, data := range static {
		files[folder+file] = data
	}
	return files
}
