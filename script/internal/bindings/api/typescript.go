package api

import (
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/corebook/corebook/internal/text"
	"github.com/dop251/goja"
)

// Declarations writes the table for editors, as a .d.ts file.
func (t *Table) Declarations() string {
	var b strings.Builder
	for _, topic := range t.Topics() {
		b.WriteString("\n" + comment("", topic))
		switch {
		case topic.Kind == "class":
			b.WriteString("interface " + topic.Name + " " + t.extends(topic) + memberBlock(topic, "") + "\n")
		case topic.Kind == "type":
			b.WriteString("type " + topic.Name + " = " + topic.Type + ";\n")
		case topic.Kind == "function":
			for _, form := range callForms(topic) {
				b.WriteString("declare function " + form + ";\n")
			}
			if len(topic.Members) > 0 {
				b.WriteString("declare namespace " + topic.Name + " " + memberBlock(topic, "function ") + "\n")
			}
		case topic.Type == "": // an interface, which merges with an editor's own idea of console
			name := text.Capitalize(topic.Name)
			fmt.Fprintf(&b, "declare var %s: %s;\ninterface %[2]s %s\n", topic.Name, name, memberBlock(topic, ""))
		default:
			b.WriteString("declare var " + topic.Name + ": " + topic.Type + ";\n")
		}
	}
	return b.String()
}

// extends is the clause for a class that reads as one of its fields.
func (t *Table) extends(class Topic) string {
	if indexed := t.classes[class.goType].Indexed; indexed != "" {
		return "extends ReadonlyArray<" + class.Name + `["` + indexed + `"][number]> `
	}
	return ""
}

func memberBlock(owner Topic, keyword string) string {
	block := "{\n"
	for _, member := range owner.Members {
		block += comment("  ", member)
		if member.Kind != "function" {
			block += "  " + member.ShortName() + ": " + member.Type + ";\n"
			continue
		}
		for _, form := range callForms(member) {
			block += "  " + keyword + form + ";\n"
		}
	}
	return block + "}"
}

// callForms writes a function's signatures. Options may stand in place of any
// optional argument, which takes one signature for each.
func callForms(function Topic) (forms []string) {
	var ordered []string
	var options []*spec
	for _, p := range function.Options() {
		options = append(options, p.param)
	}
	add := func(arguments ...string) {
		list := strings.Join(slices.Concat(ordered, arguments), ", ")
		forms = append(forms, function.ShortName()+"("+list+"): "+function.Type)
	}
	last := "options?: " + objectType(options)
	for _, p := range function.Params[:len(function.Params)-len(options)] {
		switch {
		case len(options) == 0:
			ordered = append(ordered, p.param.declaration())
		case p.param.kind == rest:
			add(p.param.declaration())
			add("..." + p.Name + ": [..." + p.Type + ", " + objectType(options) + "]")
			return forms
		case !p.param.required:
			add(last)
			fallthrough
		default:
			ordered = append(ordered, p.Name+": "+p.Type)
		}
	}
	if len(options) == 0 {
		add()
	} else {
		add(last)
	}
	return forms
}

func comment(indent string, topic Topic) string {
	lines := []string{topic.Doc}
	for _, p := range topic.Params {
		if p.Doc != "" && p.Kind == "option" {
			lines = append(lines, "@param options."+p.Name+" "+p.Doc)
		} else if p.Doc != "" {
			lines = append(lines, "@param "+p.Name+" "+p.Doc)
		}
	}
	if topic.Example != "" {
		lines = append(append(lines, "@example"), strings.Split(topic.Example, "\n")...)
	}
	text := strings.ReplaceAll(strings.Join(lines, "\n"+indent+" * "), "*/", `*\/`)
	switch {
	case text == "":
		return ""
	case len(lines) == 1:
		return indent + "/** " + text + " */\n"
	}
	return indent + "/**\n" + indent + " * " + text + "\n" + indent + " */\n"
}

// typeOf writes, in TypeScript, what Binder.Value makes of a Go type.
func (t *Table) typeOf(goType reflect.Type) string {
	switch {
	case goType == nil:
		return "void"
	case t.classes[goType] != nil:
		return t.classes[goType].Name
	case goType == reflect.TypeFor[Object]():
		return "Record<string, any>"
	case goType.Kind() == reflect.Interface || goType.Implements(reflect.TypeFor[goja.Value]()):
		return "any"
	case goType.Kind() != reflect.Array && elementOf(goType) != nil:
		return arrayOf(t.typeOf(elementOf(goType)))
	}
	var parts []string
	switch goType.Kind() {
	case reflect.String:
		return "string"
	case reflect.Bool:
		return "boolean"
	case reflect.Pointer:
		return t.typeOf(goType.Elem()) + " | null"
	case reflect.Map:
		return "Record<string, " + t.typeOf(goType.Elem()) + ">"
	case reflect.Array:
		for range goType.Len() {
			parts = append(parts, t.typeOf(goType.Elem()))
		}
		return "[" + strings.Join(parts, ", ") + "]"
	case reflect.Struct:
		for _, field := range structFields(goType) {
			parts = append(parts, field.name+": "+t.typeOf(field.goType))
		}
		return "{" + strings.Join(parts, ", ") + "}"
	default:
		return "number"
	}
}

func arrayOf(element string) string {
	depth := 0
	for _, r := range element {
		switch {
		case strings.ContainsRune("{[(", r):
			depth++
		case strings.ContainsRune("}])", r):
			depth--
		case depth == 0 && strings.ContainsRune("|&=", r):
			return "(" + element + ")[]"
		}
	}
	return element + "[]"
}

// declaration writes a parameter as TypeScript does.
func (s *spec) declaration() string {
	switch {
	case s.kind == rest:
		return "..." + s.name + ": " + s.typeScript
	case s.required:
		return s.name + ": " + s.typeScript
	}
	return s.name + "?: " + s.typeScript
}

func objectType(options []*spec) string {
	parts := make([]string, len(options))
	for i, option := range options {
		parts[i] = option.declaration()
	}
	return fmt.Sprintf("{%s}", strings.Join(parts, ", "))
}
