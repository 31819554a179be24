package kernel

import (
	"regexp"
	"slices"
	"strings"

	"github.com/corebook/corebook/display"
)

// History forgets its oldest cells beyond these, so that memory stays flat.
const (
	maxHistoryCells = 1000
	maxHistoryBytes = 4 << 20
)

// History is not kept on disk, so the running session is the only one.
const historySession = 1

type history struct {
	cells []pastCell
	bytes int
}

type pastCell struct {
	line         int
	code, result string
}

type historyQuery struct {
	Access               string `json:"hist_access_type"`
	Output, Unique       bool
	Session, Start, Stop int
	N                    *int
	Pattern              string
}

func (h *history) add(line int, code string, value *display.Bundle) {
	cell := pastCell{line: line, code: code}
	if value != nil {
		cell.result = value.Text
	}
	h.cells = append(h.cells, cell)
	h.bytes += cell.size()
	for len(h.cells) > maxHistoryCells || h.bytes > maxHistoryBytes && len(h.cells) > 1 {
		h.bytes -= h.cells[0].size()
		h.cells[0] = pastCell{} // lets go of its text
		h.cells = h.cells[1:]
	}
}

func (c pastCell) size() int { return len(c.code) + len(c.result) }

// find returns rows of session, line and input, or input with output, oldest first.
func (h *history) find(q historyQuery) [][3]any {
	rows, wanted := [][3]any{}, q.filter()
	for _, cell := range slices.Backward(h.cells) {
		if q.Access != "range" && q.N != nil && len(rows) >= *q.N {
			break
		}
		if !wanted(cell) {
			continue
		}
		row := [3]any{historySession, cell.line, cell.code}
		if q.Output {
			var result *string
			if cell.result != "" {
				result = &cell.result
			}
			row[2] = []*string{&cell.code, result}
		}
		rows = append(rows, row)
	}
	slices.Reverse(rows)
	return rows
}

func (q historyQuery) filter() func(pastCell) bool {
	switch q.Access {
	case "range": // session 0 is the running one
		return func(c pastCell) bool {
			return (q.Session == 0 || q.Session == historySession) && c.line >= q.Start && (q.Stop <= 0 || c.line < q.Stop)
		}
	case "search":
		glob := strings.NewReplacer(`\*`, ".*", `\?`, ".").Replace(regexp.QuoteMeta(q.Pattern))
		pattern, seen := regexp.MustCompile("(?s)^"+glob+"$"), map[string]bool{}
		return func(c pastCell) bool {
			repeated := q.Unique && seen[c.code]
			seen[c.code] = true
			return !repeated && (q.Pattern == "" || pattern.MatchString(c.code))
		}
	}
	return func(pastCell) bool { return true }
}
