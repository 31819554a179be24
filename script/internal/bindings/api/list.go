package api

import (
	"reflect"
	"weak"

	"github.com/corebook/corebook/script/internal/js/native"
	"github.com/dop251/goja"
)

// A List becomes an array whose elements are made as they are read, so a
// million of them cost nothing until then.
type List[V any] struct {
	Len int
	At  func(i int) V
}

// lazy is a List of any V.
type lazy interface {
	length() int
	at(i int) any
	element() reflect.Type
}

func (l List[V]) length() int           { return l.Len }
func (l List[V]) at(i int) any          { return l.At(i) }
func (l List[V]) element() reflect.Type { return reflect.TypeFor[V]() }

// shortList is the length up to which a List is simply made into an ordinary array.
const shortList = 1000

func (b *Binder) list(source lazy) *goja.Object {
	if source.length() > shortList {
		n := source.length()
		array := &lazyArray{binder: b, source: source, len: n, pristine: n, kept: map[int]goja.Value{}}
		if element := source.element(); element.Kind() == reflect.Struct && b.table.classes[element] == nil {
			array.record = b.record(element)
		}
		return b.Runtime.NewDynamicArray(array)
	}
	elements := make([]any, source.length())
	for i := range elements {
		elements[i] = b.Value(source.at(i))
	}
	return b.Runtime.NewArray(elements...)
}

// A lazyArray is the goja.DynamicArray behind a long List. It acts as an ordinary
// array does, yet a loop over it leaves no structs in memory.
type lazyArray struct {
	binder   *Binder
	source   lazy
	record   *class // of the elements, if they are plain structs
	len      int
	pristine int                         // elements from here on were cut off by a script
	kept     map[int]goja.Value          // elements that a script set or changed
	lent     []weak.Pointer[goja.Object] // elements that a script may still hold, for indexOf and ===
}

func (a *lazyArray) Len() int { return a.len }

func (a *lazyArray) Get(i int) goja.Value {
	if i < 0 || i >= a.len {
		return nil
	}
	if value, ok := a.kept[i]; ok {
		return value
	}
	if i >= a.pristine {
		return goja.Undefined()
	}
	if a.lent != nil {
		if object := a.lent[i].Value(); object != nil {
			return object
		}
	}
	element := a.source.at(i)
	if a.record == nil { // a change to it would go unseen, so it must stay
		a.kept[i] = a.binder.Value(element)
		return a.kept[i]
	}
	record := a.binder.wrap(a.record, element)
	record.array, record.index = a, i
	if a.lent == nil {
		a.lent = make([]weak.Pointer[goja.Object], a.pristine)
	}
	a.lent[i] = weak.Make(record.object)
	return record.object
}

// keep holds on to an element that a script has changed.
func (a *lazyArray) keep(record *instance) {
	if _, replaced := a.kept[record.index]; !replaced && record.index < a.pristine {
		a.kept[record.index] = record.object
	}
}

func (a *lazyArray) Set(i int, value goja.Value) bool {
	if i < 0 {
		return false
	}
	a.kept[i], a.len = value, max(a.len, i+1)
	return true
}

func (a *lazyArray) SetLen(length int) bool {
	for i := length; i < a.len && len(a.kept) > 0; i++ {
		delete(a.kept, i)
	}
	a.len, a.pristine = length, min(a.pristine, length)
	return true
}

// Records are a long List of structs, read without making an object of each.
type Records struct {
	Fields []string
	Len    int
	Values func(i int) []goja.Value // one for each field
}

// RecordsOf returns what v holds, if it is such a List and no script has changed it.
func RecordsOf(v goja.Value) (records Records, ok bool) {
	a, ok := native.Exported[*lazyArray](v)
	if !ok || a.record == nil || len(a.kept) > 0 || a.len != a.pristine {
		return records, false
	}
	for _, field := range a.record.fields {
		records.Fields = append(records.Fields, field.name)
	}
	records.Len, records.Values = a.len, func(i int) []goja.Value {
		element, values := a.source.at(i), make([]goja.Value, len(a.record.fields))
		for j, field := range a.record.fields {
			values[j] = a.binder.Value(field.get(element))
		}
		return values
	}
	return records, true
}
