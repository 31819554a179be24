package install

import (
	"encoding/json"
	"path/filepath"

	"github.com/corebook/corebook/internal/disk"
)

// Files are the contents of a folder, by their paths with slashes.
type Files map[string][]byte

// Write puts the files into a folder.
func (files Files) Write(dir string) error {
	for name, data := range files {
		if err := disk.Write(filepath.Join(dir, filepath.FromSlash(name)), data, 0o644); err != nil {
			return err
		}
	}
	return nil
}

// An Object is a file of Jupyter's settings, or part of one.
type Object map[string]any

// JSON returns the object as a file.
func (o Object) JSON() []byte {
	data, _ := json.MarshalIndent(o, "", "  ") // It holds only what JSON can.
	return append(data, '\n')
}
