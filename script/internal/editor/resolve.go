package editor

import (
	"cmp"

	"github.com/corebook/corebook/internal/text"
	"github.com/corebook/corebook/script/internal/bindings/api"
	"github.com/corebook/corebook/script/internal/js/native"
	"github.com/corebook/corebook/script/internal/js/syntax"
	"github.com/dop251/goja"
)

// A referent is what is known of an expression without running any of it: its
// value, or what the API table says it will be, or both, or neither.
type referent struct {
	value    goja.Value
	topic    api.Topic
	isResult bool // the topic is a function, and this is what it returns
}

// resolve follows a chain such as match(a, b).outcomes[0]. It calls nothing, not even a getter.
func (e *Editor) resolve(chain []syntax.Step) referent {
	r := referent{value: e.Runtime.GlobalObject()}
	for _, step := range chain {
		switch step.Kind {
		case syntax.Member:
			r = e.member(r, step.Name)
		case syntax.Index:
			element, isList := e.Table.ElementOf(r.topic)
			r = e.member(r, cmp.Or(step.Name, "0"))
			if r.value == nil && isList {
				r.topic = element
			}
		case syntax.Call:
			r = referent{topic: r.topic, isResult: true}
		case syntax.Literal:
			r = referent{value: native.Prototype(e.Runtime, step.Name)}
		case syntax.Unknown:
			r = referent{}
		}
	}
	return r
}

func (e *Editor) member(owner referent, name string) (r referent) {
	r.topic, _ = api.Named(e.documentedMembers(owner), name)
	for object := e.objectOf(owner); object != nil && r.value == nil; object = object.Prototype() {
		property := e.Engine.Reflection.Descriptor(object, e.Runtime.ToValue(name))
		if property.IsAccessor() {
			if object == e.Runtime.GlobalObject() { // It is a const.
				r.value = object.Get(name)
			}
			break
		}
		r.value = property.Value
	}
	if topic, ok := e.TopicOf(r.value); ok && (topic.Kind != "class" || r.topic.Name == "") {
		r.topic = topic
	}
	return r
}

func (e *Editor) documentedMembers(r referent) []api.Topic {
	if r.topic.Kind == "function" && !r.isResult {
		return r.topic.Members
	}
	if name := api.ClassName(r.value); name != "" {
		class, _ := e.Table.Topic(name)
		return class.Members
	}
	if members := e.Table.MembersOf(r.topic); members != nil {
		return members
	}
	return r.topic.Members
}

// objectOf returns the object that has a referent's properties, or nil.
func (e *Editor) objectOf(r referent) *goja.Object {
	runtime := e.Runtime
	if r.value == nil {
		if _, isList := e.Table.ElementOf(r.topic); isList {
			return native.Prototype(runtime, "Array")
		} else if r.topic.Type == "string" || r.topic.Type == "number" {
			return native.Prototype(runtime, text.Capitalize(r.topic.Type))
		}
		return nil
	}
	if native.IsNothing(r.value) {
		return nil
	}
	return native.Target(r.value.ToObject(runtime)) // A trap would be the user's code.
}

// enclosing returns the function whose brackets a position is in, and the
// parameter or option that is being given there. Where a key of an object is due,
// it returns the keys that would do.
func (e *Editor) enclosing(at syntax.Position) (function, parameter api.Topic, keys []api.Topic) {
	call := len(at.Open) - 1
	for call >= 0 && at.Open[call].Sign != '(' {
		call--
	}
	if call < 0 || len(at.Open[call].Before) == 0 {
		return function, parameter, nil
	}
	function = e.resolve(at.Open[call].Before).topic
	parameter = function.Argument(at.Open[call].Argument)
	for i, bracket := range at.Open[call+1:] {
		if bracket.Sign != '{' {
			continue
		}
		keys = parameter.Params
		if i == 0 && keys == nil {
			keys = function.Options()
		}
		parameter, _ = api.Named(keys, bracket.Key)
		if bracket.Key != "" {
			keys = nil
		}
	}
	return function, parameter, keys
}
