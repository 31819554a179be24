package redcode

import (
	"cmp"
	"fmt"
	"maps"
	"path"
	"slices"
	"strconv"
	"strings"
)

// Label is what results call the warrior: its name, unless that was taken where it was loaded.
func (w *Warrior) Label() string { return cmp.Or(w.Source.Label, w.Name) }

// Title is the Label that the source's warrior has, or would have if it assembled.
func (s Source) Title() string { return cmp.Or(s.Label, s.name(s.Header())) }

const unnamed = "Unknown"

func (s Source) name(header Header) string {
	return cmp.Or(s.Name, header.Name, fileStem(s.File), unnamed)
}

// fileStem is the same on every system, whichever slash the path has.
func fileStem(file string) string {
	base := file[strings.LastIndexAny(file, `/\`)+1:]
	return strings.TrimSuffix(base, path.Ext(base))
}

// Labels returns a different label for each file of a folder. Those that share a
// name get their subfolder, or else their path: "Dwarf (ann)", "Dwarf (bob.red)".
// Unlike a number, that stays the same when another file is handed in.
func Labels(sources []Source) []string {
	labels := make([]string, len(sources))
	count, inFolder := map[string]int{}, map[[2]string]int{}
	for i, source := range sources {
		labels[i] = source.Title()
		count[labels[i]]++
		inFolder[[2]string{labels[i], path.Dir(source.File)}]++
	}
	for i, source := range sources {
		where := path.Dir(source.File)
		if where == "." || inFolder[[2]string{labels[i], where}] > 1 {
			where = source.File
		}
		if count[labels[i]] > 1 {
			labels[i] += " (" + where + ")"
		}
	}
	return DistinctNames(labels)
}

// Names returns a different label for each warrior. Those that share one are told
// apart by their Source.Values, as in "Gnom (step = 10)", or else by DistinctNames.
func Names(warriors ...*Warrior) []string {
	count := map[string]int{}
	for _, w := range warriors {
		count[w.Label()]++
	}
	names := make([]string, len(warriors))
	for i, w := range warriors {
		names[i] = w.Label()
		if count[w.Label()] > 1 {
			names[i] = w.labelWithValues()
		}
	}
	return DistinctNames(names)
}

// LabelBeside is the label that Names would give the warrior, if the others were to keep theirs.
func (w *Warrior) LabelBeside(others []string) string {
	if !slices.Contains(others, w.Label()) {
		return w.Label()
	}
	label := w.labelWithValues()
	if !slices.Contains(others, label) {
		return label
	}
	// This is asked at each challenge of a hill, so the numbers are read, and not each written and sought.
	taken, prefix := make([]bool, len(others)+2), label+" ("
	for _, other := range others {
		rest, alike := strings.CutPrefix(other, prefix)
		digits, closed := strings.CutSuffix(rest, ")")
		if !alike || !closed || digits < "1" {
			continue
		}
		if number, err := strconv.Atoi(digits); err == nil && number < len(taken) {
			taken[number] = true
		}
	}
	return fmt.Sprintf("%s (%d)", label, 2+slices.Index(taken[2:], false))
}

func (w *Warrior) labelWithValues() string {
	if len(w.Source.Values) == 0 {
		return w.Label()
	}
	var values []string
	for _, name := range slices.Sorted(maps.Keys(w.Source.Values)) {
		values = append(values, fmt.Sprintf("%s = %d", name, w.Source.Values[name]))
	}
	return w.Label() + " (" + strings.Join(values, ", ") + ")"
}

// DistinctNames tells equal names apart: the second "Imp" becomes "Imp (2)".
func DistinctNames(names []string) []string {
	taken := make(map[string]bool, len(names))
	for _, name := range names {
		taken[name] = true
	}
	count := make(map[string]int, len(names))
	distinct := make([]string, len(names))
	for i, name := range names {
		distinct[i] = name
		if count[name] == 0 {
			count[name] = 1
			continue
		}
		for taken[distinct[i]] {
			count[name]++
			distinct[i] = fmt.Sprintf("%s (%d)", name, count[name])
		}
		taken[distinct[i]] = true
	}
	return distinct
}
