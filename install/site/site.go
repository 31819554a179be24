// Package site writes static files that run notebooks in a browser: JupyterLite, with
// Corebook's kernel as WebAssembly in an extension.
//
// The scripts in page register that kernel and give it the browser's files. Those in
// worker run it, away from the page's thread.
package site

import (
	"context"
	"io"
	"os"
	"path/filepath"

	"github.com/corebook/corebook/install"
)

// Write makes a site of some content in the folder out, in place of one that is there.
// It tells log of the steps that take long. If the build fails, an earlier site is left as it was.
func Write(ctx context.Context, content Content, out string, log io.Writer) error {
	earlier, err := earlierFiles(out)
	if err != nil {
		return err
	}
	work, err := os.MkdirTemp("", "corebook-site-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(work)

	kernel, err := findKernel(ctx, work, log)
	if err != nil {
		return err
	}
	for folder, files := range map[string]install.Files{
		contentFolder:     content.Files,
		kernelFolder:      kernel.extension(),
		highlighterFolder: install.Highlighter(),
		".":               liteSettings(content),
	} {
		if err := files.Write(filepath.Join(work, folder)); err != nil {
			return err
		}
	}
	if err := buildLite(ctx, work, log); err != nil {
		return err
	}
	return replace(out, earlier, filepath.Join(work, builtFolder))
}
