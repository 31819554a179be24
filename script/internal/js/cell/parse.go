// Package cell compiles JavaScript as a notebook needs it: await works at the
// top level, the last expression is the value, and declarations can be made again.
package cell

import (
	"errors"
	"strings"

	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/file"
	"github.com/dop251/goja/parser"
)

// A SyntaxError is a fault at a place in the source.
type SyntaxError struct {
	Message      string
	Line, Column int  // from 1; a column counts bytes
	Unfinished   bool // more text could mend it
}

func (e *SyntaxError) Error() string { return e.Message }

// body is the parsed top level of a source.
type body struct {
	file       *file.File
	statements []ast.Statement
	vars       []*ast.VariableDeclaration // those nested in blocks too
	async      bool                       // it awaits at the top level
}

// The parser knows await only inside an async function.
const asyncOpening, asyncClosing = "(async()=>{", "\n})"

func parse(name, source string) (*body, error) {
	if strings.HasPrefix(source, "#!") {
		source = "//" + source[2:]
	}
	b := &body{file: file.NewFile(name, source, 1)}
	isObject := b.parseObject()
	if isObject {
		return b, nil
	}
	if strings.Contains(source, "await") {
		err := b.parseAsync()
		if err != nil || b.async {
			return b, err
		}
	}
	program, err := b.parseProgram("", "")
	if err != nil {
		return b, err
	}
	b.statements, b.vars = program.Body, program.DeclarationList
	return b, nil
}

// parseObject reads a source such as {a: 1} as a value, if it is one, and not as a block.
func (b *body) parseObject() bool {
	const opening = asyncOpening + "("
	source := strings.TrimRight(b.file.Source(), "; \t\r\n")
	if !strings.HasPrefix(strings.TrimSpace(source), "{") {
		return false
	}
	program, err := parser.ParseFile(nil, "", opening+source+"\n)"+asyncClosing, 0, parser.WithDisableSourceMaps)
	if err != nil {
		return false
	}
	_, ok := b.unwrap(program, len(opening))
	return ok
}

// parseAsync sets b.async if the source awaits at its top level.
func (b *body) parseAsync() error {
	program, err := b.parseProgram(asyncOpening, asyncClosing)
	if err != nil {
		return err
	}
	// If it does not unwrap, the source closed our brackets itself; a plain parse says where.
	returns, _ := b.unwrap(program, len(asyncOpening))
	if b.async && returns != nil {
		return b.errorAt(returns.Return, "Illegal return statement")
	}
	return nil
}

// unwrap fills b from the async function that is all of program, if it is, and
// moves each position back to the source's own. It finds any top-level return.
func (b *body) unwrap(program *ast.Program, opening int) (returns *ast.ReturnStatement, ok bool) {
	function, ok := program.Body[0].(*ast.ExpressionStatement).Expression.(*ast.ArrowFunctionLiteral)
	if !ok || len(program.Body) > 1 {
		return nil, false
	}
	b.statements, b.vars = function.Body.(*ast.BlockStatement).List, function.DeclarationList
	walk(b.statements, func(node any, top bool) {
		switch node := node.(type) {
		case *file.Idx:
			*node = max(*node-file.Idx(opening), 0)
		case *ast.AwaitExpression:
			b.async = b.async || top
		case *ast.ForOfStatement:
			b.async = b.async || top && node.Await
		case *ast.ReturnStatement:
			if top {
				returns = node
			}
		}
	})
	return returns, true
}

func (b *body) parseProgram(opening, closing string) (*ast.Program, error) {
	source := b.file.Source()
	// Without this option, a sourceMappingURL comment would make the parser read a file.
	program, err := parser.ParseFile(nil, b.file.Name(), opening+source+closing, 0, parser.WithDisableSourceMaps)
	faults, ok := errors.AsType[parser.ErrorList](err)
	if !ok {
		return program, err
	}
	offset, end := max(faults[0].Offset-len(opening), 0), len(strings.TrimRight(source, " \t\r\n"))
	if offset < end {
		return nil, b.errorAt(file.Idx(offset+1), faults[0].Message)
	}
	fault := b.errorAt(file.Idx(end+1), "Unexpected end of input")
	fault.Unfinished = true
	return nil, fault
}

func (b *body) errorAt(at file.Idx, message string) *SyntaxError {
	position := b.file.Position(int(at) - 1)
	return &SyntaxError{Message: message, Line: position.Line, Column: position.Column}
}
