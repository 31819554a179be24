// Package cell compiles JavaScript as a notebook needs it: await works at the
// top level, the last expression is the value, and declarations can be made again.
package cell

import (
	"errors"
	"reflect"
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
	if b.parseObject() {
		return b, nil
	}
	if strings.Contains(source, "await") {
		if err := b.parseAsync(); err != nil || b.async {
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
	return err == nil && b.unwrap(program, len(opening)) != nil
}

// parseAsync sets b.async if the source awaits at its top level.
func (b *body) parseAsync() error {
	program, err := b.parseProgram(asyncOpening, asyncClosing)
	if err != nil {
		return err
	}
	// Without a scan, the source closed our brackets itself; a plain parse says where.
	if scan := b.unwrap(program, len(asyncOpening)); scan != nil && scan.awaits && scan.returns != nil {
		return b.errorAt(scan.returns.Return, "Illegal return statement")
	}
	return nil
}

// unwrap fills b from the async function that is all of program, if it is.
func (b *body) unwrap(program *ast.Program, opening int) *topLevelScan {
	function, ok := program.Body[0].(*ast.ExpressionStatement).Expression.(*ast.ArrowFunctionLiteral)
	if !ok || len(program.Body) > 1 {
		return nil
	}
	scan := &topLevelScan{shift: int64(opening), seen: map[any]bool{}}
	scan.visit(reflect.ValueOf(function.Body), true)
	b.statements, b.vars, b.async = function.Body.(*ast.BlockStatement).List, function.DeclarationList, scan.awaits
	return scan
}

func (b *body) parseProgram(opening, closing string) (*ast.Program, error) {
	source := b.file.Source()
	// Without this option, a sourceMappingURL comment would make the parser read a file.
	program, err := parser.ParseFile(nil, b.file.Name(), opening+source+closing, 0, parser.WithDisableSourceMaps)
	var faults parser.ErrorList
	if !errors.As(err, &faults) {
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

// A topLevelScan walks a body that was parsed inside a function. It moves each
// position back to the source's own, and notes what stands outside any function.
// goja has no visitor, so it uses reflection.
type topLevelScan struct {
	shift   int64
	awaits  bool
	returns *ast.ReturnStatement
	seen    map[any]bool // declarations are reached twice
}

func (s *topLevelScan) visit(v reflect.Value, top bool) {
	switch v.Kind() {
	case reflect.Interface:
		s.visit(v.Elem(), top)
	case reflect.Pointer:
		if v.IsNil() || !v.CanInterface() || s.seen[v.Interface()] {
			return
		}
		s.seen[v.Interface()] = true
		switch node := v.Interface().(type) {
		case *ast.FunctionLiteral, *ast.ArrowFunctionLiteral:
			top = false
		case *ast.AwaitExpression:
			s.awaits = s.awaits || top
		case *ast.ForOfStatement:
			s.awaits = s.awaits || top && node.Await
		case *ast.ReturnStatement:
			if top {
				s.returns = node
			}
		}
		s.visit(v.Elem(), top)
	case reflect.Slice:
		for i := range v.Len() {
			s.visit(v.Index(i), top)
		}
	case reflect.Struct:
		for i := range v.NumField() {
			s.visit(v.Field(i), top)
		}
	default:
		if v.IsValid() && v.Type() == reflect.TypeFor[file.Idx]() && v.CanSet() && v.Int() > s.shift {
			v.SetInt(v.Int() - s.shift)
		}
	}
}
