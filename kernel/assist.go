package kernel

import (
	"unicode/utf8"

	"github.com/corebook/corebook/display"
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

func (k *Kernel) complete(r *request) error {
	var at caret
	if err := r.decode(&at); err != nil {
		return err
	}
	words, from, to := k.interpreter.Complete(at.Code, at.offset())
	start, end := utf8.RuneCountInString(at.Code[:from]), utf8.RuneCountInString(at.Code[:to])
	matches, types := make([]string, len(words)), make([]object, len(words))
	for i, word := range words {
		matches[i] = word.Text
		types[i] = object{"start": start, "end": end, "text": word.Text, "type": word.Kind, "signature": word.Signature}
	}
	k.reply(r, object{
		"status": "ok", "matches": matches, "cursor_start": start, "cursor_end": end,
		"metadata": object{"_jupyter_types_experimental": types},
	})
	return nil
}

func (k *Kernel) inspect(r *request) error {
	var at caret
	if err := r.decode(&at); err != nil {
		return err
	}
	k.reply(r, inspection(k.interpreter.Inspect(at.Code, at.offset())))
	return nil
}

func inspection(help *display.Bundle) object {
	if help == nil {
		return object{"status": "ok", "found": false, "data": object{}, "metadata": object{}}
	}
	return bundleContent(*help, object{"status": "ok", "found": true})
}

func (k *Kernel) isComplete(r *request) error {
	var content struct{ Code string }
	if err := r.decode(&content); err != nil {
		return err
	}
	status, indent := k.interpreter.IsComplete(content.Code)
	reply := object{"status": status}
	if status == "incomplete" {
		reply["indent"] = indent
	}
	k.reply(r, reply)
	return nil
}
