package editor

import (
	"github.com/corebook/corebook/display"
	"github.com/corebook/corebook/redcode"
	"github.com/corebook/corebook/script/internal/bindings/api"
	"github.com/corebook/corebook/script/internal/js/syntax"
)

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
