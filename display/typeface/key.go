package typeface

import (
	"fmt"
	"regexp"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/corebook/corebook/display"
	"github.com/corebook/corebook/internal/text"
)

// longestEntry is how many characters of a text a Key keeps: a few lines, which no name needs.
const longestEntry = 600

// A Key numbers the texts that one picture cannot show: those too long for their
// place, and words in letters that the fonts lack. The picture shows a mark such
// as ‹1› for each, and the key at its foot. A text keeps its number however often
// it is fitted, so two texts never look alike. The zero Key is ready for use.
type Key struct {
	// AnyLetters is for a picture whose viewer draws the text, as that of an SVG does.
	AnyLetters bool

	texts []string
	marks map[string]string
}

func (k *Key) mark(s string) string {
	if k.marks == nil {
		k.marks = map[string]string{}
	}
	if k.marks[s] == "" {
		k.texts = append(k.texts, s)
		k.marks[s] = fmt.Sprintf("‹%d›", len(k.texts))
	}
	return k.marks[s]
}

// Fit returns what to draw for s in so many pixels.
func (k *Key) Fit(f Face, s string, room int) string {
	drawable := k.Drawable(f.Font, s)
	if f.Width(drawable) <= room {
		return drawable
	}
	mark := k.mark(s)
	start := f.Fit(drawable, room-f.Width(mark))
	if cut := strings.LastIndex(start, "‹"); cut > strings.LastIndex(start, "›") {
		start = start[:cut] + "…" // Half a mark would read as another.
	}
	return start + mark
}

// Shorten returns what to write for s in n characters, in a picture that is made of characters.
func (k *Key) Shorten(s string, n int) string {
	if utf8.RuneCountInString(s) <= n {
		return text.Printable(s)
	}
	mark := k.mark(s)
	return text.Shorten(s, n-utf8.RuneCountInString(mark)) + mark
}

// word matches what lies between the spaces and the punctuation of ASCII.
var word = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`[[:alnum:][:^ascii:]]+`) })

// Drawable puts a mark in place of each run of words that the font cannot draw.
func (k *Key) Drawable(f Font, s string) string {
	s = text.Shorten(s, longestEntry)
	if k.AnyLetters || f.CanDraw(s) {
		return s
	}
	type span struct{ from, to int }
	var runs []span
	for _, found := range word().FindAllStringIndex(s, -1) {
		from, to := found[0], found[1]
		switch last := len(runs) - 1; {
		case f.CanDraw(s[from:to]):
		case last >= 0 && s[runs[last].to:from] == " ":
			runs[last].to = to
		default:
			runs = append(runs, span{from, to})
		}
	}
	var out strings.Builder
	done := 0
	for _, run := range runs {
		out.WriteString(s[done:run.from] + k.mark(s[run.from:run.to]))
		done = run.to
	}
	return out.String() + s[done:]
}

// Entries returns each mark with the text that it stands for.
func (k *Key) Entries() []string {
	entries := make([]string, len(k.texts))
	for i, s := range k.texts {
		entries[i] = k.marks[s] + " " + text.Shorten(s, longestEntry)
	}
	return entries
}

// Lines returns the key as lines to draw in so many pixels. It gives the Unicode
// number of each letter that the font lacks, so that a picture on its own still says who is who.
func (k *Key) Lines(f Face, room int) (lines []string) {
	const gap = " \u00a0 \u00a0 " // An SVG's viewer would join plain spaces.
	for _, entry := range k.Entries() {
		if !k.AnyLetters {
			entry = f.Font.spell(entry)
		}
		if last := len(lines) - 1; last >= 0 && f.Width(lines[last]+gap+entry) <= room {
			lines[last] += gap + entry
		} else {
			lines = append(lines, f.Wrap(entry, room)...)
		}
	}
	return lines
}

func (f Font) spell(s string) string {
	var out strings.Builder
	for _, r := range visible(s) {
		if f.has(r) {
			out.WriteRune(r)
		} else {
			fmt.Fprintf(&out, " U+%04X ", r)
		}
	}
	return strings.Join(strings.Fields(out.String()), " ")
}

// Explain puts a table below a picture, which says in their own letters the texts that it
// could not draw. The bundle's text needs none, as it has those letters already.
func (k *Key) Explain(picture display.Bundle) display.Bundle {
	var rows [][]display.Cell
	for _, s := range k.texts {
		if !Regular.CanDraw(s) {
			rows = append(rows, []display.Cell{display.Text(k.marks[s]), display.Text(s)})
		}
	}
	if rows == nil {
		return picture
	}
	table := display.NewTable([]string{"In the picture", "Stands for"}, rows)
	table.Limit = len(rows)
	key := table.Bundle()
	key.Text = ""
	return display.Stack(picture, key)
}
