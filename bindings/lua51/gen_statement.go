package lua51

import (
	"slices"

	lua "github.com/yuin/gopher-lua"
	"github.com/yuin/gopher-lua/ast"
)

// scope is a block of statements.
type scope struct {
	outer  *scope
	locals int // how many were declared before it
	loop   bool
	breaks []int
	labels []label
	gotos  []label // those whose label is still to come
}

// label is a label or a goto.
type label struct {
	name             string
	pc, line, locals int
}

func (g *generator) enter() *scope {
	g.scope = &scope{outer: g.scope, locals: len(g.locals)}
	return g.scope
}

func (g *generator) leave() {
	s := g.scope
	g.closeCaptured()
	for _, pending := range s.gotos {
		pending.locals = s.locals
		s.outer.gotos = append(s.outer.gotos, pending)
	}
	g.scope, g.locals, g.free = s.outer, g.locals[:s.locals], s.locals
}

// closeCaptured gives closures their own copy of the present scope's locals.
func (g *generator) closeCaptured() {
	if slices.ContainsFunc(g.locals[g.scope.locals:], func(v *variable) bool { return v.captured }) {
		g.emit(lua.OP_CLOSE, g.scope.locals, 0, 0)
	}
}

func (g *generator) block(body []ast.Stmt) {
	g.enter()
	g.statements(body, true)
	g.leave()
}

// statements compiles a body. endsScope says that nothing after it can see its locals.
func (g *generator) statements(body []ast.Stmt, endsScope bool) {
	for i, s := range body {
		g.line = s.Line()
		if l, ok := s.(*ast.LabelStmt); ok {
			g.label(l.Name, endsScope && i == len(body)-1)
			continue
		}
		g.probe(s)
		g.statement(s)
		g.free = len(g.locals)
	}
}

func (g *generator) probe(s ast.Stmt) {
	if _, empty := s.(*ast.DoBlockStmt); empty || g.Coverage == nil || g.probed == g.line {
		return
	}
	g.probed = g.line
	p := &probe{line: g.line}
	g.probes = append(g.probes, p)
	base := g.pushConstant(opProbe)
	g.pushConstant(p)
	g.invoke(base, 0)
}

func (g *generator) statement(s ast.Stmt) {
	switch s := s.(type) {
	case *ast.LocalAssignStmt:
		g.pushExactly(s.Exprs, len(s.Names))
		g.declare(s.Names...)
	case *ast.AssignStmt:
		g.assign(s.Lhs, s.Rhs)
	case *ast.FuncCallStmt:
		g.call(s.Expr.(*ast.FuncCallExpr), lua.OP_CALL, 0)
	case *ast.DoBlockStmt:
		g.block(s.Stmts)
	case *ast.IfStmt:
		g.branch(s)
	case *ast.WhileStmt:
		g.while(s)
	case *ast.RepeatStmt:
		g.repeat(s)
	case *ast.NumberForStmt:
		g.countingFor(s)
	case *ast.GenericForStmt:
		g.iteratingFor(s)
	case *ast.ReturnStmt:
		g.returns(s.Exprs)
	case *ast.BreakStmt:
		g.breaks()
	case *ast.GotoStmt:
		g.goTo(s.Label)
	}
}

// assign evaluates everything before it stores anything, and stores from right to left.
func (g *generator) assign(targets, values []ast.Expr) {
	if len(targets) == 1 && len(values) == 1 {
		g.assignOne(targets[0], values[0])
		return
	}
	places := make([]int, len(targets))
	for i, target := range targets {
		if field, ok := target.(*ast.AttrGetExpr); ok {
			places[i] = g.push(field.Object)
			g.push(field.Key)
		}
	}
	first := g.free
	g.pushExactly(values, len(targets))
	for i, target := range slices.Backward(targets) {
		g.at(target)
		value := &held{register: first + i}
		if field, ok := target.(*ast.AttrGetExpr); ok {
			g.describe(g.operate(opSet, 0, &held{register: places[i]}, &held{register: places[i] + 1}, value), field.Object)
		} else {
			g.assignOne(target, value)
		}
	}
}

func (g *generator) assignOne(target, value ast.Expr) {
	g.at(target)
	if field, ok := target.(*ast.AttrGetExpr); ok {
		g.describe(g.operate(opSet, 0, field.Object, field.Key, value), field.Object)
		return
	}
	name := target.(*ast.IdentExpr).Value
	switch v, local := g.lookUp(name); {
	case local:
		g.evaluate(value, v.register)
	case v == nil:
		g.globals = append(g.globals, Global{Name: name, Line: g.line, Write: true})
		g.operate(opSetGlobal, 0, &ast.StringExpr{Value: name}, value)
	default:
		from := g.register(value)
		if g.Guarded {
			base := g.pushConstant(opCheckUpvalue)
			g.pushConstant(lua.LNumber(g.upvalue(v)))
			g.invoke(base, 0)
		}
		g.emit(lua.OP_SETUPVAL, from, g.upvalue(v), 0)
	}
}

func (g *generator) branch(s *ast.IfStmt) {
	otherwise := g.jumpIf(s.Condition, false)
	g.block(s.Then)
	if len(s.Else) == 0 {
		g.land(otherwise...)
		return
	}
	end := g.jump()
	g.land(otherwise...)
	g.block(s.Else)
	g.land(end)
}

// loop compiles a loop, and lands its breaks behind it.
func (g *generator) loop(compile func()) {
	s := g.enter()
	s.loop = true
	compile()
	g.leave()
	g.land(s.breaks...)
}

func (g *generator) while(s *ast.WhileStmt) {
	g.loop(func() {
		start := g.here()
		done := g.jumpIf(s.Condition, false)
		g.block(s.Stmts)
		g.at(s)
		g.aim(start, g.jump())
		g.land(done...)
	})
}

func (g *generator) repeat(s *ast.RepeatStmt) {
	g.loop(func() {
		start := g.here()
		g.enter()
		g.statements(s.Stmts, false)
		done := g.jumpIf(s.Condition, true)
		g.closeCaptured()
		g.aim(start, g.jump())
		g.land(done...)
		g.leave()
	})
}

func (g *generator) countingFor(s *ast.NumberForStmt) {
	g.loop(func() {
		base, step := g.free, s.Step
		if step == nil {
			step = &ast.NumberExpr{Value: "1"}
		}
		for _, e := range []ast.Expr{s.Init, s.Limit, step} {
			if _, plain := literal(e).(lua.LNumber); plain {
				g.push(e)
			} else {
				g.operate(opLoopBound, 1, e)
				g.reserve(1)
			}
		}
		g.declare("(index)", "(limit)", "(step)")
		prepare := g.emit(lua.OP_FORPREP, base, 0, 0)
		g.loopBody(s, s.Stmts, s.Name)
		g.land(prepare)
		g.aim(prepare+1, g.emit(lua.OP_FORLOOP, base, 0, 0))
	})
}

func (g *generator) iteratingFor(s *ast.GenericForStmt) {
	g.loop(func() {
		base := g.free
		g.pushExactly(s.Exprs, 3)
		g.declare("(iterator)", "(state)", "(control)")
		prepare := g.jump()
		g.loopBody(s, s.Stmts, s.Names...)
		g.land(prepare)
		g.emit(lua.OP_TFORLOOP, base, 0, len(s.Names))
		g.aim(prepare+1, g.jump())
	})
}

func (g *generator) loopBody(loop ast.Stmt, body []ast.Stmt, names ...string) {
	g.enter()
	g.declare(names...)
	g.reserve(len(names))
	g.statements(body, true)
	g.leave()
	g.at(loop)
}

func (g *generator) returns(values []ast.Expr) {
	base := g.free
	if len(values) == 1 {
		if !spreads(values[0]) {
			g.emit(lua.OP_RETURN, g.register(values[0]), 2, 0)
			return
		}
		if call, ok := values[0].(*ast.FuncCallExpr); ok {
			g.call(call, lua.OP_TAILCALL, lua.MultRet)
			g.emit(lua.OP_RETURN, base, 0, 0)
			return
		}
	}
	g.emit(lua.OP_RETURN, base, g.pushAll(values, base), 0)
}

func (g *generator) breaks() {
	s := g.scope
	for !s.loop {
		s = s.outer
	}
	g.emit(lua.OP_CLOSE, s.locals, 0, 0)
	s.breaks = append(s.breaks, g.jump())
}

func (g *generator) goTo(name string) {
	from := label{name: name, pc: g.emit(lua.OP_CLOSE, 0, 0, 0), line: g.line, locals: len(g.locals)}
	g.jump()
	for s := g.scope; s != nil; s = s.outer {
		if i := slices.IndexFunc(s.labels, from.sameName); i >= 0 {
			g.connect(from, s.labels[i])
			return
		}
	}
	g.scope.gotos = append(g.scope.gotos, from)
}

func (g *generator) label(name string, last bool) {
	s, to := g.scope, label{name: name, pc: g.here(), locals: len(g.locals)}
	if last {
		to.locals = s.locals
	}
	if slices.ContainsFunc(s.labels, to.sameName) {
		g.fail("label '%s' is already defined", name)
	}
	s.labels = append(s.labels, to)
	for _, from := range s.gotos {
		if from.sameName(to) {
			g.connect(from, to)
		}
	}
	s.gotos = slices.DeleteFunc(s.gotos, to.sameName)
}

func (l label) sameName(other label) bool { return l.name == other.name }

func (g *generator) connect(from, to label) {
	if from.locals < to.locals {
		g.line = from.line
		g.fail("goto %s jumps into the scope of local '%s'", to.name, g.locals[from.locals].name)
	}
	g.proto.Code[from.pc] |= uint32(to.locals) << 18
	g.aim(to.pc, from.pc+1)
}
