package cell

import (
	"errors"
	"runtime"
	"slices"
	"strings"

	"github.com/dop251/goja"
	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/file"

	"github.com/corebook/corebook/script/internal/native"
)

// goja calls getters, setters, constructors, generators and async functions on
// Go's stack. When one of them recurses to goja's own limit, unwinding takes
// quadratic time: many seconds for `set x(v) { this.x = v }`. So each begins by
// calling a hidden function, which throws an ordinary error well before that.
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

func (b *body) checkDepths() {
	if !slices.ContainsFunc([]string{"get ", "set ", "constructor", "yield", "async"}, func(word string) bool { return strings.Contains(b.file.Source(), word) }) {
		return // as most cells do, without the cost of a walk
	}
	walk(b.statements, func(node any, _ bool) {
		switch node := node.(type) {
		case *ast.PropertyKeyed:
			if isAccessor(node.Kind) {
				checkDepth(node.Value.(*ast.FunctionLiteral).Body)
			}
		case *ast.MethodDefinition:
			if name, ok := node.Key.(*ast.StringLiteral); isAccessor(node.Kind) || ok && name.Value == "constructor" {
				checkDepth(node.Body.Body)
			}
		case *ast.FunctionLiteral:
			if node.Async || node.Generator {
				checkDepth(node.Body)
			}
		case *ast.ArrowFunctionLiteral:
			if node.Async {
				checkDepth(node.Body)
			}
		}
	})
}

func isAccessor(kind ast.PropertyKind) bool {
	return kind == ast.PropertyKindGet || kind == ast.PropertyKindSet
}

func checkDepth(functionBody ast.ConciseBody) {
	call := func(at file.Idx) ast.Expression {
		return &ast.CallExpression{Callee: identifier(depthCheck, at), LeftParenthesis: at, RightParenthesis: at}
	}
	switch b := functionBody.(type) {
	case *ast.BlockStatement:
		b.List = slices.Insert(b.List, directives(b.List), ast.Statement(&ast.ExpressionStatement{Expression: call(b.LeftBrace)}))
	case *ast.ExpressionBody:
		b.Expression = &ast.SequenceExpression{Sequence: []ast.Expression{call(b.Idx0()), b.Expression}}
	}
}
