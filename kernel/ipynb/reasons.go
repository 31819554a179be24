package ipynb

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/corebook/corebook/kernel"
)

// reasons returns what a stored notebook shows of why its cell i may differ from a new run.
func reasons(stored, fresh *Notebook, i int) (found []string) {
	cell := stored.Cells[i]
	if j := slices.IndexFunc(stored.Cells[:i], (*Cell).stopped); j >= 0 {
		found = append(found, fmt.Sprintf("Cell %d was stopped, so what it had done by then is missing here.", j+1))
	}
	if disorder := stored.disorder(i); disorder != "" {
		found = append(found, disorder+" Variables, and the seeds of calls that name none, depend on that."+
			" Restart the kernel, run all cells and save.")
	}
	if source := string(cell.Source); strings.Contains(source, "Date") || strings.Contains(source, "console.time") {
		found = append(found, "The cell reads the clock. If its output need not repeat, tag it nbval-ignore-output.")
	}
	switch was, is := stored.release(), fresh.release(); {
	case was == is || cell.Count == nil:
	case was == "":
		found = append(found, "An earlier release of Corebook stored it. The changelog says what has changed.")
	default:
		const other = "Corebook %s stored it, and this is %s. The changelog says what has changed."
		found = append(found, fmt.Sprintf(other, was, is))
	}
	return found
}

// disorder says where the execution counts, up to cell i, first leave those of a run from top to bottom.
func (nb *Notebook) disorder(i int) string {
	next := 1
	for j, cell := range nb.Cells[:i+1] {
		if !cell.hasCode() {
			continue
		}
		switch {
		case cell.Count == nil && cell.skipped():
			continue
		case cell.Count == nil:
			return fmt.Sprintf("Cell %d had not been run when the notebook was saved.", j+1)
		case *cell.Count < next || nb.ranEarlier(j):
			return fmt.Sprintf("Cells were run out of order: cell %d has the count [%d], not [%d].", j+1, *cell.Count, next)
		case *cell.Count > next:
			const twice = "A cell was run twice, or run and then deleted: cell %d has the count [%d], not [%d]."
			return fmt.Sprintf(twice, j+1, *cell.Count, next)
		}
		next++
	}
	return ""
}

// ranEarlier reports whether a cell below cell i was run before it.
func (nb *Notebook) ranEarlier(i int) bool {
	return slices.ContainsFunc(nb.Cells[i+1:], func(below *Cell) bool {
		return below.Count != nil && *below.Count < *nb.Cells[i].Count
	})
}

// release is that of the Corebook that last ran the notebook, if it says.
func (nb *Notebook) release() string {
	var language kernel.Language
	_ = json.Unmarshal(nb.metadata["language_info"], &language) // Then it does not say.
	return language.Release
}
