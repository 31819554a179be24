package api

import (
	"fmt"
	"slices"
	"strings"
)

// pageWidth is that of the manual's prose.
const pageWidth = 120

// Reference writes the whole table as Markdown, to go under a page's title.
func (t *Table) Reference() string {
	var b strings.Builder
	b.WriteString("| Chapter | Names |\n|---|---|\n")
	for _, section := range t.sections {
		var links []string
		for _, topic := range t.globalsOf(section) {
			links = append(links, fmt.Sprintf("[%s](#%s)", topic.Name, strings.ToLower(topic.Name)))
		}
		fmt.Fprintf(&b, "| %s | %s |\n", section.Title, strings.Join(links, ", "))
	}
	for _, section := range t.sections {
		b.WriteString("\n## " + section.Title + "\n")
		for _, topic := range t.topicsOf(section) {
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
