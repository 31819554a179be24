package cell

import (
	"errors"

	"github.com/corebook/corebook/internal/preempt"
	"github.com/dop251/goja"
	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/file"
	"github.com/dop251/goja/unistring"
)

// A Kind says what becomes of a source's top-level declarations.
type Kind int

// The kinds of source.
const (
	Cell   Kind = iota // they become globals, which a later cell can declare again
	Script             // they are local, and so faster
	Module             // they are local; there is no await, and no value
)

// A Compiled source is a program whose value is a function. Calling that runs
// the source, and returns the value of its last expression.
type Compiled struct {
	Program *goja.Program
	File    *file.File // lives for as long as any function of the source does
	Async   bool       // the function returns a promise
	Names   []string   // declared at the top level
}

// Compile compiles a source as the body of a function with the given parameters.
// A fault in it is a *SyntaxError. The program needs a runtime that has been
// through Prepare and guard.Install.
func Compile(kind Kind, name, source string, parameters ...string) (*Compiled, error) {
	b, err := parse(name, source)
	if err != nil {
		return nil, err
	}
	if kind == Module && b.async {
		return nil, b.errorAt(1, "A module for require cannot use await outside an async function")
	}
	names, err := b.declaredNames()
	if err != nil {
		return nil, err
	}
	walk(b.statements, func(node any, _ bool) { addChecks(node) })
	if preempt.Needed {
		walk(b.statements, func(node any, _ bool) { addPreemption(node) })
	}
	if kind != Module {
		returnLast(b.statements)
	}
	if kind == Cell {
		b.globalize()
	}
	function := &ast.ArrowFunctionLiteral{
		Start: 1, ParameterList: &ast.ParameterList{}, Async: b.async, DeclarationList: b.vars,
		Body: &ast.BlockStatement{LeftBrace: 1, List: b.statements, RightBrace: file.Idx(len(source) + 1)},
	}
	if len(parameters) > 0 { // in a scope of their own, so that the source may declare the same names
		outer := &ast.ArrowFunctionLiteral{Start: 1, ParameterList: &ast.ParameterList{}}
		for _, parameter := range parameters {
			binding := &ast.Binding{Target: identifier(unistring.String(parameter), 1)}
			outer.ParameterList.List = append(outer.ParameterList.List, binding)
		}
		outer.Body = &ast.ExpressionBody{Expression: &ast.CallExpression{Callee: function}}
		function = outer
	}
	statements := []ast.Statement{&ast.ExpressionStatement{Expression: function}}
	program, err := goja.CompileAST(&ast.Program{Body: statements, File: b.file}, false)
	if fault, ok := errors.AsType[*goja.CompilerSyntaxError](err); ok {
		return nil, b.errorAt(file.Idx(max(fault.Offset, 0)+1), fault.Message)
	}
	return &Compiled{Program: program, File: b.file, Async: b.async, Names: names}, err
}

// returnLast makes the last expression of a body its result, even inside an if
// or a try. A loop has none, so one that ends a cell shows nothing.
func returnLast(statements []ast.Statement) {
	for i := len(statements) - 1; i >= 0; i-- {
		if _, empty := statements[i].(*ast.EmptyStatement); !empty {
			statements[i] = returning(statements[i])
			return
		}
	}
}

func returning(statement ast.Statement) ast.Statement {
	switch s := statement.(type) {
	case *ast.ExpressionStatement:
		return &ast.ReturnStatement{Return: s.Idx0(), Argument: s.Expression}
	case *ast.BlockStatement:
		returnLast(s.List)
	case *ast.IfStatement:
		s.Consequent, s.Alternate = returning(s.Consequent), returning(s.Alternate)
	case *ast.TryStatement:
		returnLast(s.Body.List)
		if s.Catch != nil {
			returnLast(s.Catch.Body.List)
		}
	}
	return statement
}

func identifier(name unistring.String, at file.Idx) *ast.Identifier {
	return &ast.Identifier{Name: name, Idx: at}
}
