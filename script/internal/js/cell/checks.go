package cell

import (
	"slices"

	"github.com/corebook/corebook/script/internal/js/guard"
	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/token"
	"github.com/dop251/goja/unistring"
)

// addChecks guards what no wrapper of a built-in could: operators, and constructors,
// whose identity must not change. It passes their operands through package guard.
func addChecks(node any) {
	switch node := node.(type) {
	case *ast.AssignExpression:
		if node.Operator == token.PLUS {
			checkDoubling(&node.Right, variableName(node.Left))
		} else {
			checkDoubling(&node.Right)
		}
	case *ast.Binding:
		checkDoubling(&node.Initializer)
	case *ast.ReturnStatement:
		checkDoubling(&node.Argument)
	case *ast.ExpressionBody:
		checkDoubling(&node.Expression)
	case *ast.CallExpression:
		for i := range node.ArgumentList {
			checkDoubling(&node.ArgumentList[i]) // as in a function that calls itself
		}
		checkSpreads(node.ArgumentList, guard.Arguments)
	case *ast.ArrayLiteral:
		checkSpreads(node.Value, guard.Elements)
	case *ast.BinaryExpression:
		// goja works out a constant such as 2n ** 10n ** 11n as it compiles, which is
		// also done outside a job, where nothing watches memory. It leaves a sequence alone.
		if node.Operator == token.EXPONENT || node.Operator == token.SHIFT_LEFT {
			node.Right = &ast.SequenceExpression{Sequence: []ast.Expression{node.Right}}
		}
	case *ast.YieldExpression:
		if node.Delegate {
			node.Argument = checked(guard.Delegate, node.Argument)
		}
	case *ast.NewExpression:
		checkBuffer(node)
	}
}

func checked(check unistring.String, arguments ...ast.Expression) ast.Expression {
	at := arguments[0].Idx0()
	return &ast.CallExpression{
		Callee: identifier(check, at), LeftParenthesis: at, ArgumentList: arguments, RightParenthesis: at,
	}
}

func checkSpreads(list []ast.Expression, check unistring.String) {
	for _, item := range list {
		if spread, ok := item.(*ast.SpreadElement); ok {
			spread.Expression = checked(check, spread.Expression)
		}
	}
}

func checkBuffer(node *ast.NewExpression) {
	var size int64
	switch variableName(node.Callee) {
	case "ArrayBuffer", "Int8Array", "Uint8Array", "Uint8ClampedArray":
		size = 1
	case "Int16Array", "Uint16Array", "Float16Array":
		size = 2
	case "Int32Array", "Uint32Array", "Float32Array":
		size = 4
	case "BigInt64Array", "BigUint64Array", "Float64Array":
		size = 8
	}
	if size == 0 || len(node.ArgumentList) != 1 {
		return
	}
	if _, spread := node.ArgumentList[0].(*ast.SpreadElement); !spread {
		node.ArgumentList[0] = checked(guard.Buffer, node.ArgumentList[0], &ast.NumberLiteral{Idx: node.New, Value: size})
	}
}

// checkDoubling checks each variable that a sum names again, or that is already seen.
// goja puts no bound on the strings that + makes, so thirty rounds of s += s outgrow
// any memory, but to check every sum would slow all arithmetic.
func checkDoubling(sum *ast.Expression, seen ...string) {
	for _, term := range appendTerms(nil, sum) {
		name := variableName(*term)
		if slices.Contains(seen, name) && name != "" {
			*term = checked(guard.Doubling, *term)
		} else if name != "" {
			seen = append(seen, name)
		}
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
