package api

import (
	"fmt"
	"slices"
	"strings"

	"github.com/corebook/corebook/display"
)

// helpWidth fits a terminal, and Jupyter's tooltip.
const helpWidth = 80

// pageWidth is that of the manual's prose.
const pageWidth = 120

// Help explains a topic in plain text, which every front end can show.
func (t *Table) Help(topic Topic) string {
	var b strings.Builder
	b.WriteString(topic.heading() + "\n\n" + Wrap(topic.Doc, "") + "\n")
	list(&b, "", topic.Params, func(p Topic) string { return p.Name },
		func(p Topic) string { return p.Type + ". " + p.Doc })
	list(&b, "", topic.Members, memberName, Topic.Summary)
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
	for _, chapter := range t.Chapters() {
		globals := slices.DeleteFunc(slices.Clone(chapter.Topics), Topic.isType)
		list(&b, chapter.Title+"\n", globals, Topic.ShortName, Topic.Summary)
	}
	return strings.TrimSpace(b.String())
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

// list writes topics in two columns.
func list(b *strings.Builder, title string, topics []Topic, left, right func(Topic) string) {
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

// Reference writes the whole table as Markdown, to go under a page's title.
func (t *Table) Reference() string {
	var b strings.Builder
	b.WriteString("| Chapter | Names |\n|---|---|\n")
	for _, chapter := range t.Chapters() {
		var links []string
		for _, topic := range chapter.Topics {
			if !topic.isType() {
				links = append(links, fmt.Sprintf("[%s](#%s)", topic.Name, strings.ToLower(topic.Name)))
			}
		}
		fmt.Fprintf(&b, "| %s | %s |\n", chapter.Title, strings.Join(links, ", "))
	}
	for _, chapter := range t.Chapters() {
		b.WriteString("\n## " + chapter.Title + "\n")
		for _, topic := range chapter.Topics {
			writeMarkdown(&b, "###", topic)
		}
	}
	return b.String()
}

func writeMarkdown(b *strings.Builder, level string, topic Topic) {
	title := topic.Name
	if topic.isType() {
		title = "Type " + title
	}
	fmt.Fprintf(b, "\n%s %s\n\n", level, title)
	if topic.heading() != topic.Name {
		b.WriteString("`" + topic.heading() + "`\n\n")
	}
	b.WriteString(wrapTo(pageWidth, topic.Doc, "") + "\n")
	var brief, detailed []Topic
	for _, member := range topic.Members {
		if member.Example != "" || slices.ContainsFunc(member.Params, func(p Topic) bool { return p.param.doc != "" }) {
			detailed = append(detailed, member)
		} else {
			member.Name = strings.TrimPrefix(member.Signature(), topic.Name+".")
			brief = append(brief, member)
		}
	}
	writeTable(b, "Parameter", topic.Params)
	writeTable(b, "Member", brief)
	if topic.Example != "" {
		b.WriteString("\n```js\n" + topic.Example + "\n```\n")
	}
	for _, member := range detailed {
		writeMarkdown(b, level+"#", member)
	}
}

func writeTable(b *strings.Builder, heading string, topics []Topic) {
	if !slices.ContainsFunc(topics, func(t Topic) bool { return t.Doc != "" }) {
		if heading == "Member" && len(topics) > 0 {
			b.WriteString("\n")
			for _, topic := range topics {
				b.WriteString("- `" + topic.Name + "`\n")
			}
		}
		return
	}
	b.WriteString("\n| " + heading + " | Type | Meaning |\n|---|---|---|\n")
	escape := strings.NewReplacer("|", `\|`).Replace
	for _, topic := range topics {
		fmt.Fprintf(b, "| `%s` | `%s` | %s |\n", topic.Name, escape(topic.Type), escape(topic.Doc))
	}
}
