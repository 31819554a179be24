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

func (b *Binder) list(source lazy, owner *class) *goja.Object {
	if source.length() <= shortList || owner == nil {
		return b.array(source.length(), source.at, owner)
	}
	array := &lazyArray{binder: b, source: source, owner: owner}
	if element := source.element(); element.Kind() == reflect.Struct && b.Table.classes[element] == nil {
		array.fields = b.fieldsOf(element)
	}
	return b.Runtime.NewDynamicArray(array)
}

// A lazyArray is the goja.DynamicArray behind a long List. It reads as an ordinary
// array does, yet a loop over it leaves no elements in memory.
type lazyArray struct {
	binder *Binder
	source lazy
	owner  *class
	fields []Member // of the elements, if they are plain structs

	// The elements that a script may still hold are remembered, for indexOf and ===.
	given  []weak.Pointer[goja.Object]
	blocks []weak.Pointer[block] // take the place of given for plain structs
}

// A block is some records in a row, which live as long as any of them does.
// They share a weak pointer, as that costs more to make than a record.
type block struct {
	array   *lazyArray
	objects [blockSize]*goja.Object
}

const blockSize = 16

func (a *lazyArray) Len() int { return a.source.length() }

func (a *lazyArray) Get(i int) goja.Value {
	if i < 0 || i >= a.Len() {
		return nil
	}
	if a.fields != nil {
		return a.record(i)
	}
	if a.given == nil {
		a.given = make([]weak.Pointer[goja.Object], a.Len())
	}
	if object := a.given[i].Value(); object != nil {
		return object
	}
	element := a.binder.convert(a.source.at(i), a.owner)
	if object, ok := element.(*goja.Object); ok {
		a.given[i] = weak.Make(object)
	}
	return element
}

func (a *lazyArray) record(i int) *goja.Object {
	if a.blocks == nil {
		a.blocks = make([]weak.Pointer[block], a.Len()/blockSize+1)
	}
	b := a.blocks[i/blockSize].Value()
	if b == nil {
		b = &block{array: a}
		a.blocks[i/blockSize] = weak.Make(b)
	}
	if b.objects[i%blockSize] == nil {
		b.objects[i%blockSize] = a.binder.Runtime.NewDynamicObject(&record{b, a.source.at(i)})
	}
	return b.objects[i%blockSize]
}

func (a *lazyArray) Set(int, goja.Value) bool { panic(a.refusal()) }
func (a *lazyArray) SetLen(int) bool          { panic(a.refusal()) }
func (a *lazyArray) refusal() *goja.Object    { return a.binder.refusal(a.owner) }

// A record is the goja.DynamicObject behind a struct in a lazyArray. It takes a
// third of the time of a protected object.
type record struct {
	*block
	value any
}

func (r *record) Get(key string) goja.Value {
	a := r.array
	if i := fieldIndex(a.fields, key); i >= 0 {
		return a.binder.convert(a.fields[i].get(r.value, a.binder.Host), a.owner)
	}
	return nil
}

func (r *record) Has(key string) bool         { return fieldIndex(r.array.fields, key) >= 0 }
func (r *record) Keys() []string              { return fieldNames(r.array.fields) }
func (r *record) Set(string, goja.Value) bool { panic(r.array.refusal()) }
func (r *record) Delete(string) bool          { panic(r.array.refusal()) }

// Records are a long List of structs, read without making an object of each.
type Records struct {
	Fields []string
	Len    int
	Values func(i int) []goja.Value // one for each field
}

// RecordsOf returns what v holds, if it is such a List.
func RecordsOf(v goja.Value) (records Records, ok bool) {
	a, ok := native.Exported[*lazyArray](v)
	if !ok || a.fields == nil {
		return records, false
	}
	records.Fields, records.Len = fieldNames(a.fields), a.Len()
	records.Values = func(i int) []goja.Value {
		element, values := a.source.at(i), make([]goja.Value, len(a.fields))
		for j, field := range a.fields {
			values[j] = a.binder.Value(field.get(element, a.binder.Host))
		}
		return values
	}
	return records, true
}
