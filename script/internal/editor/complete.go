package editor

import (
	"os"
	"slices"
	"strings"

	"github.com/corebook/corebook/display"
	"github.com/corebook/corebook/redcode"
	"github.com/corebook/corebook/script/internal/js/syntax"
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
	_, parameter, keys := e.enclosing(at)
	constants, constantDue := e.constantsAt(code, at)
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
