package editor

import (
	"os"
	"slices"
	"strings"

	"github.com/corebook/corebook/display"
	"github.com/corebook/corebook/redcode"
	"github.com/corebook/corebook/script/internal/bindings/api"
	"github.com/corebook/corebook/script/internal/js/native"
	"github.com/corebook/corebook/script/internal/js/syntax"
	"github.com/dop251/goja"
)

// Matching returns the candidates that start with prefix.
func Matching(candidates []string, prefix, kind string) (words []display.Completion) {
	for _, candidate := range candidates {
		if strings.HasPrefix(candidate, prefix) {
			words = append(words, display.Completion{Text: candidate, Kind: kind})
		}
	}
	return words
}

// CompleteJavaScript offers what could stand for the word that is being typed at the end of code.
func (e *Editor) CompleteJavaScript(code string, at syntax.Position) (words []display.Completion) {
	function, parameter, keys := e.enclosing(at)
	constants, constantDue := e.constantsAt(code, at, function.Name)
	switch {
	case at.InComment:
		return nil
	case at.InString && (parameter.Name == "path" || parameter.Name == "files"):
		return Matching(e.pathsLike(at.Word), at.Word, "path")
	case at.InString:
		return Matching(parameter.Words, at.Word, "value")
	case len(at.Owner) > 0:
		return e.members(e.resolve(at.Owner), at.Word)
	case constantDue:
		return slices.DeleteFunc(constants, func(c display.Completion) bool { return !strings.HasPrefix(c.Text, at.Word) })
	case len(keys) > 0:
		for _, key := range keys {
			if strings.HasPrefix(key.Name, at.Word) {
				words = append(words, completionOf(key))
			}
		}
		return words
	case at.Word == "" && len(parameter.Words) > 0:
		for _, word := range parameter.Words {
			words = append(words, display.Completion{Text: `"` + word + `"`, Kind: "value"})
		}
		return words
	}
	words = e.members(e.resolve(nil), at.Word)
	if at.Word != "" {
		words = append(words, Matching(syntax.Keywords(), at.Word, "keyword")...)
	}
	return words
}

// pathsLike lists what is in the folder that a path has reached.
func (e *Editor) pathsLike(typed string) (paths []string) {
	folder := typed[:strings.LastIndex(typed, "/")+1]
	names, _ := e.Folder.List(folder)
	for _, name := range names {
		if info, err := os.Stat(e.Folder.Path(folder + name)); err == nil && info.IsDir() {
			name += "/"
		}
		if name[0] != '.' {
			paths = append(paths, folder+name)
		}
	}
	return paths
}

// CompleteRedcode offers labels as they are written, and keywords in the case that is being typed.
func CompleteRedcode(text string, cursor int) (typed string, words []display.Completion) {
	start := cursor
	for start > 0 && syntax.WordLength(text[start-1:start]) == 1 && text[start-1] != '$' {
		start--
	}
	typed = text[start:cursor]
	line := text[strings.LastIndex(text[:start], "\n")+1 : start]
	var candidates []string
	switch sign := line[max(len(line)-1, 0):]; {
	case sign == "." || strings.TrimSpace(line) == ";":
		for _, topic := range redcode.Topics() {
			if word, ok := strings.CutPrefix(topic.Word, sign); ok {
				candidates = append(candidates, word)
			}
		}
		line = sign
	case !strings.Contains(line, ";"):
		candidates, line = redcode.Words(text[:start]+text[cursor:]), ""
	}
	for _, candidate := range candidates {
		word := display.Completion{Text: candidate, Kind: "variable"}
		if topic, ok := redcode.Help(line + candidate); ok && topic.Word == line+candidate {
			word.Kind, word.Signature = "keyword", topic.Kind
			if topic.Kind != "constant" && typed != strings.ToUpper(typed) {
				word.Text = strings.ToLower(candidate)
			}
		}
		if strings.HasPrefix(word.Text, typed) && !slices.Contains(words, word) {
			words = append(words, word)
		}
	}
	return typed, words
}

// members lists the properties of a referent that start with prefix.
func (e *Editor) members(r referent, prefix string) (found []display.Completion) {
	seen := map[string]bool{}
	wanted := func(name string) bool {
		isWord := name != "" && syntax.WordLength(name) == len(name) && (name[0] < '0' || name[0] > '9')
		return isWord && strings.HasPrefix(name, prefix) && !seen[name]
	}
	add := func(word display.Completion) {
		found = append(found, word)
		seen[word.Text] = true
	}
	for _, topic := range e.documentedMembers(r) {
		if wanted(topic.ShortName()) {
			add(completionOf(topic))
		}
	}
	for object := e.objectOf(r); object != nil; object = object.Prototype() {
		// Every object has hasOwnProperty and its like, which would bury the rest.
		if prefix == "" && object.Prototype() == nil && object != r.value {
			break
		}
		const longArray = 1000 // whose indexes are not worth listing only to drop them
		if kind := native.Kind(object); kind != "Object" && kind != "Function" && native.Length(object) > longArray {
			continue
		}
		for _, name := range object.GetOwnPropertyNames() {
			if wanted(name) {
				add(e.property(object, name))
			}
		}
	}
	slices.SortFunc(found, func(a, b display.Completion) int { return strings.Compare(a.Text, b.Text) })
	return found
}

// property is the completion for one that an object has as its own.
func (e *Editor) property(object *goja.Object, name string) display.Completion {
	switch member := e.member(referent{value: object}, name); {
	case member.topic.ShortName() == name:
		return completionOf(member.topic)
	case native.IsFunction(member.value):
		return display.Completion{Text: name, Kind: "function"}
	case object == e.Runtime.GlobalObject():
		return display.Completion{Text: name, Kind: "variable"}
	}
	return display.Completion{Text: name, Kind: "property"}
}

func completionOf(topic api.Topic) display.Completion {
	if topic.Kind == "function" {
		return display.Completion{Text: topic.ShortName(), Kind: "function", Signature: topic.Signature()}
	}
	kind := strings.Replace(topic.Kind, "option", "property", 1)
	return display.Completion{Text: topic.ShortName(), Kind: kind, Signature: topic.Type}
}
