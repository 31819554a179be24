package kernel

import (
	"unicode/utf8"
)

// A caret is a place in a cell. The protocol counts code points, and an
// Interpreter counts bytes.
type caret struct {
	Code     string `json:"code"`
	Position *int   `json:"cursor_pos"`
}

func (c caret) offset() int {
	if c.Position != nil {
		points := 0
		for offset := range c.Code {
			if points >= *c.Position {
				return offset
			}
			points++
		}
	}
	return len(c.Code)
}

func (k *Kernel) complete(at caret) object {
	words, from, to := k.interpreter.Complete(at.Code, at.offset())
	start, end := utf8.RuneCountInString(at.Code[:from]), utf8.RuneCountInString(at.Code[:to])
	matches, types := make([]string, len(words)), make([]object, len(words))
	for i, word := range words {
		matches[i] = word.Text
		types[i] = object{"start": start, "end": end, "text": word.Text, "type": word.Kind, "signature": word.Signature}
	}
	return object{
		"status": "ok", "matches": matches, "cursor_start": start, "cursor_end": end,
		"metadata": object{"_jupyter_types_experimental": types},
	}
}

func (k *Kernel) inspect(at caret) object {
	help := k.interpreter.Inspect(at.Code, at.offset())
	if help == nil {
		return object{"status": "ok", "found": false, "data": object{}, "metadata": object{}}
	}
	return bundleContent(*help, object{"status": "ok", "found": true})
}

func (k *Kernel) isComplete(cell struct{ Code string }) object {
	status, indent := k.interpreter.IsComplete(cell.Code)
	if status == "incomplete" {
		return object{"status": status, "indent": indent}
	}
	return object{"status": status}
}
