package editor

import (
	"fmt"
	"strings"

	"github.com/corebook/corebook/display"
	"github.com/corebook/corebook/internal/suggest"
	"github.com/corebook/corebook/mars/render"
	"github.com/corebook/corebook/redcode"
	"github.com/corebook/corebook/script/internal/bindings/api"
	"github.com/corebook/corebook/script/internal/js/native"
	"github.com/corebook/corebook/script/internal/js/syntax"
	"github.com/dop251/goja"
)

func (e *Editor) overview() *display.Bundle {
	const more = "A cell such as `match?` explains one of these. " +
		"`MOV?` explains a word of Redcode, `redcode?` lists them, and `rules?` lists the presets."
	return &display.Bundle{Text: e.Table.Overview() + "\n\n" + api.Wrap(more, "")}
}

// Help is the function help: it explains a value or a name, or for nil lists all there is.
func (e *Editor) Help(topic goja.Value) (*display.Bundle, error) {
	switch {
	case topic == nil:
		return e.overview(), nil
	case goja.IsString(topic):
		return e.HelpOn(topic.String())
	}
	return e.helpOnValue(topic), nil
}

// HelpOn explains a name: of a variable, of something in the API, or of Redcode.
func (e *Editor) HelpOn(name string) (*display.Bundle, error) {
	name = strings.TrimSpace(name)
	if name == "" {
		return e.overview(), nil
	}
	if at := syntax.Scan(name); at.Word != "" && (len(at.Owner) > 0 || at.Word == name) {
		if bundle := e.helpAt(at); bundle != nil {
			return bundle, nil
		}
	}
	if topic, ok := e.Table.Topic(name); ok {
		return &display.Bundle{Text: e.Table.Help(topic)}, nil
	}
	switch name {
	case "redcode":
		return redcodeOverview(), nil
	case "rules", "presets":
		const usage = `Give one as {rules: "tiny"}, or change it: {rules: {preset: "tiny", cycles: 1000}}. See also CustomRules?`
		return new(display.Stack(render.Presets().Bundle(), display.Note(usage))), nil
	}
	opcode, _, _ := strings.Cut(name, ".")
	for _, word := range []string{name, "." + name, ";" + name, opcode} {
		if topic, ok := redcode.Help(word); ok {
			return &display.Bundle{Text: topic.String()}, nil
		}
	}
	known := append(e.Engine.Globals(), redcode.Words("")...)
	if nearest, ok := suggest.Nearest(name, known); ok {
		return nil, fmt.Errorf("there is no help on %q; did you mean %s?", name, nearest)
	}
	return nil, fmt.Errorf("there is no help on %q; help() lists what there is", name)
}

// helpAt explains the name at the end of some JavaScript, or returns nil.
func (e *Editor) helpAt(at syntax.Position) *display.Bundle {
	r := e.member(e.resolve(at.Owner), at.Word)
	switch {
	case r.topic.Name != "" && r.topic.Kind != "class":
		return &display.Bundle{Text: e.Table.Help(r.topic)}
	case r.value != nil:
		return e.helpOnValue(r.value)
	}
	return nil
}

func (e *Editor) helpOnValue(value goja.Value) *display.Bundle {
	topic, documented := e.TopicOf(value)
	switch brief := api.Brief(value); {
	case documented && brief != "":
		return &display.Bundle{Text: brief + "\n\n" + e.Table.Help(topic)}
	case documented:
		return &display.Bundle{Text: e.Table.Help(topic)}
	case native.IsFunction(value) && !strings.Contains(value.String(), "[native code]"):
		return &display.Bundle{Text: value.String()}
	}
	return &display.Bundle{Text: e.Printer.Value(value)}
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
