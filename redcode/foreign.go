package redcode

import (
	"encoding/csv"
	"errors"
	"io"
	"slices"
	"strings"
)

// foreignText says what a text that failed to assemble is instead of Redcode.
// That helps more than an error for each of its lines.
func (a *assembler) foreignText() (problem, bool) {
	if what := foreignFormat(a.text); what != "" {
		return problem{at: nowhere, message: what}, true
	}
	const enough = 64 << 10 // bytes to judge by
	body := a.outline.body
	lines := linesIn(a.text, span{body.from, min(body.to, body.from+enough)})
	var numbered []line
	statements := 0
	for _, l := range lines {
		if a.readsAsInstruction(l.tokens) || isPlainStatement(l.tokens) || isMistypedStatement(l.tokens) {
			statements++
		} else if a.hasAddress(l.tokens) {
			numbered = append(numbered, l)
		}
	}
	what := problem{at: nowhere}
	switch {
	case slices.ContainsFunc(lines, hasColourCode):
		what.at = int32(strings.IndexByte(a.text, escape))
		what.message = "this is a terminal's colour code; copy the text without colours"
	case slices.ContainsFunc(lines, isChampionLine):
		what.message = "this is assembly " + otherCorewar
	case len(numbered) > max(statements, 1):
		what.at = numbered[0].tokens[0].at
		what.message = "this is a listing with an address or a line number before each instruction; remove those numbers"
	case statements > 0:
	case isTable(a.text[:min(len(a.text), enough)]):
		what.message = "this is a table, such as a CSV file, not Redcode; a warrior has instructions, such as `MOV 0, 1`"
	case len(a.errors) > 3:
		what.message = "this is not Redcode: none of its lines is an instruction, such as `MOV 0, 1`"
	}
	return what, what.message != ""
}

const otherCorewar = `for the "corewar" of the 42 schools, another game with other instructions; ` +
	"Corebook plays Redcode, such as `MOV 0, 1`"

// foreignFormat knows the formats of files by how they start.
func foreignFormat(text string) string {
	const advice = "; save the warrior as plain text"
	const champion = "\x00\xEA\x83\xF3"
	start := strings.ToLower(trimBlanks(text[:min(len(text), 100)]))
	switch {
	case strings.HasPrefix(text, "PK\x03\x04"):
		return "this is a Word document or a zip archive, not a text file" + advice
	case strings.HasPrefix(text, "%PDF-"):
		return "this is a PDF, not a text file" + advice
	case strings.HasPrefix(text, `{\rtf`):
		return "this is a rich text (RTF) document" + advice
	case strings.HasPrefix(start, "<!doctype html"), strings.HasPrefix(start, "<html"):
		return "this is a web page" + advice
	case strings.HasPrefix(start, "{") && strings.Contains(text, `"nbformat"`):
		return "this is a Jupyter notebook; write its warrior to a file with `save`"
	case strings.HasPrefix(text, champion), strings.HasPrefix(text, Decode([]byte(champion))):
		return "this is a compiled champion " + otherCorewar
	case strings.Contains(strings.TrimRight(text, "\x00"), "\x00"):
		return "this is a binary file, or UTF-16 with no byte order mark" + advice + " in UTF-8"
	}
	return ""
}

const escape = '\x1B'

func hasColourCode(l line) bool {
	return slices.ContainsFunc(l.tokens, func(t token) bool { return t.text[0] == escape })
}

// isChampionLine reports whether a line is like `.name "x"` or `sti r1, %:l, %1`.
func isChampionLine(l line) bool {
	tokens := l.tokens
	if len(tokens) > 2 && tokens[0].kind == '.' && tokens[2].kind == '"' {
		return tokens[1].text == "name" || tokens[1].text == "comment"
	}
	if len(tokens) > 2 && tokens[1].kind == ':' {
		tokens = tokens[2:]
	}
	opcodes := []string{"live", "ld", "st", "zjmp", "ldi", "sti", "fork", "lld", "lldi", "lfork"}
	return slices.Contains(opcodes, tokens[0].text) && hasKind(tokens, '%')
}

// hasAddress reports whether a line is an instruction after a number, as in `0012: MOV 0, 1` or `[3] DAT 0`.
func (a *assembler) hasAddress(tokens []token) bool {
	n := 0
	for n < len(tokens) && (tokens[n].kind != wordKind || n > 0 && tokens[n-1].kind == numberKind && !tokens[n-1].spaced) {
		n++
	}
	return hasKind(tokens[:n], numberKind) && a.readsAsInstruction(tokens[n:])
}

// isTable reports whether a text starts with rows that all have the same number of fields.
func isTable(text string) bool {
	const enough = 10 // rows
	for _, separator := range ",;\t" {
		reader := csv.NewReader(strings.NewReader(text))
		reader.Comma = separator
		rows := 0
		row, err := reader.Read()
		if err != nil || len(row) < 2 {
			continue
		}
		if strings.TrimSpace(row[0]) == "" && separator != ',' || strings.HasPrefix(row[1], " ") {
			continue // an indent, a comment or a list of operands
		}
		for ; err == nil && rows < enough; rows++ {
			_, err = reader.Read()
		}
		if rows > 1 && (err == nil || errors.Is(err, io.EOF)) {
			return true
		}
	}
	return false
}
