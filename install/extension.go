package install

import (
	"crypto/sha256"
	_ "embed"
	"fmt"
)

const extensionName = "corebook-redcode"

//go:embed extension.js
var extensionScript []byte

// extension returns the files of a prebuilt JupyterLab extension. Browsers keep
// such a script for good, so its name changes with its content.
func extension() map[string][]byte {
	sum := sha256.Sum256(extensionScript)
	script := fmt.Sprintf("static/remoteEntry.%x.js", sum[:8])
	return map[string][]byte{
		script: extensionScript,
		"package.json": indented(map[string]any{
			"name":        extensionName,
			"version":     "1.0.0",
			"description": "Highlights Redcode in Corebook notebooks and in .red files",
			"license":     "MIT",
			"jupyterlab": map[string]any{
				"extension": true,
				"_build":    map[string]string{"load": script, "extension": "./extension"},
			},
		}),
	}
}
