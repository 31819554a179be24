package api

import (
	"reflect"
	"weak"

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
		return b.Runtime.NewDynamicArray(&lazyArray{binder: b, source: source, len: source.length(), pristine: source.length(), kept: map[int]goja.Value{}})
	}
	elements := make([]any, source.length())
	for i := range elements {
		elements[i] = b.Value(source.at(i))
	}
	return b.Runtime.NewArray(elements...)
}

// A lazyArray is the goja.DynamicArray behind a long List. It acts as an ordinary
// array does, yet a loop over it leaves no elements in memory.
type lazyArray struct {
	binder   *Binder
	source   lazy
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
	value := a.make(i)
	if object, ok := value.(*goja.Object); ok {
		if a.lent == nil {
			a.lent = make([]weak.Pointer[goja.Object], a.pristine)
		}
		a.lent[i] = weak.Make(object)
	}
	return value
}

func (a *lazyArray) make(i int) goja.Value {
	element := a.source.at(i)
	goType := reflect.TypeOf(element)
	if goType == nil || goType.Kind() != reflect.Struct || a.binder.table.classes[goType] != nil {
		return a.binder.Value(element)
	}
	record := a.binder.wrap(a.binder.record(goType), element)
	record.changed = func() {
		if _, replaced := a.kept[i]; !replaced && i < a.pristine {
			a.kept[i] = record.object
		}
	}
	return record.object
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
