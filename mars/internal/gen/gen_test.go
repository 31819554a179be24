package main

import (
	"bytes"
	"os"
	"path/filepath"
	"testing"

	"github.com/corebook/corebook/internal/fixture"
)

func TestGeneratedFilesAreCurrent(t *testing.T) {
	files, err := generate()
	fixture.NoError(t, err)
	for path, want := range files {
		if got, err := os.ReadFile(filepath.Join("..", "..", path)); err != nil || !bytes.Equal(got, want) {
			t.Errorf("%s is out of date (%v): run go generate ./mars", path, err)
		}
	}
}
