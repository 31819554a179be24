package site

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

// A kernel is cmd/web, and the loader of the Go that compiled it.
type kernel struct{ wasm, loader []byte }

// A release has both files in a folder beside the program.
const (
	releaseFolder = "web"
	wasmFile      = "corebook.wasm"
	loaderFile    = "wasm_exec.js"
)

const kernelPackage = "github.com/corebook/corebook/cmd/web"

var errNoKernel = errors.New(`this copy of Corebook has no kernel for the browser. There are two ways to get it:

  - Unpack a whole archive from https://github.com/corebook/corebook/releases, and run the
    corebook in it. The kernel is in the folder "` + releaseFolder + `" beside the program.
  - With Go, clone https://github.com/corebook/corebook, and run "go run . site" there`)

// findKernel takes the kernel of a release, or compiles that of the clone it is run in.
func findKernel(ctx context.Context, work string, log io.Writer) (kernel, error) {
	program, err := os.Executable()
	if err == nil {
		program, err = filepath.EvalSymlinks(program)
	}
	if err != nil {
		return kernel{}, err
	}
	beside := filepath.Join(filepath.Dir(program), releaseFolder)
	if k, err := readKernel(beside, beside); !errors.Is(err, fs.ErrNotExist) {
		return k, err
	}

	if _, err := goForBrowser(ctx, "list", "-find", kernelPackage); err != nil {
		return kernel{}, errNoKernel
	}
	_, _ = fmt.Fprintln(log, "Compiling the kernel to WebAssembly")
	_, err = goForBrowser(ctx, "build", "-trimpath", "-ldflags=-s -w", "-o", filepath.Join(work, wasmFile), kernelPackage)
	if err != nil {
		return kernel{}, err
	}
	root, err := goForBrowser(ctx, "env", "GOROOT")
	if err != nil {
		return kernel{}, err
	}
	return readKernel(work, filepath.Join(root, "lib", "wasm"))
}

func readKernel(wasmFolder, loaderFolder string) (k kernel, err error) {
	k.wasm, err = os.ReadFile(filepath.Join(wasmFolder, wasmFile))
	if err == nil {
		k.loader, err = os.ReadFile(filepath.Join(loaderFolder, loaderFile))
	}
	return k, err
}

// goForBrowser runs the go command with WebAssembly as its target, and returns what it prints.
func goForBrowser(ctx context.Context, args ...string) (string, error) {
	var complaints strings.Builder
	cmd := exec.CommandContext(ctx, "go", args...)
	cmd.Env, cmd.Stderr = append(os.Environ(), "GOOS=js", "GOARCH=wasm"), &complaints
	out, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("go %s: %w\n%s", args[0], err, &complaints)
	}
	return strings.TrimSpace(string(out)), nil
}
