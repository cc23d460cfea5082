package lua51

import (
	"slices"

	lua "github.com/yuin/gopher-lua"
	"github.com/yuin/gopher-lua/ast"
)

// held is a value that is already in a register.
type held struct {
	ast.ExprBase
	register int
}

var arithmeticCodes = map[string]int{"+": lua.OP_ADD, "-": lua.OP_SUB, "*": lua.OP_MUL, "/": lua.OP_DIV, "^": lua.OP_POW}

// at makes a node's line that of the next instructions, and returns the line before.
func (g *generator) at(node ast.PositionHolder) int {
	before := g.line
	if node.Line() > 0 {
		g.line = node.Line()
	}
	return before
}

// literal is the value of a constant expression, or nil.
func literal(e ast.Expr) lua.LValue {
	switch e := e.(type) {
	case *ast.NilExpr:
		return lua.LNil
	case *ast.TrueExpr:
		return lua.LTrue
	case *ast.FalseExpr:
		return lua.LFalse
	case *ast.StringExpr:
		return lua.LString(e.Value)
	case *ast.NumberExpr:
		n, _ := parseNumber(e.Value)
		return lua.LNumber(n)
	case *ast.UnaryMinusOpExpr:
		if n, ok := literal(e.Expr).(lua.LNumber); ok {
			return -n
		}
	}
	return nil
}

// spreads says whether e gives any number of values at the end of a list.
func spreads(e ast.Expr) bool {
	switch e := e.(type) {
	case *ast.FuncCallExpr:
		return !e.AdjustRet
	case *ast.Comma3Expr:
		return !e.AdjustRet
	}
	return false
}

// resident finds the register that holds e without any code.
func (g *generator) resident(e ast.Expr) (int, bool) {
	switch e := e.(type) {
	case *held:
		return e.register, true
	case *ast.IdentExpr:
		if v, local := g.lookUp(e.Value); local {
			return v.register, true
		}
	}
	return 0, false
}

// push evaluates e into a new register.
func (g *generator) push(e ast.Expr) int {
	to := g.reserve(1)
	g.evaluate(e, to)
	return to
}

func (g *generator) register(e ast.Expr) int {
	if r, ok := g.resident(e); ok {
		return r
	}
	return g.push(e)
}

// operand is like register, for instructions that also take a constant.
func (g *generator) operand(e ast.Expr) int {
	if v := literal(e); v != nil {
		if index := g.constant(v); index < constantBit {
			return index | constantBit
		}
	}
	return g.register(e)
}

// pushSpread evaluates a call or "..." to n values, or lua.MultRet, from the first free register on.
func (g *generator) pushSpread(e ast.Expr, n int) {
	if call, ok := e.(*ast.FuncCallExpr); ok {
		g.call(call, lua.OP_CALL, n)
	} else {
		g.usesDots = true
		g.emit(lua.OP_VARARG, g.free, n+1, 0)
	}
	g.reserve(max(n, 0))
}

// pushAll evaluates a list, and returns the count from base on as OP_CALL and OP_RETURN want it.
func (g *generator) pushAll(list []ast.Expr, base int) int {
	for i, e := range list {
		if i == len(list)-1 && spreads(e) {
			g.pushSpread(e, lua.MultRet)
			return 0
		}
		g.push(e)
	}
	return g.free - base + 1
}

// pushExactly evaluates a list, cut or padded to n values.
func (g *generator) pushExactly(list []ast.Expr, n int) {
	end := g.free + n
	for i, e := range list {
		if i == len(list)-1 && spreads(e) {
			g.pushSpread(e, max(end-g.free, 0))
		} else {
			g.push(e)
		}
	}
	if g.free < end {
		g.emit(lua.OP_LOADNIL, g.reserve(end-g.free), end-1, 0)
	}
	g.free = end
}

// evaluate puts one value in a register. A local is written last, as e may read it.
func (g *generator) evaluate(e ast.Expr, to int) {
	line, free := g.at(e), g.free
	if to == free-1 && to >= len(g.locals) {
		g.free = to
	}
	if v := literal(e); v != nil {
		g.emitWide(lua.OP_LOADK, to, g.constant(v))
	} else if from, ok := g.resident(e); ok {
		g.move(to, from)
	} else if !g.instruction(e, to) {
		scratch := g.free
		g.build(e)
		g.move(to, scratch)
	}
	g.line, g.free = line, free
}

// instruction compiles the expressions that end in a single write to any register.
func (g *generator) instruction(e ast.Expr, to int) bool {
	switch e := e.(type) {
	case *ast.IdentExpr:
		g.read(e.Value, to)
	case *ast.AttrGetExpr:
		g.describe(g.emit(lua.OP_GETTABLE, to, g.register(e.Object), g.operand(e.Key)), e.Object)
	case *ast.ArithmeticOpExpr:
		op, ok := arithmeticCodes[e.Operator]
		if !ok {
			return false
		}
		g.describe(g.emit(op, to, g.operand(e.Lhs), g.operand(e.Rhs)), e.Lhs, e.Rhs)
	case *ast.UnaryMinusOpExpr:
		g.describe(g.emit(lua.OP_UNM, to, g.register(e.Expr), 0), e.Expr)
	case *ast.UnaryNotOpExpr:
		g.emit(lua.OP_NOT, to, g.register(e.Expr), 0)
	case *ast.RelationalOpExpr:
		holds := g.jumpIf(e, true)
		g.emit(lua.OP_LOADBOOL, to, 0, 1)
		g.land(holds...)
		g.emit(lua.OP_LOADBOOL, to, 1, 0)
	default:
		return false
	}
	return true
}

// build compiles the other expressions, into the first free register.
func (g *generator) build(e ast.Expr) {
	switch e := e.(type) {
	case *ast.FuncCallExpr, *ast.Comma3Expr:
		g.pushSpread(e, 1)
	case *ast.FunctionExpr:
		g.closure(e, g.reserve(1))
	case *ast.TableExpr:
		g.table(e.Fields)
	case *ast.ArithmeticOpExpr:
		g.describe(g.operate(opModulo, 1, e.Lhs, e.Rhs), e.Lhs, e.Rhs)
	case *ast.UnaryLenOpExpr:
		g.describe(g.operate(opLength, 1, e.Expr), e.Expr)
	case *ast.StringConcatOpExpr:
		g.concat(e)
	case *ast.LogicalOpExpr:
		to := g.push(e.Lhs)
		g.emit(lua.OP_TEST, to, 0, bit(e.Operator == "or"))
		decided := g.jump()
		g.evaluate(e.Rhs, to)
		g.land(decided)
	}
}

func (g *generator) read(name string, to int) {
	if v, _ := g.lookUp(name); v != nil {
		g.emit(lua.OP_GETUPVAL, to, g.upvalue(v), 0)
		return
	}
	g.globals = append(g.globals, Global{Name: name, Line: g.line})
	index := slices.Index(g.reads, name)
	if index < 0 {
		index, g.reads = len(g.reads), append(g.reads, name)
	}
	g.emitWide(lua.OP_GETGLOBAL, to, index)
}

// operate calls one of this package's operators. As with an instruction, locals are read last.
func (g *generator) operate(operator *lua.LFunction, results int, operands ...ast.Expr) int {
	base := g.pushConstant(operator)
	for _, e := range operands {
		if _, ok := g.resident(e); ok {
			g.reserve(1)
		} else {
			g.push(e)
		}
	}
	for i, e := range operands {
		if from, ok := g.resident(e); ok {
			g.move(base+1+i, from)
		}
	}
	return g.invoke(base, results)
}

func (g *generator) concat(e *ast.StringConcatOpExpr) {
	parts := []ast.Expr{e.Lhs}
	for next, ok := e.Rhs.(*ast.StringConcatOpExpr); ok; next, ok = e.Rhs.(*ast.StringConcatOpExpr) {
		e, parts = next, append(parts, next.Lhs)
	}
	parts = append(parts, e.Rhs)
	base := g.pushConstant(opConcat)
	for _, part := range parts {
		g.push(part)
	}
	g.describe(g.invoke(base, 1), parts...)
}

// call leaves its results from the first free register on, without reserving them.
func (g *generator) call(e *ast.FuncCallExpr, op, results int) {
	line, base := g.at(e), g.free
	if e.Func != nil {
		mentions := len(g.globals)
		g.push(e.Func)
		if _, named := e.Func.(*ast.IdentExpr); named && len(g.globals) > mentions {
			g.globals[mentions].Literals = literals(e.Args)
		}
	} else {
		// Unlike OP_SELF, this does not allocate the name for an __index function.
		object := g.register(e.Receiver)
		g.free = base
		g.reserve(2)
		g.move(base+1, object)
		g.describe(g.emit(lua.OP_GETTABLE, base, base+1, g.operand(&ast.StringExpr{Value: e.Method})), e.Receiver)
		g.free = base + 2
	}
	pc := g.emit(op, base, g.pushAll(e.Args, base+1), results+1)
	name := g.nameOf(e.Func)
	if e.Func == nil {
		name = "method '" + e.Method + "'"
	}
	g.info.operands[pc] = []string{name}
	g.proto.DbgCalls = append(g.proto.DbgCalls, lua.DbgCall{Pc: pc, Name: bareName(name)})
	g.line, g.free = line, base
}

func literals(args []ast.Expr) (texts [2]string) {
	for i, arg := range args[:min(len(args), len(texts))] {
		if text, ok := arg.(*ast.StringExpr); ok {
			texts[i] = text.Value
		}
	}
	return texts
}

// emptyTable pushes the table that a constructor starts with.
func (g *generator) emptyTable(fields []*ast.Field) (table int) {
	items := 0
	var names []string
	for _, field := range fields {
		items += bit(field.Key == nil)
		if name, ok := field.Key.(*ast.StringExpr); ok {
			names = append(names, name.Value)
		}
	}
	if len(names) > 0 && len(names) == len(fields) {
		table = g.pushConstant(opNewRecord)
		g.pushConstant(NewLayout(names...))
	} else {
		table = g.pushConstant(opNewTable)
		g.pushConstant(lua.LNumber(items))
		g.pushConstant(lua.LNumber(len(fields) - items))
	}
	g.invoke(table, 1)
	return table
}

func (g *generator) table(fields []*ast.Field) {
	table := g.emptyTable(fields)
	g.reserve(1)

	batch := 0
	flush := func(count int) {
		if batch++; batch <= maxBC {
			g.emit(lua.OP_SETLIST, table, count, batch)
		} else {
			g.emit(lua.OP_SETLIST, table, count, 0)
			g.word(batch)
		}
		g.free = table + 1
	}
	for i, field := range fields {
		switch {
		case field.Key != nil:
			g.field(table, field)
		case i == len(fields)-1 && spreads(field.Value):
			g.pushSpread(field.Value, lua.MultRet)
			flush(0)
			g.operate(opFilled, 0, &held{register: table})
		case g.push(field.Value) == table+lua.FieldsPerFlush:
			flush(lua.FieldsPerFlush)
		}
	}
	if waiting := g.free - table - 1; waiting > 0 {
		flush(waiting)
	}
}

func (g *generator) field(table int, field *ast.Field) {
	line, free := g.at(field.Key), g.free
	if _, named := field.Key.(*ast.StringExpr); named {
		g.emit(lua.OP_SETTABLE, table, g.operand(field.Key), g.operand(field.Value))
	} else {
		g.operate(opSet, 0, &held{register: table}, field.Key, field.Value)
	}
	g.line, g.free = line, free
}

// jumpIf compiles a condition, and returns the jumps taken when its truth is the wanted one.
func (g *generator) jumpIf(e ast.Expr, wanted bool) []int {
	line, free := g.at(e), g.free
	defer func() { g.line, g.free = line, free }()
	switch e := e.(type) {
	case *ast.UnaryNotOpExpr:
		return g.jumpIf(e.Expr, !wanted)
	case *ast.LogicalOpExpr:
		if (e.Operator == "or") == wanted {
			return append(g.jumpIf(e.Lhs, wanted), g.jumpIf(e.Rhs, wanted)...)
		}
		decided := g.jumpIf(e.Lhs, !wanted)
		jumps := g.jumpIf(e.Rhs, wanted)
		g.land(decided...)
		return jumps
	case *ast.RelationalOpExpr:
		g.compare(e.Operator, g.operand(e.Lhs), g.operand(e.Rhs), wanted)
	default:
		g.emit(lua.OP_TEST, g.register(e), 0, bit(wanted))
	}
	return []int{g.jump()}
}

func (g *generator) compare(operator string, left, right int, wanted bool) {
	switch operator {
	case "==":
		g.emit(lua.OP_EQ, bit(wanted), left, right)
	case "~=":
		g.emit(lua.OP_EQ, bit(!wanted), left, right)
	case "<":
		g.emit(lua.OP_LT, bit(wanted), left, right)
	case "<=":
		g.emit(lua.OP_LE, bit(wanted), left, right)
	case ">":
		g.emit(lua.OP_LT, bit(wanted), right, left)
	case ">=":
		g.emit(lua.OP_LE, bit(wanted), right, left)
	}
}

func bit(b bool) int {
	if b {
		return 1
	}
	return 0
}
