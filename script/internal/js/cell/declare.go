package cell

import (
	"fmt"
	"slices"

	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/token"
	"github.com/dop251/goja/unistring"
)

// declaredNames lists the top level's names. It finds the faults that the
// compiler cannot, once declarations have become assignments.
func (b *body) declaredNames() (names []string, err error) {
	lexical := map[unistring.String]bool{}
	declare := func(name *ast.Identifier, isLexical bool) {
		wasLexical, again := lexical[name.Name]
		if again && (isLexical || wasLexical) && err == nil {
			err = b.errorAt(name.Idx, fmt.Sprintf("Identifier '%s' has already been declared", name.Name))
		}
		lexical[name.Name] = isLexical
		names = append(names, name.Name.String())
	}
	for _, name := range b.varNames() {
		declare(name, false)
	}
	for _, statement := range b.statements {
		switch s := statement.(type) {
		case *ast.FunctionDeclaration:
			declare(s.Function.Name, false)
		case *ast.ClassDeclaration:
			declare(s.Class.Name, true)
		case *ast.LexicalDeclaration:
			for _, binding := range s.List {
				if binding.Initializer == nil && s.Token == token.CONST {
					return nil, b.errorAt(binding.Idx0(), "Missing initializer in const declaration")
				}
				for _, name := range boundNames(binding) {
					declare(name, true)
				}
			}
		}
	}
	return names, err
}

func (b *body) varNames() (names []*ast.Identifier) {
	for _, declaration := range b.vars {
		for _, binding := range declaration.List {
			names = append(names, boundNames(binding)...)
		}
	}
	return names
}

func boundNames(binding *ast.Binding) (names []*ast.Identifier) {
	mapNames(binding.Target, func(name *ast.Identifier) ast.Expression {
		names = append(names, name)
		return name
	})
	return names
}

// globalize rewrites the top level's declarations. A var statement stays as it
// is: once the function no longer lists the name, it assigns to the global.
func (b *body) globalize() {
	var hoisted, others []ast.Statement
	first := directives(b.statements)
	for _, name := range b.varNames() {
		hoisted = append(hoisted, declaration(varScope, name, nil))
	}
	for _, statement := range b.statements[first:] {
		switch s := statement.(type) {
		case *ast.FunctionDeclaration:
			name := s.Function.Name
			s.Function.Name = nil // or it would call itself, and not what its name means by then
			hoisted = append(hoisted, declaration(letScope, name, s.Function))
		case *ast.ClassDeclaration:
			others = append(others, declaration(letScope, s.Class.Name, s.Class))
		case *ast.LexicalDeclaration:
			scope := unistring.String(letScope)
			if s.Token == token.CONST {
				scope = constScope
			}
			for _, binding := range s.List {
				others = append(others, declaration(scope, binding.Target, binding.Initializer))
			}
		default:
			others = append(others, statement)
		}
	}
	b.statements, b.vars = slices.Concat(b.statements[:first], hoisted, others), nil
}

// directives counts the strings such as "use strict", which must stay first.
func directives(statements []ast.Statement) int {
	for i, statement := range statements {
		s, ok := statement.(*ast.ExpressionStatement)
		if ok {
			_, ok = s.Expression.(*ast.StringLiteral)
		}
		if !ok {
			return i
		}
	}
	return len(statements)
}

// declaration assigns value, or undefined, to each name of target in scope.
func declaration(scope unistring.String, target, value ast.Expression) ast.Statement {
	if value == nil {
		value = identifier("undefined", target.Idx0())
	}
	if name, ok := target.(*ast.Identifier); ok {
		switch value.(type) {
		case *ast.FunctionLiteral, *ast.ArrowFunctionLiteral, *ast.ClassLiteral:
			// ({f: () => {}}).f gives a function the name that a declaration would.
			holder := &ast.ObjectLiteral{LeftBrace: name.Idx, Value: []ast.Property{property(name, value)}}
			value = &ast.DotExpression{Left: holder, Identifier: *name}
		}
	}
	target = mapNames(target, func(name *ast.Identifier) ast.Expression {
		return &ast.DotExpression{Left: identifier(scope, name.Idx), Identifier: *name}
	})
	return &ast.ExpressionStatement{Expression: assignment(target, value)}
}

func assignment(target, value ast.Expression) ast.Expression {
	return &ast.AssignExpression{Operator: token.ASSIGN, Left: target, Right: value}
}

func property(name *ast.Identifier, value ast.Expression) ast.Property {
	key := &ast.StringLiteral{Idx: name.Idx, Literal: name.Name.String(), Value: name.Name}
	return &ast.PropertyKeyed{Key: key, Kind: ast.PropertyKindValue, Value: value}
}

// mapNames replaces each name that a pattern binds.
func mapNames(pattern ast.Expression, replace func(*ast.Identifier) ast.Expression) ast.Expression {
	switch p := pattern.(type) {
	case *ast.Identifier:
		return replace(p)
	case *ast.AssignExpression: // a default
		p.Left = mapNames(p.Left, replace)
	case *ast.ArrayPattern:
		for i, element := range p.Elements {
			p.Elements[i] = mapNames(element, replace)
		}
		p.Rest = mapNames(p.Rest, replace)
	case *ast.ObjectPattern:
		for i, member := range p.Properties {
			switch member := member.(type) {
			case *ast.PropertyKeyed:
				member.Value = mapNames(member.Value, replace)
			case *ast.PropertyShort:
				target := replace(&member.Name)
				if target == &member.Name {
					continue
				}
				if member.Initializer != nil {
					target = assignment(target, member.Initializer)
				}
				p.Properties[i] = property(&member.Name, target)
			}
		}
		p.Rest = mapNames(p.Rest, replace)
	}
	return pattern
}
