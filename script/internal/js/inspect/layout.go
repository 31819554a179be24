package inspect

import (
	"math"
	"slices"
	"strings"

	"github.com/corebook/corebook/display"
	"github.com/dop251/goja"
)

const (
	lineWidth    = 80
	inlineLevels = 3 // an object with more levels inside it gets a line for each entry
	maxColumns   = 12
)

// join puts entries on one line if they fit, and else on one each.
func (w *walk) join(object *goja.Object, s shape, entries []string, level int) string {
	open := s.open
	if s.base != "" {
		open = s.base + " " + open
	}
	if w.oneLine {
		return open + " " + strings.Join(entries, ", ") + " " + s.close
	}
	count := len(entries)
	if s.close == "]" && count > 6 {
		entries = w.columns(object, entries)
	}
	if w.deepest-level < inlineLevels && len(entries) == count {
		width := 2*count + w.indent + len(s.open) + len(s.base) + 10
		for _, entry := range entries {
			width += len([]rune(entry))
		}
		if line := strings.Join(entries, ", "); width <= lineWidth && !strings.Contains(s.base+line, "\n") {
			return open + " " + line + " " + s.close
		}
	}
	margin := "\n" + strings.Repeat(" ", w.indent)
	return open + margin + "  " + strings.Join(entries, ","+margin+"  ") + margin + s.close
}

// columns sets an array's short entries in a grid that looks roughly square.
func (w *walk) columns(array *goja.Object, entries []string) []string {
	cells, more := entries, []string(nil)
	if len(entries) > maxItems {
		cells, more = entries[:len(entries)-1], entries[len(entries)-1:]
	}
	const gap = len(", ")
	widths, total, numeric := make([]int, len(cells)), 0, true
	for i, entry := range cells {
		widths[i] = display.Width(entry)
		total += widths[i] + gap
		element := array.GetIdx(int64(i))
		numeric = numeric && element != nil && (goja.IsNumber(element) || goja.IsBigInt(element))
	}
	widest := slices.Max(widths) + gap
	if widest*3+w.indent >= lineWidth || total <= 5*widest && widest-gap > 6 {
		return entries
	}
	const aspect = 2.5 // a character's height to its width
	typical := max(float64(widest-3)-math.Sqrt(float64(widest)-float64(total)/float64(len(entries))), 1)
	square := math.Round(math.Sqrt(aspect*typical*float64(len(cells))) / typical)
	count := min(int(square), (lineWidth-w.indent)/widest, maxColumns)
	if count <= 1 {
		return entries
	}
	columnWidths := make([]int, count)
	for i, width := range widths {
		columnWidths[i%count] = max(columnWidths[i%count], width)
	}
	var rows []string
	for start := 0; start < len(cells); start += count {
		var row strings.Builder
		for i, end := start, min(start+count, len(cells)); i < end; i++ {
			padding := strings.Repeat(" ", columnWidths[i-start]-widths[i])
			if numeric {
				row.WriteString(padding)
				padding = ""
			}
			row.WriteString(cells[i])
			if i < end-1 {
				row.WriteString(", " + padding)
			}
		}
		rows = append(rows, row.String())
	}
	return append(rows, more...)
}
