package lua51

import (
	"math"
	"slices"

	lua "github.com/yuin/gopher-lua"
	"github.com/yuin/gopher-lua/ast"
)

// The layout of gopher-lua's instructions, and the limits that follow from it or from Lua 5.1.
const (
	constantBit  = 1 << 8 // marks an operand as an index into the constants
	maxBC        = 1<<9 - 1
	maxBx        = 1<<18 - 1
	jumpBias     = maxBx >> 1
	maxRegisters = 250
	maxLocals    = 200
	maxUpvalues  = 255
)

// unit is what the functions of one chunk share while they are compiled.
type unit struct {
	CompileOptions
	name    string
	globals []Global
	probes  []*probe
}

type variable struct {
	name     string
	register int
	captured bool
}

// generator writes the bytecode of one function. Local i lives in register i, and
// temporaries are stacked above the locals, up to free.
type generator struct {
	*unit
	parent    *generator
	proto     *lua.FunctionProto
	info      *functionInfo
	constants map[any]int
	reads     []string // the globals that it reads, as OP_GETGLOBAL numbers them
	locals    []*variable
	upvalues  []*variable
	scope     *scope
	free      int
	line      int
	probed    int       // the line that coverage counted last
	arg       *variable // Lua 5.0's table of extra arguments, which 5.1 still offers
	usesArg   bool
	usesDots  bool
}

// functionInfo is what errors need to know of a function. It travels as the first constant.
type functionInfo struct {
	guarded  bool
	operands map[int][]string // by instruction, such as "local 'x'"; "" where there is no name
}

func (*functionInfo) String() string       { return "function info" }
func (*functionInfo) Type() lua.LValueType { return lua.LTUserData }

func (u *unit) function(parent *generator, f *ast.FunctionExpr) *generator {
	g := &generator{
		unit: u, parent: parent, line: max(f.Line(), 1), constants: map[any]int{},
		info: &functionInfo{guarded: u.Guarded, operands: map[int][]string{}},
		proto: &lua.FunctionProto{
			LineDefined: f.Line(), LastLineDefined: f.LastLine(), NumParameters: uint8(len(f.ParList.Names)),
		},
	}
	g.constant(g.info)
	g.enter()
	g.declare(f.ParList.Names...)
	if f.ParList.HasVargs {
		g.proto.IsVarArg = lua.VarArgIsVarArg
		if parent != nil {
			g.declare("arg")
			g.arg = g.locals[len(g.locals)-1]
		}
	}
	g.reserve(len(g.locals))
	g.statements(f.Stmts, true)
	g.line = max(g.line, f.LastLine())
	g.emit(lua.OP_RETURN, 0, 1, 0)
	for _, lost := range g.scope.gotos {
		g.line = lost.line
		g.fail("no visible label '%s' for goto", lost.name)
	}
	if g.usesArg && !g.usesDots {
		g.proto.IsVarArg |= lua.VarArgHasArg | lua.VarArgNeedsArg
	}
	return g
}

// finish returns the function. OP_GETGLOBAL takes its names from a private field, which only
// gopher-lua's compiler can fill, so that compiles a stand-in which reads the same globals.
func (g *generator) finish() *lua.FunctionProto {
	standIn := make([]ast.Stmt, len(g.reads))
	for i, name := range g.reads {
		standIn[i] = &ast.ReturnStmt{Exprs: []ast.Expr{&ast.IdentExpr{Value: name}}}
	}
	p, err := lua.Compile(standIn, g.name)
	if err != nil {
		g.fail("%v", err)
	}
	own := g.proto
	p.LineDefined, p.LastLineDefined = own.LineDefined, own.LastLineDefined
	p.NumParameters, p.IsVarArg = own.NumParameters, own.IsVarArg
	p.NumUpvalues, p.DbgUpvalues = uint8(len(g.upvalues)), own.DbgUpvalues
	p.NumUsedRegisters = own.NumUsedRegisters + 1 // a tail call loses the last register
	p.Code, p.Constants, p.FunctionPrototypes = own.Code, own.Constants, own.FunctionPrototypes
	p.DbgSourcePositions, p.DbgCalls, p.DbgLocals = own.DbgSourcePositions, own.DbgCalls, nil
	return p
}

func (g *generator) fail(format string, args ...any) {
	panic(syntaxError(g.name, g.line, format, args...))
}

func (g *generator) here() int { return len(g.proto.Code) }

func (g *generator) word(w int) int {
	g.proto.Code = append(g.proto.Code, uint32(w))
	g.proto.DbgSourcePositions = append(g.proto.DbgSourcePositions, g.line)
	return g.here() - 1
}

func (g *generator) emit(op, a, b, c int) int { return g.word(op<<26 | a<<18 | c<<9 | b) }

func (g *generator) emitWide(op, a, bx int) {
	if bx > maxBx {
		g.fail("function has too many constants or functions")
	}
	g.word(op<<26 | a<<18 | bx)
}

func (g *generator) jump() int { return g.emit(lua.OP_JMP, 0, 0, 0) }

func (g *generator) aim(target int, jumps ...int) {
	for _, pc := range jumps {
		offset := target - pc - 1 + jumpBias
		if offset < 0 || offset > maxBx {
			g.fail("control structure too long")
		}
		g.proto.Code[pc] |= uint32(offset)
	}
}

func (g *generator) land(jumps ...int) { g.aim(g.here(), jumps...) }

// reserve takes n registers and returns the first.
func (g *generator) reserve(n int) int {
	g.free += n
	if g.free > maxRegisters {
		g.fail("function or expression too complex")
	}
	g.proto.NumUsedRegisters = max(g.proto.NumUsedRegisters, uint8(g.free))
	return g.free - n
}

func (g *generator) constant(v lua.LValue) int {
	var key any = v
	if n, ok := v.(lua.LNumber); ok {
		key = math.Float64bits(float64(n)) // 0 and -0 are equal, yet print differently
	}
	index, ok := g.constants[key]
	if !ok {
		index = len(g.proto.Constants)
		g.constants[key] = index
		g.proto.Constants = append(g.proto.Constants, v)
	}
	return index
}

func (g *generator) pushConstant(v lua.LValue) int {
	register := g.reserve(1)
	g.emitWide(lua.OP_LOADK, register, g.constant(v))
	return register
}

func (g *generator) move(to, from int) {
	if to != from {
		g.emit(lua.OP_MOVE, to, from, 0)
	}
}

// declare names the registers that follow the present locals.
func (g *generator) declare(names ...string) {
	for _, name := range names {
		if len(g.locals) == maxLocals {
			g.fail("function has more than %d local variables", maxLocals)
		}
		g.locals = append(g.locals, &variable{name: name, register: len(g.locals)})
	}
}

// lookUp finds the variable that a name means, or nil for a global.
func (g *generator) lookUp(name string) (v *variable, local bool) {
	for owner := g; owner != nil; owner = owner.parent {
		for _, v := range slices.Backward(owner.locals) {
			if v.name == name {
				owner.usesArg = owner.usesArg || v == owner.arg
				return v, owner == g
			}
		}
	}
	return nil, false
}

func (g *generator) upvalue(v *variable) int {
	if index := slices.Index(g.upvalues, v); index >= 0 {
		return index
	}
	if len(g.upvalues) == maxUpvalues {
		g.fail("function has more than %d upvalues", maxUpvalues)
	}
	v.captured = true
	g.upvalues = append(g.upvalues, v)
	g.proto.DbgUpvalues = append(g.proto.DbgUpvalues, v.name)
	return len(g.upvalues) - 1
}

func (g *generator) closure(f *ast.FunctionExpr, to int) {
	inner := g.function(g, f)
	g.emitWide(lua.OP_CLOSURE, to, len(g.proto.FunctionPrototypes))
	g.proto.FunctionPrototypes = append(g.proto.FunctionPrototypes, inner.finish())
	for _, v := range inner.upvalues {
		if slices.Contains(g.locals, v) {
			g.emit(lua.OP_MOVE, 0, v.register, 0)
		} else {
			g.emit(lua.OP_GETUPVAL, 0, g.upvalue(v), 0)
		}
	}
	base := g.pushConstant(opAllocated)
	g.pushConstant(lua.LNumber(closureBytes * (1 + len(inner.upvalues))))
	g.invoke(base, 0)
}

// invoke calls the function in base with the registers above it, and frees them all.
func (g *generator) invoke(base, results int) int {
	pc := g.emit(lua.OP_CALL, base, g.free-base, results+1)
	g.free = base
	return pc
}

// describe records what an instruction works on, for the error that it may raise.
func (g *generator) describe(pc int, operands ...ast.Expr) {
	for i, e := range operands {
		if name := g.nameOf(e); name != "" {
			if g.info.operands[pc] == nil {
				g.info.operands[pc] = make([]string, len(operands))
			}
			g.info.operands[pc][i] = name
		}
	}
}

func (g *generator) nameOf(e ast.Expr) string {
	switch e := e.(type) {
	case *ast.IdentExpr:
		switch v, local := g.lookUp(e.Value); {
		case local:
			return "local '" + e.Value + "'"
		case v != nil:
			return "upvalue '" + e.Value + "'"
		}
		return "global '" + e.Value + "'"
	case *ast.AttrGetExpr:
		if key, ok := e.Key.(*ast.StringExpr); ok {
			return "field '" + key.Value + "'"
		}
		return "field '?'"
	}
	return ""
}
