package script

import (
	"cmp"
	"slices"
	"strings"

	"github.com/corebook/corebook/display"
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
func (h *Host) resolve(chain []syntax.Step) referent {
	r := referent{value: h.engine.Runtime.GlobalObject()}
	for _, step := range chain {
		switch step.Kind {
		case syntax.Member:
			r = h.member(r, step.Name)
		case syntax.Index:
			element, isList := h.table.ElementOf(r.topic)
			if r = h.member(r, cmp.Or(step.Name, "0")); r.value == nil && isList {
				r.topic = element
			}
		case syntax.Call:
			r = referent{topic: r.topic, isResult: true}
		case syntax.Literal:
			r = referent{value: native.Prototype(h.engine.Runtime, step.Name)}
		case syntax.Unknown:
			r = referent{}
		}
	}
	return r
}

func (h *Host) member(owner referent, name string) (r referent) {
	r.topic, _ = api.Named(h.documentedMembers(owner), name)
	for object := h.objectOf(owner); object != nil && r.value == nil; object = object.Prototype() {
		value, accessor := h.engine.Printer.Property(object, h.engine.Runtime.ToValue(name))
		if accessor != "" && object != h.engine.Runtime.GlobalObject() {
			break
		} else if accessor != "" { // a const
			value = object.Get(name)
		}
		r.value = value
	}
	if topic, ok := h.binder.TopicOf(r.value); ok && (topic.Kind != "class" || r.topic.Name == "") {
		r.topic = topic
	}
	return r
}

func (h *Host) documentedMembers(r referent) []api.Topic {
	if r.topic.Kind == "function" && !r.isResult {
		return r.topic.Members
	}
	if members := h.table.MembersOf(r.topic); members != nil {
		return members
	}
	return r.topic.Members
}

// objectOf returns the object that has a referent's properties, or nil.
func (h *Host) objectOf(r referent) *goja.Object {
	runtime := h.engine.Runtime
	if r.value == nil {
		if _, isList := h.table.ElementOf(r.topic); isList {
			return native.Prototype(runtime, "Array")
		} else if r.topic.Type == "string" || r.topic.Type == "number" {
			return native.Prototype(runtime, capitalize(r.topic.Type))
		}
		return nil
	}
	if proxy, ok := native.Exported[goja.Proxy](r.value); ok {
		return proxy.Target()
	} else if goja.IsUndefined(r.value) || goja.IsNull(r.value) {
		return nil
	}
	return r.value.ToObject(runtime)
}

// members lists the properties of a referent that start with prefix.
func (h *Host) members(r referent, prefix string) (found []display.Completion) {
	seen := map[string]bool{}
	wanted := func(name string) bool {
		ok := !seen[name] && strings.HasPrefix(name, prefix) && syntax.WordLength(name) == len(name) && name != "" && (name[0] < '0' || name[0] > '9')
		seen[name] = true
		return ok
	}
	for _, topic := range h.documentedMembers(r) {
		if wanted(topic.ShortName()) {
			found = append(found, completionOf(topic))
		}
	}
	for object := h.objectOf(r); object != nil; object = object.Prototype() {
		// Every object has hasOwnProperty and its like, which would bury the rest.
		if prefix == "" && object.Prototype() == nil && object != r.value {
			break
		}
		const longArray = 1000 // whose indexes are not worth listing only to drop them
		if kind := native.Kind(object); kind != "Object" && kind != "Function" && native.Length(object) > longArray {
			continue
		}
		for _, name := range object.GetOwnPropertyNames() {
			if !wanted(name) {
				continue
			}
			member, word := h.member(referent{value: object}, name), display.Completion{Text: name, Kind: "property"}
			if _, ok := goja.AssertFunction(member.value); ok {
				word.Kind = "function"
			} else if object == h.engine.Runtime.GlobalObject() {
				word.Kind = "variable"
			}
			if member.topic.ShortName() == name {
				word = completionOf(member.topic)
			}
			found = append(found, word)
		}
	}
	slices.SortFunc(found, func(a, b display.Completion) int { return strings.Compare(a.Text, b.Text) })
	return found
}

func completionOf(topic api.Topic) display.Completion {
	if topic.Kind == "function" {
		return display.Completion{Text: topic.ShortName(), Kind: "function", Signature: topic.Signature()}
	}
	return display.Completion{Text: topic.ShortName(), Kind: strings.Replace(topic.Kind, "option", "property", 1), Signature: topic.Type}
}

// enclosing returns the function whose brackets a position is in, and the
// parameter or option that is being given there. Where a key of an object is due,
// it returns the keys that would do.
func (h *Host) enclosing(at syntax.Position) (function, parameter api.Topic, keys []api.Topic) {
	call := len(at.Open) - 1
	for call >= 0 && at.Open[call].Sign != '(' {
		call--
	}
	if call < 0 || len(at.Open[call].Before) == 0 {
		return function, parameter, nil
	}
	function = h.resolve(at.Open[call].Before).topic
	parameter, _ = function.Argument(at.Open[call].Argument)
	for i, bracket := range at.Open[call+1:] {
		if bracket.Sign != '{' {
			continue
		}
		if keys = parameter.Params; i == 0 && keys == nil {
			keys = function.Options()
		}
		if parameter, _ = api.Named(keys, bracket.Key); bracket.Key != "" {
			keys = nil
		}
	}
	return function, parameter, keys
}
