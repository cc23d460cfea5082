package syntax

import "github.com/yuin/gopher-lua/ast"

const unaryPrecedence = 7

var precedence = map[string]int{
	"or": 1, "and": 2,
	"<": 3, ">": 3, "<=": 3, ">=": 3, "~=": 3, "==": 3,
	"..": 4, "+": 5, "-": 5, "*": 6, "/": 6, "%": 6, "^": 8,
}

func (p *parser) expressions() []ast.Expr {
	list := []ast.Expr{p.expression()}
	for p.accept(",") {
		list = append(list, p.expression())
	}
	return list
}

func (p *parser) expression() ast.Expr { return p.tighterThan(0) }

// tighterThan reads an expression whose operators all bind tighter than the given precedence.
func (p *parser) tighterThan(limit int) ast.Expr {
	defer p.nest()()
	left := p.unary()
	for precedence[p.kind] > limit {
		p.link()
		operator := p.advance().kind
		level := precedence[operator]
		if operator == ".." || operator == "^" { // these group from the right
			level--
		}
		left = binary(operator, left, p.tighterThan(level))
		left.SetLine(p.lastLine)
	}
	return left
}

func binary(operator string, left, right ast.Expr) ast.Expr {
	switch operator {
	case "and", "or":
		return &ast.LogicalOpExpr{Operator: operator, Lhs: left, Rhs: right}
	case "<", ">", "<=", ">=", "~=", "==":
		return &ast.RelationalOpExpr{Operator: operator, Lhs: left, Rhs: right}
	case "..":
		return &ast.StringConcatOpExpr{Lhs: left, Rhs: right}
	}
	return &ast.ArithmeticOpExpr{Operator: operator, Lhs: left, Rhs: right}
}

func (p *parser) unary() ast.Expr {
	var e ast.Expr
	switch first := p.token; {
	case p.accept("not"):
		e = &ast.UnaryNotOpExpr{Expr: p.tighterThan(unaryPrecedence)}
	case p.accept("-"):
		e = &ast.UnaryMinusOpExpr{Expr: p.tighterThan(unaryPrecedence)}
	case p.accept("#"):
		e = &ast.UnaryLenOpExpr{Expr: p.tighterThan(unaryPrecedence)}
	case p.accept("nil"):
		e = &ast.NilExpr{}
	case p.accept("true"):
		e = &ast.TrueExpr{}
	case p.accept("false"):
		e = &ast.FalseExpr{}
	case p.accept(kindNumber):
		e = &ast.NumberExpr{Value: first.text}
	case p.accept(kindString):
		e = &ast.StringExpr{Value: first.value}
	case p.kind == "..." && !p.hasDots:
		p.fail("cannot use '...' outside a vararg function")
	case p.accept("..."):
		e = &ast.Comma3Expr{}
	case p.accept("function"):
		return p.function(first)
	case p.kind == "{":
		return p.table()
	default:
		e, _ = p.suffixed()
		return e
	}
	return at(p.lastLine, e)
}

func (p *parser) variable() *ast.IdentExpr {
	name := p.expect(kindName)
	return at(name.line, &ast.IdentExpr{Value: name.text})
}

func (p *parser) key() ast.Expr {
	name := p.expect(kindName)
	return at(name.line, &ast.StringExpr{Value: name.text})
}

func (p *parser) field(object ast.Expr) ast.Expr {
	key := p.key()
	return at(key.Line(), &ast.AttrGetExpr{Object: object, Key: key})
}

// suffixed reads a name or a parenthesis with its fields and calls. bare is false if
// the result is just the parenthesis.
func (p *parser) suffixed() (e ast.Expr, bare bool) {
	for e, bare = p.primary(); ; bare = true {
		switch {
		case p.accept("."):
			e = p.field(e)
		case p.accept("["):
			e = &ast.AttrGetExpr{Object: e, Key: p.expression()}
			e.SetLine(p.expect("]").line)
		case p.accept(":"):
			e = p.arguments(&ast.FuncCallExpr{Receiver: e, Method: p.expect(kindName).text})
		case p.kind == "(" || p.kind == "{" || p.kind == kindString:
			e = p.arguments(&ast.FuncCallExpr{Func: e})
		default:
			return e, bare
		}
		p.link()
	}
}

func (p *parser) primary() (e ast.Expr, bare bool) {
	if p.kind == kindName {
		return p.variable(), true
	}
	opening := p.token
	if !p.accept("(") {
		p.fail("unexpected symbol")
	}
	e = p.expression()
	p.expectClosing(")", opening)
	switch e := e.(type) {
	case *ast.FuncCallExpr:
		e.AdjustRet = true
	case *ast.Comma3Expr:
		e.AdjustRet = true
	}
	return e, false
}

func (p *parser) arguments(call *ast.FuncCallExpr) ast.Expr {
	opening := p.token
	switch {
	case p.kind == "{":
		call.Args = []ast.Expr{p.table()}
	case p.accept(kindString):
		call.Args = []ast.Expr{at(opening.line, &ast.StringExpr{Value: opening.value})}
	case p.kind != "(":
		p.fail("function arguments expected")
	case p.line != p.lastLine:
		p.fail("ambiguous syntax (function call x new statement)")
	default:
		if p.advance(); p.kind != ")" {
			call.Args = p.expressions()
		}
		p.expectClosing(")", opening)
	}
	return at(opening.line, call)
}

func (p *parser) table() ast.Expr {
	opening, t := p.advance(), &ast.TableExpr{}
	for more := true; more && p.kind != "}"; more = p.accept(",") || p.accept(";") {
		field := &ast.Field{}
		if p.accept("[") {
			field.Key = p.expression()
			p.expect("]")
			p.expect("=")
		} else if p.kind == kindName && p.peek() == "=" {
			field.Key = p.key()
			p.advance()
		}
		field.Value = p.expression()
		t.Fields = append(t.Fields, field)
	}
	p.expectClosing("}", opening)
	return at(opening.line, t)
}

// function reads from the parameters to the "end".
func (p *parser) function(opening token, implicit ...string) ast.Expr {
	parameters := &ast.ParList{Names: implicit}
	p.expect("(")
	for more := p.kind != ")"; more; more = !parameters.HasVargs && p.accept(",") {
		switch {
		case p.accept("..."):
			parameters.HasVargs = true
		case p.kind == kindName:
			parameters.Names = append(parameters.Names, p.advance().text)
		default:
			p.fail("<name> or '...' expected")
		}
	}
	p.expect(")")
	hadDots, wasInLoop := p.hasDots, p.inLoop
	p.hasDots, p.inLoop = parameters.HasVargs, false
	f := &ast.FunctionExpr{ParList: parameters, Stmts: p.block()}
	p.hasDots, p.inLoop = hadDots, wasInLoop
	f.SetLastLine(p.line)
	p.expectClosing("end", opening)
	return at(opening.line, f)
}
