package install

import (
	"cmp"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
)

// DataDir returns the folder where Jupyter looks for kernels: that of the
// environment at prefix, or without one the user's own.
func DataDir(prefix string) (string, error) {
	if prefix != "" {
		return filepath.Join(prefix, "share", "jupyter"), nil
	}
	if dir := os.Getenv("JUPYTER_DATA_DIR"); dir != "" {
		return dir, nil
	}
	home, err := os.UserHomeDir()
	if err != nil {
		return "", err
	}
	return userDataDir(runtime.GOOS, home, os.LookupEnv), nil
}

// userDataDir follows jupyter_core, which has a second set of places for those
// who set JUPYTER_PLATFORM_DIRS.
func userDataDir(system, home string, lookup func(string) (string, bool)) string {
	env := func(name string) string {
		value, _ := lookup(name)
		return value
	}
	flag, set := lookup("JUPYTER_PLATFORM_DIRS")
	platformDirs := set && !slices.Contains([]string{"no", "n", "false", "off", "0", "0.0"}, strings.ToLower(flag))
	switch {
	case system == "darwin" && platformDirs:
		return filepath.Join(home, "Library", "Application Support", "Jupyter")
	case system == "darwin":
		return filepath.Join(home, "Library", "Jupyter")
	case system == "windows" && platformDirs:
		return filepath.Join(cmp.Or(env("LOCALAPPDATA"), filepath.Join(home, "AppData", "Local")), "Jupyter")
	case system == "windows" && env("APPDATA") != "":
		return filepath.Join(env("APPDATA"), "jupyter")
	case system == "windows":
		return filepath.Join(cmp.Or(env("JUPYTER_CONFIG_DIR"), filepath.Join(home, ".jupyter")), "data")
	}
	return filepath.Join(cmp.Or(env("XDG_DATA_HOME"), filepath.Join(home, ".local", "share")), "jupyter")
}
