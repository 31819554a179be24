package script

import (
	"context"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/corebook/corebook/display"
	"github.com/corebook/corebook/redcode"
	"github.com/corebook/corebook/script/internal/js/syntax"
)

// lookupTime bounds completion and inspection, which must not hang an editor.
const lookupTime = time.Second

// look answers a question about the variables. If it fails, there is no answer.
func look[T any](h *Host, question func() T) (answer T) {
	ctx, cancel := context.WithTimeout(context.Background(), lookupTime)
	defer cancel()
	found := make(chan T, 1)
	if _, err := h.do(ctx, nil, func() (*display.Bundle, error) { found <- question(); return nil, nil }); err == nil {
		answer = <-found
	}
	return answer
}

// Complete returns the words that could replace code[from:to].
func (h *Host) Complete(code string, cursor int) (words []display.Completion, from, to int) {
	cursor = min(max(cursor, 0), len(code))
	var typed string
	switch c, before := classify(code), strings.TrimSpace(code[:cursor]); {
	case strings.HasPrefix(before, "%") && !strings.ContainsAny(code[strings.Index(code, "%"):cursor], " \t\n"):
		typed, words = before, matching(magics(), before, "magic")
	case cursor < c.cut:
	case c.language == redcodeCell:
		typed, words = completeRedcode(c.text, cursor-c.cut)
	default:
		at := syntax.Scan(code[c.cut:cursor])
		if at.InString {
			at.Word = strings.TrimLeft(at.Word, " ")
		}
		typed, words = at.Word, look(h, func() []display.Completion { return h.completeJavaScript(at) })
	}
	return words, cursor - len(typed), cursor
}

func matching(candidates []string, prefix, kind string) (words []display.Completion) {
	for _, candidate := range candidates {
		if strings.HasPrefix(candidate, prefix) {
			words = append(words, display.Completion{Text: candidate, Kind: kind})
		}
	}
	return words
}

func (h *Host) completeJavaScript(at syntax.Position) (words []display.Completion) {
	_, parameter, keys := h.enclosing(at)
	switch {
	case at.InComment:
		return nil
	case at.InString && (parameter.Name == "path" || parameter.Name == "files"):
		return matching(h.pathsLike(at.Word), at.Word, "path")
	case at.InString:
		return matching(parameter.Words, at.Word, "value")
	case len(at.Owner) > 0:
		return h.members(h.resolve(at.Owner), at.Word)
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
	words = h.members(h.resolve(nil), at.Word)
	if at.Word != "" {
		words = append(words, matching(syntax.Keywords(), at.Word, "keyword")...)
	}
	return words
}

// pathsLike lists what is in the folder that a path has reached.
func (h *Host) pathsLike(typed string) (paths []string) {
	folder := typed[:strings.LastIndex(typed, "/")+1]
	entries, _ := os.ReadDir(h.path(folder))
	for _, entry := range entries {
		if name := entry.Name(); entry.IsDir() && name[0] != '.' {
			paths = append(paths, folder+name+"/")
		} else if name[0] != '.' {
			paths = append(paths, folder+name)
		}
	}
	return paths
}

// completeRedcode offers labels as they are written, and keywords in the case that is being typed.
func completeRedcode(text string, cursor int) (typed string, words []display.Completion) {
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
