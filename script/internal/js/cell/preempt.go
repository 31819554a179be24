package cell

import (
	"slices"

	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/file"
)

// PreemptionPoint is a hidden function that compiled code calls if preempt.Needed. No script can spell its name.
const PreemptionPoint = "<preempt>"

// addPreemption starts the body of a loop or a function with a preemption point.
// Code can run long only by passing one of these again and again.
func addPreemption(node any) {
	switch node := node.(type) {
	case *ast.ForStatement:
		node.Body = preemptible(node.Body, node.For)
	case *ast.ForInStatement:
		node.Body = preemptible(node.Body, node.For)
	case *ast.ForOfStatement:
		node.Body = preemptible(node.Body, node.For)
	case *ast.WhileStatement:
		node.Body = preemptible(node.Body, node.While)
	case *ast.DoWhileStatement:
		node.Body = preemptible(node.Body, node.Do)
	case *ast.FunctionLiteral:
		startWithPoint(node.Body)
	case *ast.ArrowFunctionLiteral:
		if block, ok := node.Body.(*ast.BlockStatement); ok {
			startWithPoint(block)
		}
	case *ast.ExpressionBody:
		node.Expression = &ast.SequenceExpression{Sequence: []ast.Expression{point(node.Idx0()), node.Expression}}
	}
}

func preemptible(body ast.Statement, at file.Idx) ast.Statement {
	list := []ast.Statement{&ast.ExpressionStatement{Expression: point(at)}, body}
	return &ast.BlockStatement{LeftBrace: at, List: list, RightBrace: at}
}

func startWithPoint(body *ast.BlockStatement) {
	var statement ast.Statement = &ast.ExpressionStatement{Expression: point(body.LeftBrace)}
	body.List = slices.Insert(body.List, directives(body.List), statement)
}

func point(at file.Idx) ast.Expression {
	return &ast.CallExpression{Callee: identifier(PreemptionPoint, at), LeftParenthesis: at, RightParenthesis: at}
}
