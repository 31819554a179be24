package script

import (
	"fmt"
	"strings"

	"github.com/corebook/corebook/display"
	"github.com/corebook/corebook/internal/suggest"
	"github.com/corebook/corebook/mars"
	"github.com/corebook/corebook/redcode"
	"github.com/corebook/corebook/script/internal/bindings/api"
	"github.com/corebook/corebook/script/internal/js/syntax"
	"github.com/dop251/goja"
)

func (h *Host) overview() display.Bundle {
	return display.Bundle{Text: h.table.Overview() + "\n\n" + api.Wrap(
		"A cell such as `match?` explains one of these. `MOV?` explains a word of Redcode, `redcode?` lists them, and `rules?` lists the presets.", "")}
}

// helpOn explains a name: of a variable, of something in the API, or of Redcode.
func (h *Host) helpOn(name string) (*display.Bundle, error) {
	name = strings.TrimSpace(name)
	if name == "" {
		bundle := h.overview()
		return &bundle, nil
	}
	if at := syntax.Scan(name); at.Word != "" && (len(at.Owner) > 0 || at.Word == name) {
		if bundle := h.helpAt(at); bundle != nil {
			return bundle, nil
		}
	}
	if topic, ok := h.table.Topic(name); ok {
		return &display.Bundle{Text: h.table.Help(topic)}, nil
	}
	switch name {
	case "redcode":
		return redcodeOverview(), nil
	case "rules", "presets":
		return presetTable(), nil
	}
	opcode, _, _ := strings.Cut(name, ".")
	for _, word := range []string{name, "." + name, ";" + name, opcode} {
		if topic, ok := redcode.Help(word); ok {
			return &display.Bundle{Text: topic.String()}, nil
		}
	}
	known := append(h.engine.Globals(), redcode.Words("")...)
	if nearest, ok := suggest.Nearest(name, known); ok {
		return nil, fmt.Errorf("there is no help on %q; did you mean %s?", name, nearest)
	}
	return nil, fmt.Errorf("there is no help on %q; help() lists what there is", name)
}

// helpAt explains the name at the end of some JavaScript, or returns nil.
func (h *Host) helpAt(at syntax.Position) *display.Bundle {
	r := h.member(h.resolve(at.Owner), at.Word)
	switch {
	case r.topic.Name != "" && r.topic.Kind != "class":
		return &display.Bundle{Text: h.table.Help(r.topic)}
	case r.value != nil:
		bundle := h.helpOnValue(r.value)
		return &bundle
	}
	return nil
}

func (h *Host) helpOnValue(value goja.Value) display.Bundle {
	topic, documented := h.binder.TopicOf(value)
	_, isFunction := goja.AssertFunction(value)
	switch brief := api.Brief(value); {
	case documented && brief != "":
		return display.Bundle{Text: brief + "\n\n" + h.table.Help(topic)}
	case documented:
		return display.Bundle{Text: h.table.Help(topic)}
	case isFunction && !strings.Contains(value.String(), "[native code]"):
		return display.Bundle{Text: value.String()}
	}
	return display.Bundle{Text: h.engine.Printer.Value(value)}
}

func redcodeOverview() *display.Bundle {
	var kinds []string
	words := map[string][]string{}
	for _, topic := range redcode.Topics() {
		if words[topic.Kind] == nil {
			kinds = append(kinds, topic.Kind)
		}
		words[topic.Kind] = append(words[topic.Kind], topic.Word)
	}
	text := "The words and signs of Redcode. A cell such as `MOV?` or `@?` explains one.\n"
	for _, kind := range kinds {
		text += fmt.Sprintf("\n%-12s%s", kind+"s", api.Wrap(strings.Join(words[kind], " "), strings.Repeat(" ", 12)))
	}
	return &display.Bundle{Text: text}
}

func presetTable() *display.Bundle {
	var rows [][]display.Cell
	for _, c := range mars.Presets() {
		rows = append(rows, []display.Cell{
			display.Text(c.Preset), display.Int(c.CoreSize), display.Int(c.Cycles), display.Int(c.Processes), display.Int(c.Length), display.Int(c.Distance),
		})
	}
	bundle := display.Stack(
		display.NewTable([]string{"preset", "coreSize", "cycles", "processes", "length", "distance"}, rows).Bundle(),
		display.Note(`Give one as {rules: "tiny"}, or change it: {rules: {preset: "tiny", cycles: 1000}}. See also CustomRules?`))
	return &bundle
}

// Inspect returns help on the word at the cursor or, failing that, on the call
// that the cursor is in. It returns nil if there is none.
func (h *Host) Inspect(code string, cursor int) *display.Bundle {
	cursor = min(max(cursor, 0), len(code))
	c := classify(code)
	if cursor < c.cut {
		return nil
	}
	if c.language == redcodeCell {
		return redcodeHelpAt(c.text, cursor-c.cut)
	}
	at := syntax.Scan(code[c.cut : cursor+syntax.WordLength(code[cursor:])])
	return look(h, func() *display.Bundle {
		function, _, keys := h.enclosing(at)
		if key, ok := api.Named(keys, at.Word); ok {
			return &display.Bundle{Text: h.table.Help(key)}
		}
		if at.Word != "" && !at.InString {
			if bundle := h.helpAt(at); bundle != nil {
				return bundle
			}
		}
		if at.InString || len(at.Open) == 0 && len(at.Owner) == 0 { // Redcode in a string, or too short to look like it
			if bundle := redcodeHelpAt(code, cursor); bundle != nil {
				return bundle
			}
		}
		if function.Name != "" {
			return &display.Bundle{Text: h.table.Help(function)}
		}
		return nil
	})
}

func redcodeHelpAt(text string, cursor int) *display.Bundle {
	if topic, ok := redcode.HelpAt(text, cursor); ok {
		return &display.Bundle{Text: topic.String()}
	}
	return nil
}
