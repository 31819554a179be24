package api

import (
	"cmp"
	"reflect"
	"slices"
	"strings"

	"github.com/dop251/goja"
)

// A Topic is one documented thing: a function, variable, type, field, method or parameter.
type Topic struct {
	Name    string // such as "match", "display.clear" or "Match.wins"
	Kind    string // "function", "variable", "class", "type", "property" or "option"
	Type    string // in TypeScript; for a function, that of its result
	Doc     string
	Example string

	Params  []Topic  // of a function; of an option that takes an object, its keys
	Members []Topic  // of a class, or the functions that a global holds
	Words   []string // that a parameter accepts

	param  *spec        // of a parameter
	goType reflect.Type // of its value or result, if that is known
}

// ShortName is the last part of the Name.
func (t Topic) ShortName() string { return shortName(t.Name) }

func shortName(name string) string { return name[strings.LastIndex(name, ".")+1:] }

// Summary is the first sentence of the Doc.
func (t Topic) Summary() string {
	if first, _, more := strings.Cut(t.Doc, ". "); more {
		return first + "."
	}
	return t.Doc
}

// Signature is how a function is called, such as "load(path, {rules})", or else the Name.
func (t Topic) Signature() string {
	if t.Kind != "function" {
		return t.Name
	}
	var arguments, options []string
	for _, p := range t.Params {
		switch {
		case p.param.kind == option:
			options = append(options, p.Name)
		case p.param.kind == rest:
			arguments = append(arguments, "..."+p.Name)
		case p.param.required:
			arguments = append(arguments, p.Name)
		default:
			arguments = append(arguments, p.Name+"?")
		}
	}
	if len(options) > 0 {
		arguments = append(arguments, "{"+strings.Join(options, ", ")+"}")
	}
	return t.Name + "(" + strings.Join(arguments, ", ") + ")"
}

// Options returns the parameters that go in an object, which come last.
func (t Topic) Options() []Topic {
	if first := slices.IndexFunc(t.Params, func(p Topic) bool { return p.Kind == "option" }); first >= 0 {
		return t.Params[first:]
	}
	return nil
}

// Argument returns the parameter that takes a function's i'th argument, or else the zero Topic.
func (t Topic) Argument(i int) Topic {
	for j, p := range t.Params {
		if p.param.kind == rest || p.param.kind == positional && j == i {
			return p
		}
	}
	return Topic{}
}

// Named returns the topic with that short name.
func Named(topics []Topic, name string) (Topic, bool) {
	if i := slices.IndexFunc(topics, func(t Topic) bool { return t.ShortName() == name }); i >= 0 {
		return topics[i], true
	}
	return Topic{}, false
}

// Topics returns all the documentation. It is made on first use, to keep start-up light.
func (t *Table) Topics() []Topic {
	if t.topics == nil {
		for _, section := range t.sections {
			t.topics = append(t.topics, t.topicsOf(section)...)
		}
	}
	return t.topics
}

// Topic finds a topic by its whole name.
func (t *Table) Topic(name string) (Topic, bool) {
	first, member, nested := strings.Cut(name, ".")
	i := slices.IndexFunc(t.Topics(), func(topic Topic) bool { return topic.Name == first })
	switch {
	case i < 0:
		return Topic{}, false
	case nested:
		return Named(t.topics[i].Members, member)
	}
	return t.topics[i], true
}

// TopicOf returns the topic of one of the table's functions or variables, or of a result's class.
func (b *Binder) TopicOf(v goja.Value) (Topic, bool) {
	if object, ok := v.(*goja.Object); ok && b.topics[object] != "" {
		return b.Table.Topic(b.topics[object])
	}
	if name := ClassName(v); name != "" {
		return b.Table.Topic(name)
	}
	return Topic{}, false
}

// MembersOf returns what the topic's value has, or for a function its result.
func (t *Table) MembersOf(topic Topic) []Topic {
	goType := topic.goType
	if goType == nil {
		return nil
	}
	if k := t.classes[goType]; k != nil {
		class, _ := t.Topic(k.Name)
		return class.Members
	}
	if _, isList := t.ElementOf(topic); goType.Kind() == reflect.Struct && !isList {
		return t.fieldTopics("", structFields(goType))
	}
	return nil
}

// ElementOf returns what stands for an element of the topic's value, if that is an array.
func (t *Table) ElementOf(topic Topic) (Topic, bool) {
	element := elementOf(topic.goType)
	return Topic{Type: t.typeOf(element), goType: element}, element != nil
}

func elementOf(goType reflect.Type) reflect.Type {
	switch {
	case goType == nil:
	case goType.Kind() == reflect.Struct && goType.Implements(reflect.TypeFor[lazy]()):
		return reflect.Zero(goType).Interface().(lazy).element()
	case goType.Kind() == reflect.Slice || goType.Kind() == reflect.Array:
		return goType.Elem()
	}
	return nil
}

func (t *Table) topicsOf(section Section) (topics []Topic) {
	for _, function := range section.Functions {
		if !strings.Contains(function.Name, ".") {
			topics = append(topics, t.functionTopic("", function))
		}
	}
	for _, variable := range section.Variables {
		topic := Topic{Name: variable.Name, Kind: "variable", Doc: variable.Doc, Example: variable.Example}
		if _, everything := variable.Value.(Everything); everything {
			topic.Type = "typeof globalThis"
		} else if variable.Value != nil {
			topic.goType = reflect.TypeOf(variable.Value)
			topic.Type = t.typeOf(topic.goType)
		}
		topics = append(topics, topic)
	}
	for i, owner := range topics {
		for _, function := range section.Functions {
			if strings.HasPrefix(function.Name, owner.Name+".") {
				topics[i].Members = append(topics[i].Members, t.functionTopic("", function))
			}
		}
	}
	for _, declared := range section.Classes {
		k := declared.erased()
		topic := Topic{Name: k.Name, Kind: "class", Doc: k.Doc, goType: k.goType}
		topic.Members = t.fieldTopics(k.Name+".", k.Fields)
		for _, method := range k.Methods {
			topic.Members = append(topic.Members, t.functionTopic(k.Name+".", method))
		}
		topics = append(topics, topic)
	}
	for _, alias := range section.Aliases {
		topics = append(topics, Topic{Name: alias.Name, Kind: "type", Type: alias.Type, Doc: alias.Doc})
	}
	return topics
}

func (t *Table) functionTopic(prefix string, function Function) Topic {
	return Topic{
		Name: prefix + function.Name, Kind: "function", Type: cmp.Or(function.Returns, t.typeOf(function.Run.result)),
		Doc: function.Doc, Example: function.Example, Params: paramTopics(function.Params), goType: function.Run.result,
	}
}

func (t *Table) fieldTopics(prefix string, fields []Member) (topics []Topic) {
	for _, field := range fields {
		topics = append(topics, Topic{
			Name: prefix + field.name, Kind: "property", Type: cmp.Or(field.typeScript, t.typeOf(field.goType)),
			Doc: field.doc, goType: field.goType,
		})
	}
	return topics
}

func paramTopics(params Params) (topics []Topic) {
	for _, p := range slices.Concat(params.of(positional, rest), params.of(option)) {
		topic := Topic{Name: p.name, Kind: "variable", Type: p.typeScript, Doc: p.doc, Words: p.words, param: p}
		topic.Params = paramTopics(p.keys)
		if p.kind == option {
			topic.Kind = "option"
		}
		if p.fallback != "" {
			topic.Doc = strings.TrimSpace(topic.Doc + " Default: " + p.fallback + ".")
		}
		topics = append(topics, topic)
	}
	return topics
}
