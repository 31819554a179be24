package script

import (
	"slices"

	"github.com/corebook/corebook/script/internal/bindings/api"
)

// newTable gathers the whole API, in the order of the reference page. After
// changing it, run `go test ./script -run Generated -update`.
func (h *Host) newTable() *api.Table {
	return api.NewTable(slices.Concat(
		[]api.Section{h.warriorAPI()},
		h.watchingAPI(),
		h.experimentsAPI(),
		[]api.Section{h.displayAPI(), h.helperAPI(), h.fileAPI(), h.processAPI(), h.consoleAPI()},
	)...)
}
