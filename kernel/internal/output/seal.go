package output

import (
	"crypto/sha256"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/corebook/corebook/display"
)

// SealFormat numbers the way in which a Seal and its figures are written.
const SealFormat = 1

// A Seal is stored with each output that Corebook lays out. A check compares the
// figures with those of a new run, and the digest with the output as it now stands.
// So it notices both a changed result and an edit, and not a change of looks.
type Seal struct {
	Format    int               `json:"format"`
	Digest    string            `json:"digest"`
	Continues bool              `json:"continues,omitempty"` // the figures are with an earlier output
	Figures   map[string]string `json:"figures,omitempty"`
}

// seal returns nil for a script's own text or markup, which is compared as it is.
func seal(b display.Bundle, forms map[string]string) *Seal {
	if b.Figures == nil && !b.Continues && b.LaTeX == "" && b.PNG == nil {
		return nil
	}
	return &Seal{Format: SealFormat, Digest: Digest(forms), Continues: b.Continues, Figures: b.Figures}
}

// Digest stands for every form of an output, however a tool has written the notebook since.
func Digest[T ~string](forms map[string]T) string {
	hash := sha256.New()
	for _, mime := range slices.Sorted(maps.Keys(forms)) {
		form := string([]rune(string(forms[mime]))) // as JSON mends what is not UTF-8
		if mime == PNG {
			form = strings.Join(strings.Fields(form), "")
		}
		fmt.Fprintf(hash, "%s %d %s", mime, len(form), form)
	}
	return fmt.Sprintf("%x", hash.Sum(nil)[:8])
}
