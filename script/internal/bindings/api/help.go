package api

import (
	"fmt"
	"slices"
	"strings"

	"github.com/corebook/corebook/display"
)

// helpWidth fits a terminal, and Jupyter's tooltip.
const helpWidth = 80

// Help explains a topic in plain text, which every front end can show.
func (t *Table) Help(topic Topic) string {
	var b strings.Builder
	b.WriteString(topic.heading() + "\n\n" + Wrap(topic.Doc, "") + "\n")
	writeColumns(&b, "", topic.Params, func(p Topic) string { return p.Name },
		func(p Topic) string { return p.Type + ". " + p.Doc })
	writeColumns(&b, "", topic.Members, memberName, Topic.Summary)
	if k := t.classes[topic.goType]; k != nil && topic.Kind != "class" {
		var names []string
		for _, member := range t.MembersOf(topic) {
			names = append(names, memberName(member))
		}
		b.WriteString("\n" + Wrap(k.Name+" has: "+strings.Join(names, ", ")+".", "") + "\n")
	}
	if topic.Example != "" {
		b.WriteString("\nExample:\n  " + strings.ReplaceAll(topic.Example, "\n", "\n  ") + "\n")
	}
	return strings.TrimSpace(b.String())
}

// Overview lists the globals in plain text.
func (t *Table) Overview() string {
	var b strings.Builder
	for _, section := range t.sections {
		writeColumns(&b, section.Title+"\n", t.globalsOf(section), Topic.ShortName, Topic.Summary)
	}
	return strings.TrimSpace(b.String())
}

func (t *Table) globalsOf(section Section) []Topic {
	return slices.DeleteFunc(t.topicsOf(section), Topic.isType)
}

func (t Topic) isType() bool { return t.Kind == "class" || t.Kind == "type" }

func (t Topic) heading() string {
	if t.Type == "" || t.Type == "void" || len(t.Type) > helpWidth {
		return t.Signature()
	}
	return t.Signature() + ": " + t.Type
}

func memberName(member Topic) string {
	if member.Kind == "function" {
		return member.ShortName() + "()"
	}
	return member.ShortName()
}

// writeColumns writes topics in two columns.
func writeColumns(b *strings.Builder, title string, topics []Topic, left, right func(Topic) string) {
	if len(topics) == 0 {
		return
	}
	width := 0
	for _, topic := range topics {
		width = max(width, len(left(topic)))
	}
	b.WriteString("\n" + title)
	for _, topic := range topics {
		line := fmt.Sprintf("  %-*s  %s", width, left(topic), Wrap(right(topic), strings.Repeat(" ", width+4)))
		b.WriteString(strings.TrimRight(line, " ") + "\n")
	}
}

// Wrap breaks text into lines for help. Each but the first starts with indent.
func Wrap(text, indent string) string { return wrapTo(helpWidth, text, indent) }

func wrapTo(width int, text, indent string) string {
	var b strings.Builder
	column := len(indent)
	for i, word := range strings.Fields(text) {
		if i > 0 && column+1+display.Width(word) > width {
			b.WriteString("\n" + indent)
			column = len(indent)
		} else if i > 0 {
			b.WriteByte(' ')
			column++
		}
		b.WriteString(word)
		column += display.Width(word)
	}
	return b.String()
}
