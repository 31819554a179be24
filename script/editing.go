package script

import (
	"context"
	"errors"
	"strings"
	"time"

	"github.com/corebook/corebook/display"
	"github.com/corebook/corebook/script/internal/editor"
	"github.com/corebook/corebook/script/internal/js/cell"
	"github.com/corebook/corebook/script/internal/js/syntax"
)

// lookupTime bounds completion and inspection, which must not hang an editor.
const lookupTime = time.Second

// look answers a question about the variables. If it fails, there is no answer.
func look[T any](h *Host, question func() T) T {
	ctx, cancel := context.WithTimeout(context.Background(), lookupTime)
	defer cancel()
	answer, _ := do(ctx, h.session, nil, func() (T, error) { return question(), nil })
	return answer
}

// Complete returns the words that could replace code[from:to].
func (h *Host) Complete(code string, cursor int) (words []display.Completion, from, to int) {
	cursor = min(max(cursor, 0), len(code))
	var typed string
	switch c, before := classify(code), strings.TrimSpace(code[:cursor]); {
	case strings.HasPrefix(before, "%") && !strings.ContainsAny(code[strings.Index(code, "%"):cursor], " \t\n"):
		typed, words = before, editor.Matching(magics(), before, "magic")
	case cursor < c.cut:
	case c.language == redcodeCell:
		typed, words = editor.CompleteRedcode(c.text, cursor-c.cut)
	default:
		at := syntax.Scan(code[c.cut:cursor])
		if at.InString {
			at.Word = strings.TrimLeft(at.Word, " ")
		}
		typed = at.Word
		words = look(h, func() []display.Completion { return h.editor.CompleteJavaScript(code[c.cut:cursor], at) })
	}
	return words, cursor - len(typed), cursor
}

// Inspect returns help on the word at the cursor or, failing that, on the call
// that the cursor is in. It returns nil if there is none.
func (h *Host) Inspect(code string, cursor int) *display.Bundle {
	cursor = min(max(cursor, 0), len(code))
	switch c := classify(code); {
	case cursor < c.cut:
		return nil
	case c.language == redcodeCell:
		return editor.InspectRedcode(c.text, cursor-c.cut)
	default:
		return look(h, func() *display.Bundle { return h.editor.InspectJavaScript(c.text, cursor-c.cut) })
	}
}

// IsComplete tells a console whether to run the code or to ask for another line.
// It returns Jupyter's "complete", "incomplete" or "invalid", and that line's indent.
func (h *Host) IsComplete(code string) (status, indent string) {
	c := classify(code)
	switch c.language {
	case helpCell:
		return "complete", ""
	case unknownCell:
		return "invalid", ""
	case redcodeCell: // nothing but END or an empty line says that a warrior is whole
		lines := strings.Split(code, "\n")
		if last := strings.Fields(lines[len(lines)-1]); len(last) == 0 || strings.EqualFold(last[0], "end") {
			return "complete", ""
		}
		return "incomplete", ""
	default:
	}
	_, err := cell.Compile(cell.Cell, "", c.text)
	if err == nil && (c.magic == nil || strings.TrimSpace(c.text) != "") {
		return "complete", ""
	}
	fault, isFault := errors.AsType[*cell.SyntaxError](err)
	if open := syntax.Scan(c.text); !isFault || fault.Unfinished || open.InMultiline {
		return "incomplete", strings.Repeat("  ", open.Depth())
	}
	return "invalid", ""
}
