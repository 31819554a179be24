package engine

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/corebook/corebook/internal/suggest"
	"github.com/corebook/corebook/script/internal/js/guard"
	"github.com/corebook/corebook/script/internal/js/syntax"
)

// advise improves on one of goja's messages, if it can.
func (e *Engine) advise(name, message string, at place) string {
	if word, ok := strings.CutSuffix(message, " is not defined"); ok && name == "ReferenceError" {
		others := slices.DeleteFunc(e.Globals(), func(s string) bool { return s == word })
		if nearest, ok := suggest.Nearest(word, others); ok {
			return message + ". Did you mean " + nearest + "?"
		}
	}
	if strings.HasPrefix(message, "match timeout after") { // and then the whole text that was searched
		return fmt.Sprintf("A regular expression searched for more than %v. "+
			"Is there a repetition inside a repetition, as in (a+)+?", guard.MaxSearch)
	}
	before, after := at.split()
	callee := syntax.Scan(before)
	if name == "TypeError" && isNotCallable(message) && callee.Word != "" && strings.HasPrefix(after, "(") {
		if hint, ok := e.NotCallable(callee); ok {
			return callee.Word + " is not a function" + hint
		}
	}
	return message
}

// isNotCallable knows goja's messages that name the value that was called, and not the expression.
func isNotCallable(message string) bool {
	starts := []string{"Not a function", "Object has no member", "Value is not an object", "Value is not callable"}
	return slices.ContainsFunc(starts, func(start string) bool { return strings.HasPrefix(message, start) })
}

// adviseOnSyntax improves on the message of a syntax error, if it can.
func adviseOnSyntax(message string, at place) string {
	if words := strings.Fields(at.text); len(words) > 0 && (words[0] == "import" || words[0] == "export") {
		message += `. There is no import or export: use require("./file.js") and module.exports`
	}
	if number := groupedNumberAt(at); number != "" {
		message += ". Write " + number + " in digits alone: " + strings.Join(strings.FieldsFunc(number, isNoDigit), "")
	}
	return message
}

// groupedNumberAt finds a number such as 4,000 or 4 000 at a place, or just before it.
func groupedNumberAt(at place) string {
	grouped := regexp.MustCompile(`\b\d{1,3}([,.'\pZ]\d{3})+\b`)
	for _, span := range grouped.FindAllStringIndex(at.text, -1) {
		number := at.text[span[0]:span[1]]
		_, err := strconv.ParseFloat(number, 64) // 1.250 is a number as it stands
		if err != nil && span[0] < at.column && at.column <= span[1]+1 {
			return number
		}
	}
	return ""
}

func isNoDigit(r rune) bool { return !unicode.IsDigit(r) }
