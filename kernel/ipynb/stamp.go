package ipynb

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
)

// stampKey is where a notebook's metadata holds its Digest from when Corebook wrote it.
const stampKey = "corebook_digest"

// Digest stands for all that a person has typed into the notebook.
func (nb *Notebook) Digest() string {
	hash := sha256.New()
	for _, cell := range nb.Cells {
		fmt.Fprintf(hash, "%s %q\n", cell.Type, cell.Source)
	}
	return hex.EncodeToString(hash.Sum(nil)[:16])
}

// Stamp marks the notebook as one that Corebook wrote.
func (nb *Notebook) Stamp() { nb.metadata[stampKey] = encode(nb.Digest()) }

// Stamped reports whether Corebook wrote the notebook, and nobody has edited it since.
func (nb *Notebook) Stamped() bool { return bytes.Equal(nb.metadata[stampKey], encode(nb.Digest())) }
