// Package syntax parses Lua 5.1, and goto, into gopher-lua's syntax tree. gopher-lua's own parser
// says only "syntax error", reads 1e as a number, and blames the first line of a long expression.
//
// This package is not offered to other programs.
package syntax

import (
	"fmt"

	"github.com/yuin/gopher-lua/ast"
)

// These bound the depth of the tree, and so the recursion of whatever walks it.
const (
	maxNesting = 200
	maxChain   = 5000 // operators, calls or elseifs in a row
)

// Error is a mistake in the source, in the words of Lua 5.1.
type Error struct {
	Line    int
	Message string
}

func (e *Error) Error() string { return fmt.Sprintf("%d: %s", e.Line, e.Message) }

// Parse reads a chunk, or returns an *Error. "local function f" comes out as "local f" and an
// assignment, and the self of a method is among its parameters.
func Parse(source string) (body []ast.Stmt, err error) {
	defer func() {
		switch failure := recover().(type) {
		case nil:
		case *Error:
			body, err = nil, failure
		default:
			panic(failure)
		}
	}()
	p := &parser{lexer: lexer{rest: newlines.Replace(source), line: 1}, hasDots: true}
	p.advance()
	body = p.block()
	p.expect(kindEnd)
	return body, nil
}

type parser struct {
	lexer    lexer
	token    // the next one
	lastLine int
	nesting  int
	chain    int
	hasDots  bool
	inLoop   bool
}

func at[Node ast.PositionHolder](line int, node Node) Node {
	node.SetLine(line)
	return node
}

func (p *parser) fail(format string, args ...any) { p.lexer.fail(fmt.Sprintf(format, args...), p.text) }

func (p *parser) advance() token {
	taken := p.token
	p.lastLine, p.token = taken.line, p.lexer.next()
	return taken
}

func (p *parser) peek() string {
	ahead := p.lexer
	return ahead.next().kind
}

func (p *parser) accept(kind string) bool {
	if p.kind != kind {
		return false
	}
	p.advance()
	return true
}

func (p *parser) expect(kind string) token {
	if p.kind != kind {
		p.fail("'%s' expected", kind)
	}
	return p.advance()
}

func (p *parser) expectClosing(kind string, opening token) {
	if p.kind != kind && p.line != opening.line {
		p.fail("'%s' expected (to close '%s' at line %d)", kind, opening.kind, opening.line)
	}
	p.expect(kind)
}

// nest enters a level, and returns the function that leaves it.
func (p *parser) nest() func() {
	if p.nesting++; p.nesting > maxNesting {
		p.fail("chunk has too many syntax levels")
	}
	chain := p.chain
	return func() { p.nesting, p.chain = p.nesting-1, chain }
}

func (p *parser) link() {
	if p.chain++; p.chain > maxChain {
		p.fail("expression or statement too long")
	}
}

func (p *parser) atBlockEnd() bool {
	return p.kind == "end" || p.kind == "else" || p.kind == "elseif" || p.kind == "until" || p.kind == kindEnd
}

func (p *parser) block() (body []ast.Stmt) {
	defer p.nest()()
	chain := p.chain
	for last := false; !last && !p.atBlockEnd(); p.chain = chain {
		line := p.line
		last = p.kind == "return" || p.kind == "break"
		if p.kind == "local" && p.peek() == "function" {
			body = append(body, p.localFunction()...)
		} else {
			body = append(body, at(line, p.statement()))
		}
		p.accept(";")
	}
	return body
}

func (p *parser) statement() ast.Stmt {
	switch opening := p.token; {
	case p.accept("if"):
		s := p.branch()
		p.expectClosing("end", opening)
		return s
	case p.accept("while"):
		return &ast.WhileStmt{Condition: p.expression(), Stmts: p.doLoop(opening)}
	case p.accept("do"):
		s := &ast.DoBlockStmt{Stmts: p.block()}
		p.expectClosing("end", opening)
		return s
	case p.accept("for"):
		return p.forLoop(opening)
	case p.accept("repeat"):
		body := p.loopBody()
		p.expectClosing("until", opening)
		return &ast.RepeatStmt{Stmts: body, Condition: p.expression()}
	case p.accept("function"):
		return p.definition(opening)
	case p.accept("local"):
		s := &ast.LocalAssignStmt{Names: p.names()}
		if p.accept("=") {
			s.Exprs = p.expressions()
		}
		return s
	case p.accept("return"):
		if p.atBlockEnd() || p.kind == ";" {
			return &ast.ReturnStmt{}
		}
		return &ast.ReturnStmt{Exprs: p.expressions()}
	case p.accept("break"):
		if !p.inLoop {
			p.fail("no loop to break")
		}
		return &ast.BreakStmt{}
	case p.accept("::"):
		s := &ast.LabelStmt{Name: p.expect(kindName).text}
		p.expect("::")
		return s
	case p.text == "goto" && p.peek() == kindName:
		p.advance()
		return &ast.GotoStmt{Label: p.advance().text}
	}
	return p.callOrAssignment()
}

func (p *parser) names() []string {
	names := []string{p.expect(kindName).text}
	for p.accept(",") {
		names = append(names, p.expect(kindName).text)
	}
	return names
}

// branch reads what follows an "if" or an "elseif", up to the "end".
func (p *parser) branch() *ast.IfStmt {
	p.link()
	s := &ast.IfStmt{Condition: p.expression()}
	p.expect("then")
	s.Then = p.block()
	if line := p.line; p.accept("elseif") {
		s.Else = []ast.Stmt{at(line, p.branch())}
	} else if p.accept("else") {
		s.Else = p.block()
	}
	return s
}

func (p *parser) loopBody() []ast.Stmt {
	outer := p.inLoop
	p.inLoop = true
	body := p.block()
	p.inLoop = outer
	return body
}

func (p *parser) doLoop(opening token) []ast.Stmt {
	p.expect("do")
	body := p.loopBody()
	p.expectClosing("end", opening)
	return body
}

func (p *parser) forLoop(opening token) ast.Stmt {
	names := p.names()
	if len(names) == 1 && p.accept("=") {
		s := &ast.NumberForStmt{Name: names[0], Init: p.expression()}
		p.expect(",")
		if s.Limit = p.expression(); p.accept(",") {
			s.Step = p.expression()
		}
		s.Stmts = p.doLoop(opening)
		return s
	}
	if len(names) == 1 && p.kind != "in" {
		p.fail("'=' or 'in' expected")
	}
	p.expect("in")
	return &ast.GenericForStmt{Names: names, Exprs: p.expressions(), Stmts: p.doLoop(opening)}
}

func (p *parser) localFunction() []ast.Stmt {
	line := p.advance().line
	opening := p.advance()
	name := p.variable()
	return []ast.Stmt{
		at(line, &ast.LocalAssignStmt{Names: []string{name.Value}}),
		at(line, &ast.AssignStmt{Lhs: []ast.Expr{name}, Rhs: []ast.Expr{p.function(opening)}}),
	}
}

func (p *parser) definition(opening token) ast.Stmt {
	var target ast.Expr = p.variable()
	for p.accept(".") {
		p.link()
		target = p.field(target)
	}
	var self []string
	if p.accept(":") {
		target, self = p.field(target), []string{"self"}
	}
	return &ast.AssignStmt{Lhs: []ast.Expr{target}, Rhs: []ast.Expr{p.function(opening, self...)}}
}

func (p *parser) callOrAssignment() ast.Stmt {
	first, bare := p.suffixed()
	if _, isCall := first.(*ast.FuncCallExpr); isCall && bare {
		return &ast.FuncCallStmt{Expr: first}
	}
	s := &ast.AssignStmt{}
	for target := first; ; target, bare = p.suffixed() {
		if _, isCall := target.(*ast.FuncCallExpr); isCall || !bare {
			p.fail("syntax error")
		}
		if s.Lhs = append(s.Lhs, target); !p.accept(",") {
			break
		}
	}
	p.expect("=")
	s.Rhs = p.expressions()
	return s
}
