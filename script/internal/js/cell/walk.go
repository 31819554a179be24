package cell

import (
	"reflect"

	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/file"
)

// walk visits a pointer to each node and to each position, once, and says whether
// it stands outside any function. goja has no visitor, so this uses reflection.
func walk(statements []ast.Statement, visit func(node any, top bool)) {
	w := walker{visit: visit, seen: map[any]bool{}}
	w.value(reflect.ValueOf(statements), true)
}

type walker struct {
	visit func(node any, top bool)
	seen  map[any]bool // a declaration is reached from its function too
}

func (w walker) value(v reflect.Value, top bool) {
	switch v.Kind() {
	case reflect.Interface:
		w.value(v.Elem(), top)
	case reflect.Pointer:
		if v.IsNil() || !v.CanInterface() || w.seen[v.Interface()] {
			return
		}
		node := v.Interface()
		w.seen[node] = true
		switch node.(type) {
		case *ast.FunctionLiteral, *ast.ArrowFunctionLiteral:
			top = false
		}
		w.visit(node, top)
		w.value(v.Elem(), top)
	case reflect.Slice:
		for i := range v.Len() {
			w.value(v.Index(i), top)
		}
	case reflect.Struct:
		for i := range v.NumField() {
			w.value(v.Field(i), top)
		}
	default:
		if v.CanSet() && v.Type() == reflect.TypeFor[file.Idx]() {
			w.visit(v.Addr().Interface(), top)
		}
	}
}
