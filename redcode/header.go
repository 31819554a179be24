package redcode

import (
	"cmp"
	"strings"

	"github.com/corebook/corebook/internal/text"
)

// A Header is what a source says of itself in comments.
type Header struct {
	Name, Author, Strategy string
	Hill                   string  // what follows ";redcode-", in lower case
	Dialect                Dialect // set only if Hill or Rules is historic

	// Rules are those that the source asks for, as a mars.Config writes them: what follows
	// ";corebook rules" or, without that line, the Hill if it stands for one set of rules.
	Rules string

	// RawName and RawAuthor keep the trailing blanks and the bytes that are not
	// UTF-8, as pMARS prints them.
	RawName, RawAuthor string
}

// rulesComment starts the line in which a saved file keeps the rules that its Hill cannot name.
const rulesComment = ";corebook rules "

// rulesOfHill returns the preset that a hill stands for, or "". The names
// of other hills say nothing reliable about what a warrior was written for.
func rulesOfHill(hill string) string {
	if Dialect(hill).Historic() || hill == "lp" || hill == "tiny" || hill == "nano" {
		return hill
	}
	return ""
}

// Header reads what the source says of itself.
func (s Source) Header() Header {
	text := withPlainBreaks(s.Text)
	header := readOutline(text).Header
	if text != s.Text {
		raw := readOutline(s.Text)
		header.RawName, header.RawAuthor = raw.RawName, raw.RawAuthor
	}
	return header
}

// directive splits a comment such as ";name Imp" into "name" and "Imp". tight
// says that no blank follows the semicolon. Other lines have no name.
func directive(line string) (name, rest string, tight bool) {
	comment, ok := strings.CutPrefix(trimBlanks(line), ";")
	if !ok {
		return "", "", false
	}
	words := trimBlanks(comment)
	n := wordLength(words)
	for _, name := range [...]string{"redcode", "name", "author", "strategy", "assert"} {
		if n == len(name) && strings.EqualFold(words[:n], name) {
			return name, trimBlanks(words[n:]), len(words) == len(comment)
		}
	}
	// pMARS passes over ";redcode86", so it names a dialect but opens no warrior.
	const end = len("redcode")
	if len(words) > end && strings.EqualFold(words[:end], "redcode") && Dialect(hillName(words[end:])).Historic() {
		return "redcode", words[end:], false
	}
	return "", "", false
}

// hillName reads what follows ";redcode". A historic dialect is found however it
// is spelled, as in "-'86" or " ICWS-1986", since its warrior would die as '94.
func hillName(rest string) string {
	isFiller := func(r rune) bool { return isMinus(r) || isBlank(r) || strings.ContainsRune("_'’‘´`", r) }
	rest = strings.ToLower(rest)
	year := strings.TrimPrefix(strings.TrimLeftFunc(rest, isFiller), "icws")
	year = firstWord(strings.TrimPrefix(strings.TrimLeftFunc(year, isFiller), "19"))
	if Dialect(year).Historic() {
		return year
	}
	return firstWord(strings.TrimLeftFunc(rest, isMinus))
}

func firstWord(text string) string { return text[:wordLength(text)] }

func tidy(text string) string {
	return strings.TrimFunc(strings.ToValidUTF8(text, "\uFFFD"), isBlank)
}

// Comments writes the lines that a source with this header starts with.
func (h Header) Comments() string {
	lines := hillLine(h.Hill) + rulesLine(h.Rules, h.Hill) + commentLine("name", h.Name) + commentLine("author", h.Author)
	var strategy strings.Builder
	for line := range strings.Lines(h.Strategy) {
		strategy.WriteString(commentLine("strategy", line))
	}
	return lines + strategy.String()
}

func hillLine(hill string) string { return strings.TrimSuffix(";redcode-"+hill, "-") + "\n" }

// rulesLine states the rules, unless there are none or the hill already leads to them.
func rulesLine(rules, hill string) string {
	if rules == "" || rules == cmp.Or(rulesOfHill(hill), "94") {
		return ""
	}
	return rulesComment + text.Printable(rules) + "\n"
}

// commentLine keeps a text from spilling out of its comment into the code. An empty text gets no line.
func commentLine(directive, comment string) string {
	comment = strings.TrimSpace(text.Printable(comment))
	if comment == "" {
		return ""
	}
	if strings.HasSuffix(comment, `\`) {
		comment += " "
	}
	return ";" + directive + " " + comment + "\n"
}
