package cell

import (
	"errors"
	"runtime"
	"slices"

	"github.com/corebook/corebook/script/internal/js/native"
	"github.com/dop251/goja"
	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/unistring"
)

// goja calls getters, setters, constructors, conversions such as toString,
// generators and async functions on Go's stack. When one of them recurses to
// goja's own limit, unwinding takes quadratic time: many seconds for
// `set x(v) { this.x = v }`. So each begins by calling a hidden function, which
// throws an ordinary error well before that.
const depthCheck = "<depth>"

// maxGoFrames is more than a thousand such calls.
const maxGoFrames = 16_000

func newDepthCheck(vm *goja.Runtime) goja.Value {
	calls := 0
	return vm.ToValue(func(goja.FunctionCall) goja.Value {
		// A look costs as much as the stack is deep, so only some calls take one.
		if calls++; calls%100 == 0 && runtime.Callers(maxGoFrames, make([]uintptr, 1)) > 0 {
			native.Throw(vm, "RangeError", errors.New("Maximum call stack size exceeded")) //nolint:staticcheck // JavaScript's own wording
		}
		return goja.Undefined()
	})
}

// checkRecursion adds the check to a node that needs one.
func checkRecursion(node any) {
	switch node := node.(type) {
	case *ast.NewExpression:
		node.Callee = afterDepthCheck(node.Callee)
	case *ast.PropertyKeyed:
		if isAccessor(node.Kind) || isHook(node.Key) {
			checkDepth(node.Value)
		}
	case *ast.MethodDefinition:
		if isAccessor(node.Kind) || isHook(node.Key) {
			checkDepth(node.Body)
		}
	case *ast.FieldDefinition:
		if isHook(node.Key) {
			checkDepth(node.Initializer)
		}
	case *ast.AssignExpression:
		if isHook(node.Left) {
			checkDepth(node.Right)
		}
	case *ast.FunctionLiteral:
		if node.Async || node.Generator {
			checkDepth(node)
		}
	case *ast.ArrowFunctionLiteral:
		if node.Async {
			checkDepth(node)
		}
	}
}

func isAccessor(kind ast.PropertyKind) bool {
	return kind == ast.PropertyKindGet || kind == ast.PropertyKindSet
}

// isHook reports whether a key, or the target of an assignment, names a
// method that goja calls by itself: a conversion, or a proxy's trap.
func isHook(key ast.Expression) bool {
	var name unistring.String
	switch key := key.(type) {
	case *ast.StringLiteral:
		name = key.Value
	case *ast.DotExpression:
		name = key.Identifier.Name
	}
	return slices.Contains([]unistring.String{"toString", "valueOf", "toPrimitive", "get", "set"}, name)
}

// checkDepth makes a function begin with the check. Any other expression stays as it is.
func checkDepth(function ast.Expression) {
	var body ast.ConciseBody
	switch function := function.(type) {
	case *ast.FunctionLiteral:
		body = function.Body
	case *ast.ArrowFunctionLiteral:
		body = function.Body
	}
	switch body := body.(type) {
	case *ast.BlockStatement:
		check := &ast.ExpressionStatement{Expression: hiddenCall(depthCheck, body.LeftBrace)}
		body.List = slices.Insert(body.List, directives(body.List), ast.Statement(check))
	case *ast.ExpressionBody:
		body.Expression = afterDepthCheck(body.Expression)
	}
}

func afterDepthCheck(value ast.Expression) ast.Expression {
	return &ast.SequenceExpression{Sequence: []ast.Expression{hiddenCall(depthCheck, value.Idx0()), value}}
}
