package redcode

import (
	"cmp"
	"strings"
	"unicode"
	"unicode/utf8"
)

// An outline is a source's Header, and where the warrior lies within a mail: the
// first ;redcode line discards what came before it, and a second ends the warrior.
type outline struct {
	Header
	body           span
	opener, closer logicalLine // those two lines; empty where there is none
	names          []credit    // each ;name line up to the closer
}

// A credit is a ;name or ;author line.
type credit struct {
	at    int
	value string
	tight bool // no blank follows the semicolon
	code  int  // how many lines of the body above it are not comments
}

func readOutline(text string) outline {
	o := outline{body: span{0, len(text)}}
	var authors []credit
	var strategy []string
	code := 0
	for line := range logicalLines(text, o.body) {
		name, rest, tight := directive(line.text)
		opened := o.body.from > 0
		if name == "redcode" && tight && opened {
			o.closer, o.body.to = line, line.from
			break
		}
		switch name {
		case "":
			start := trimBlanks(line.text)
			if rules, stated := strings.CutPrefix(start, rulesComment); stated {
				o.Rules = tidy(rules)
			} else if start != "" && start[0] != ';' {
				code++
			}
		case "redcode":
			if tight {
				o.opener, o.body.from, code = line, line.to, 0
			}
			if tight || !opened {
				o.Hill = hillName(rest)
			}
		case "name":
			o.RawName = rest
			o.names = addCredit(o.names, credit{line.from, rest, tight, code})
		case "author":
			o.RawAuthor = rest
			authors = addCredit(authors, credit{line.from, rest, tight, code})
		case "strategy":
			strategy = append(strategy, tidy(rest))
		}
	}
	o.Name, o.Author = chooseCredit(o.names).value, chooseCredit(authors).value
	o.Strategy = tidy(strings.Join(strategy, "\n"))
	o.Rules = cmp.Or(o.Rules, rulesOfHill(o.Hill))
	switch {
	case Dialect(o.Hill).Historic():
		o.Dialect = Dialect(o.Hill)
	case Dialect(firstWord(o.Rules)).Historic():
		o.Dialect = Dialect94 // A modern warrior was saved under those rules, and keeps its meaning.
	}
	return o
}

// addCredit passes over a comment that only starts with the word, such as "; name of the step".
// With a blank after the semicolon, a line must look like a name and stand where one would.
func addCredit(credits []credit, c credit) []credit {
	c.value = tidy(c.value)
	if afterColon, ok := strings.CutPrefix(c.value, ": "); ok {
		c.value = trimBlanks(afterColon)
	}
	if c.tight {
		return append(credits, c)
	}
	first, _ := utf8.DecodeRuneInString(c.value)
	isSentence := unicode.IsLower(first) && strings.Contains(c.value, " ")
	if isSentence || len(credits) == 0 && c.code > 0 || len(credits) > 0 && credits[len(credits)-1].tight {
		return credits
	}
	return append(credits, c)
}

// chooseCredit returns the last of the lines that stand together, with no code between them.
func chooseCredit(credits []credit) credit {
	var chosen credit
	for i, c := range credits {
		if i == 0 || c.code <= chosen.code {
			chosen = c
		}
	}
	return chosen
}

// Split cuts a stream of warriors, each of which starts with a ;redcode line.
func Split(text string) []string {
	var parts []string
	for {
		body := readOutline(text).body
		parts = append(parts, text[:body.to])
		text = text[body.to:]
		if text == "" {
			return parts
		}
	}
}
