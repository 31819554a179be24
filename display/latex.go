package display

import (
	"fmt"
	"slices"
	"strings"
	"sync"
	"unicode"
)

const (
	// A table that is scaled to fit cannot break across pages, so a long one is set in pieces.
	latexRows = 25
	// A column of more characters than this wraps.
	latexColumn = 48
)

// latexWords sets text so that it stays text. Where the document's font lacks a
// character, the reader gets its code and not a gap.
func latexWords(s string) string {
	var out strings.Builder
	for _, r := range s {
		switch command := latexCommands()[r]; {
		case command != "":
			out.WriteString(command)
		case unicode.IsControl(r):
			out.WriteByte(' ')
		case r > unicode.MaxLatin1:
			fmt.Fprintf(&out, `\iffontchar\font%d %c\else{\scriptsize(U+%04X)}\fi{}`, r, r, r)
		default:
			out.WriteRune(r)
		}
	}
	return out.String()
}

// latexCommands set the punctuation that TeX would act on, and the symbols that its text fonts lack.
var latexCommands = sync.OnceValue(func() map[rune]string {
	commands := map[rune]string{
		'\\': `\textbackslash{}`, '^': `\textasciicircum{}`, '~': `\textasciitilde{}`,
		'<': `\textless{}`, '>': `\textgreater{}`, '|': `\textbar{}`,
		'"': `\textquotedbl{}`, '\'': `\textquotesingle{}`, '`': `\textasciigrave{}`,
	}
	for r, symbol := range map[rune]string{
		'✓': `\checkmark`, '✗': `\times`, '→': `\rightarrow`, '←': `\leftarrow`, '≤': `\leq`, '≥': `\geq`,
		'≈': `\approx`, '■': `\blacksquare`, '▶': `\blacktriangleright`, '◂': `\blacktriangleleft`, '─': `-`,
	} {
		commands[r] = `\ensuremath{` + symbol + `}`
	}
	for _, r := range `#$%&_{}` {
		commands[r] = `\` + string(r)
	}
	for _, r := range "-[*" { // These would join what comes before them.
		commands[r] = `\kern0pt{}` + string(r)
	}
	return commands
})

// latexCode is latexWords that keeps runs of spaces.
func latexCode(s string) string { return strings.ReplaceAll(latexWords(s), "  ", `~\ `) }

// latexParagraph sets LaTeX ragged, in a style such as \bfseries.
func latexParagraph(style, content string) string {
	return `\par\noindent{\raggedright` + style + " " + content + "\\par}\\smallskip\n"
}

// typeset returns the bundle's LaTeX, or else makes some from its text.
func (b Bundle) typeset() string {
	if b.LaTeX != "" || b.Text == "" {
		return b.LaTeX
	}
	var lines []string
	for line := range strings.Lines(b.Text) {
		lines = append(lines, `\mbox{}`+latexCode(strings.TrimSuffix(line, "\n")))
	}
	return latexParagraph(`\ttfamily\small`, strings.Join(lines, "\\par\n"))
}

func (g grid) latex() string {
	if len(g.widths) == 0 {
		return ""
	}
	var columns strings.Builder
	for j, width := range g.widths {
		switch {
		case g.rows[0][j].right:
			columns.WriteString("r")
		case width > latexColumn:
			fmt.Fprintf(&columns, "p{%dem}", latexColumn/2)
		default:
			columns.WriteString("l")
		}
	}
	pieces := slices.Collect(slices.Chunk(g.rows[1:], latexRows))
	if pieces == nil {
		pieces = append(pieces, nil)
	}
	var out strings.Builder
	for _, rows := range pieces {
		lines := []string{`\begin{tabular}{` + columns.String() + "}", latexRow(g.rows[0]), `\hline`}
		for _, row := range rows {
			lines = append(lines, latexRow(row))
		}
		table := strings.Join(append(lines, `\end{tabular}`), "\n")
		fitted := `\resizebox{\ifdim\width>\linewidth\linewidth\else\width\fi}{!}{` + table + "}"
		out.WriteString(latexParagraph(`\small`, fitted))
	}
	return out.String()
}

func latexRow(row []shownCell) string {
	cells := make([]string, len(row))
	for j, c := range row {
		cells[j] = latexWords(c.text)
		if c.kind == code {
			cells[j] = `\texttt{` + latexCode(c.text) + `}`
		}
		if c.strong {
			cells[j] = `\textbf{` + cells[j] + `}`
		}
		if c.swatch.A != 0 {
			cells[j] = `\textcolor[HTML]{` + strings.ToUpper(Hex(c.swatch)[1:]) + `}{\rule{1.2ex}{1.2ex}}~` + cells[j]
		}
	}
	return strings.Join(cells, " & ") + ` \\`
}
