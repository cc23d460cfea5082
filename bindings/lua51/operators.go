package lua51

import (
	"math"
	"strings"

	lua "github.com/yuin/gopher-lua"
)

// Compiled code calls these where gopher-lua's instruction is wrong, unbounded or blind to Freeze.
var (
	opSet          = hidden(set)
	opSetGlobal    = hidden(setGlobal)
	opCheckUpvalue = hidden(checkUpvalue)
	opNewTable     = hidden(newTable)
	opNewRecord    = hidden(newRecord)
	opFilled       = hidden(filled)
	opAllocated    = hidden(allocated)
	opConcat       = hidden(concat)
	opLength       = hidden(length)
	opModulo       = hidden(arithmetic("__mod", modulo))
	opLoopBound    = hidden(loopBound)
	opProbe        = hidden(countLine)
)

// hidden makes a function that all VMs share. Having no environment keeps it out of
// tracebacks and error levels.
func hidden(fn lua.LGFunction) *lua.LFunction { return &lua.LFunction{IsG: true, GFunction: fn} }

func set(L *lua.LState) int {
	Of(L).assign(L, L.Get(1), L.Get(2), L.Get(3))
	return 0
}

func setGlobal(L *lua.LState) int {
	Of(L).assign(L, callerOf(L).Env, L.Get(1), L.Get(2))
	return 0
}

// assignSteps is what a write costs beyond its instructions.
const assignSteps = 4

// assign is object[key] = value.
func (vm *VM) assign(L *lua.LState, object, key, value lua.LValue) {
	vm.Charge(assignSteps)
	for depth := range lua.MaxTableGetLoop {
		handler := metamethod(L, object, "__newindex")
		t, isTable := object.(*lua.LTable)
		switch {
		case isTable && (handler == lua.LNil || t.RawGet(key) != lua.LNil):
			vm.checkWritable(t, key)
			vm.store(t, key, value)
			return
		case handler == lua.LNil:
			vm.operandError("index", object, depth)
		case handler.Type() == lua.LTFunction:
			apply(L, handler, object, key, value)
			return
		}
		object = handler
	}
	vm.operatorError("loop in settable")
}

func newTable(L *lua.LState) int {
	items, fields := int(L.Get(1).(lua.LNumber)), int(L.Get(2).(lua.LNumber))
	if beyond := items - lua.MaxArrayIndex; beyond > 0 {
		items, fields = items-beyond, fields+beyond
	}
	Of(L).allocate(tableBytes + items*slotBytes + fields*keyBytes + bit(fields > 0)*hashBytes)
	if items+fields == 0 {
		items = 4
	}
	// Without a size, gopher-lua makes room for 32 at the first write.
	return give(L, L.CreateTable(items, max(fields, 1)))
}

func newRecord(L *lua.LState) int {
	layout := L.Get(1).(*Layout)
	Of(L).allocate(tableBytes + len(layout.keys)*keyBytes + hashBytes)
	return give(L, layout.NewTable(L))
}

func filled(L *lua.LState) int {
	t := L.Get(1).(*lua.LTable)
	size := slots(t)
	if size >= lua.MaxArrayIndex-1 {
		size = maxValues // nils past the list part cost too, and leave nothing to count
	}
	Of(L).allocate(size*slotBytes + keysEverSet(t)*keyBytes)
	return 0
}

func allocated(L *lua.LState) int {
	Of(L).allocate(int(L.Get(1).(lua.LNumber)))
	return 0
}

func length(L *lua.LState) int {
	switch v := L.Get(1).(type) {
	case lua.LString:
		return giveInt(L, len(v))
	case *lua.LTable:
		return giveInt(L, Len(v))
	default:
		handler := metamethod(L, v, "__len")
		if handler == lua.LNil {
			Of(L).operandError("get length of", v, 0)
		}
		return give(L, apply(L, handler, v))
	}
}

func loopBound(L *lua.LState) int {
	if text, ok := L.Get(1).(lua.LString); ok {
		if n, ok := toNumber(text); ok {
			return give(L, lua.LNumber(n))
		}
	}
	return 1
}

// concat joins its arguments from the right, each run of text in one piece.
func concat(L *lua.LState) int {
	vm := Of(L)
	for top := L.GetTop(); top > 1; top = L.GetTop() {
		first := top + 1
		for first > 1 && isText(L.Get(first-1)) {
			first--
		}
		var joined lua.LValue
		if first < top {
			joined = vm.join(L, first, top)
		} else {
			first = top - 1
			left, right := L.Get(first), L.Get(top)
			handler := binaryMetamethod(L, left, right, "__concat")
			if handler == lua.LNil {
				culprit := first + bit(isText(left))
				vm.operandError("concatenate", L.Get(culprit), culprit-1)
			}
			joined = apply(L, handler, left, right)
		}
		L.SetTop(first - 1)
		L.Push(joined)
	}
	return 1
}

func (vm *VM) join(L *lua.LState, first, last int) lua.LValue {
	var few [8]string
	parts, size := few[:0], 0
	for i := first; i <= last; i++ {
		part, _ := toText(L.Get(i))
		parts, size = append(parts, part), size+len(part)
	}
	vm.allocateString(size)
	return lua.LString(strings.Join(parts, ""))
}

// The conversion keeps the compiler from fusing the multiplication, which would round differently.
func modulo(a, b float64) float64 { return a - float64(math.Floor(a/b)*b) }

// arithmetic makes an operator that takes numbers, and strings that spell them.
func arithmetic(event string, compute func(a, b float64) float64) lua.LGFunction {
	return func(L *lua.LState) int {
		left, right := L.Get(1), L.Get(2)
		a, leftFits := toNumber(left)
		b, rightFits := toNumber(right)
		if event == "__unm" {
			right, rightFits = left, leftFits
		}
		if leftFits && rightFits {
			return giveNumber(L, compute(a, b))
		}
		for _, v := range [...]lua.LValue{left, right} {
			if handler := metamethod(L, v, event); handler != lua.LNil && v.Type() != lua.LTString {
				return give(L, apply(L, handler, left, right))
			}
		}
		Of(L).operandError("perform arithmetic on", L.Get(1+bit(leftFits)), bit(leftFits))
		return 0
	}
}

// stringArithmetic goes in the strings' metatable, ahead of gopher-lua's reading of "010" as 8.
var stringArithmetic = map[string]*lua.LFunction{
	"__add": hidden(arithmetic("__add", func(a, b float64) float64 { return a + b })),
	"__sub": hidden(arithmetic("__sub", func(a, b float64) float64 { return a - b })),
	"__mul": hidden(arithmetic("__mul", func(a, b float64) float64 { return a * b })),
	"__div": hidden(arithmetic("__div", func(a, b float64) float64 { return a / b })),
	"__pow": hidden(arithmetic("__pow", math.Pow)),
	"__unm": hidden(arithmetic("__unm", func(a, _ float64) float64 { return -a })),
}

func metamethod(L *lua.LState, v lua.LValue, event string) lua.LValue {
	if t, ok := v.(*lua.LTable); ok && t.Metatable == lua.LNil {
		return lua.LNil
	}
	return L.GetMetaField(v, event)
}

func binaryMetamethod(L *lua.LState, left, right lua.LValue, event string) lua.LValue {
	if handler := metamethod(L, left, event); handler != lua.LNil {
		return handler
	}
	return metamethod(L, right, event)
}

// apply calls fn, unprotected, for one result.
func apply(L *lua.LState, fn lua.LValue, args ...lua.LValue) lua.LValue {
	L.Push(fn)
	L.Call(give(L, args...), 1)
	result := L.Get(-1)
	L.Pop(1)
	return result
}
