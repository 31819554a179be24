package editor

import (
	"fmt"
	"strings"

	"github.com/corebook/corebook/display"
	"github.com/corebook/corebook/internal/suggest"
	"github.com/corebook/corebook/mars/render"
	"github.com/corebook/corebook/redcode"
	"github.com/corebook/corebook/script/internal/bindings/api"
	"github.com/corebook/corebook/script/internal/js/syntax"
	"github.com/dop251/goja"
)

func (e *Editor) overview() display.Bundle {
	return display.Bundle{Text: e.Table.Overview() + "\n\n" + api.Wrap(
		"A cell such as `match?` explains one of these. `MOV?` explains a word of Redcode, `redcode?` lists them, and `rules?` lists the presets.", "")}
}

// Help is the function help: it explains a value or a name, or for nil lists all there is.
func (e *Editor) Help(topic goja.Value) (display.Bundle, error) {
	if topic == nil {
		return e.overview(), nil
	}
	if !goja.IsString(topic) {
		return e.helpOnValue(topic), nil
	}
	bundle, err := e.HelpOn(topic.String())
	if err != nil {
		return display.Bundle{}, err
	}
	return *bundle, nil
}

// HelpOn explains a name: of a variable, of something in the API, or of Redcode.
func (e *Editor) HelpOn(name string) (*display.Bundle, error) {
	name = strings.TrimSpace(name)
	if name == "" {
		return new(e.overview()), nil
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
		return new(e.helpOnValue(r.value))
	}
	return nil
}

func (e *Editor) helpOnValue(value goja.Value) display.Bundle {
	topic, documented := e.Binder.TopicOf(value)
	_, isFunction := goja.AssertFunction(value)
	switch brief := api.Brief(value); {
	case documented && brief != "":
		return display.Bundle{Text: brief + "\n\n" + e.Table.Help(topic)}
	case documented:
		return display.Bundle{Text: e.Table.Help(topic)}
	case isFunction && !strings.Contains(value.String(), "[native code]"):
		return display.Bundle{Text: value.String()}
	}
	return display.Bundle{Text: e.Engine.Printer.Value(value)}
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

// InspectJavaScript explains the word at the cursor, or the call that it is in, or returns nil.
func (e *Editor) InspectJavaScript(code string, cursor int) *display.Bundle {
	at := syntax.Scan(code[:cursor+syntax.WordLength(code[cursor:])])
	function, _, keys := e.enclosing(at)
	if key, ok := api.Named(keys, at.Word); ok {
		return &display.Bundle{Text: e.Table.Help(key)}
	}
	if at.Word != "" && !at.InString {
		if bundle := e.helpAt(at); bundle != nil {
			return bundle
		}
	}
	if at.InString || len(at.Open) == 0 && len(at.Owner) == 0 { // It may be Redcode in a string, or too short to tell.
		if bundle := InspectRedcode(code, cursor); bundle != nil {
			return bundle
		}
	}
	if function.Name != "" {
		return &display.Bundle{Text: e.Table.Help(function)}
	}
	return nil
}

// InspectRedcode explains the word or sign at the cursor, or returns nil.
func InspectRedcode(text string, cursor int) *display.Bundle {
	if topic, ok := redcode.HelpAt(text, cursor); ok {
		return &display.Bundle{Text: topic.String()}
	}
	return nil
}
