package cell

import (
	"github.com/corebook/corebook/script/internal/js/guard"
	"github.com/dop251/goja"
	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/token"
)

// goja puts no bound on the strings that + makes, so thirty rounds of `s += s`
// outgrow any memory. To check every sum would slow all arithmetic. So only a
// variable that is added to itself passes through a hidden function, which throws
// if it is too long to double.
const doublingCheck = "<doubling>"

func newDoublingCheck(vm *goja.Runtime) goja.Value {
	return vm.ToValue(func(call goja.FunctionCall) goja.Value {
		if text, ok := call.Argument(0).(goja.String); ok {
			guard.CheckString(vm, 2*int64(text.Length()))
		}
		return call.Argument(0)
	})
}

// checkDoubling adds the check to a node that needs one.
func checkDoubling(node any) {
	var terms []*ast.Expression
	switch node := node.(type) {
	case *ast.AssignExpression:
		if node.Operator == token.PLUS {
			terms = appendTerms([]*ast.Expression{&node.Left}, &node.Right)
		} else {
			terms = appendTerms(nil, &node.Right)
		}
	case *ast.Binding:
		terms = appendTerms(nil, &node.Initializer)
	case *ast.ReturnStatement:
		terms = appendTerms(nil, &node.Argument)
	case *ast.ExpressionBody:
		terms = appendTerms(nil, &node.Expression)
	case *ast.CallExpression: // as in a function that calls itself
		for i := range node.ArgumentList {
			checkRepeats(appendTerms(nil, &node.ArgumentList[i]))
		}
	}
	checkRepeats(terms)
}

func checkRepeats(terms []*ast.Expression) {
	if len(terms) < 2 {
		return
	}
	seen := map[string]bool{}
	for _, term := range terms {
		name := variableName(*term)
		if name != "" && seen[name] {
			*term = hiddenCall(doublingCheck, (*term).Idx0(), *term)
		}
		seen[name] = true
	}
}

// appendTerms appends the parts that a sum or a template joins.
func appendTerms(terms []*ast.Expression, whole *ast.Expression) []*ast.Expression {
	if sum, ok := (*whole).(*ast.BinaryExpression); ok && sum.Operator == token.PLUS {
		return appendTerms(appendTerms(terms, &sum.Left), &sum.Right)
	}
	if template, ok := (*whole).(*ast.TemplateLiteral); ok && template.Tag == nil {
		for i := range template.Expressions {
			terms = appendTerms(terms, &template.Expressions[i])
		}
		return terms
	}
	return append(terms, whole)
}

// variableName spells an expression such as s or this.text, and is "" for any other.
func variableName(e ast.Expression) string {
	switch e := e.(type) {
	case *ast.Identifier:
		return e.Name.String()
	case *ast.DotExpression:
		return variableName(e.Left) + "." + e.Identifier.Name.String()
	}
	return ""
}
