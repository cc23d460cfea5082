package lua51

import (
	"fmt"
	"math"
	"strings"

	lua "github.com/yuin/gopher-lua"
)

// maxValues bounds the arguments or results that the library spreads at once, as in Lua 5.1.
const maxValues = 8000

func badArgument(L *lua.LState, n int, problem string) {
	caller, _ := Of(L).frameAt(1)
	name := caller.calleeName()
	if name != "?" && strings.HasPrefix(caller.operand(0), "method") {
		if n--; n == 0 {
			fail(L, "calling '%s' on bad self (%s)", name, problem)
		}
	}
	fail(L, "bad argument #%d to '%s' (%s)", n, name, problem)
}

func wrongType(L *lua.LState, n int, wanted string) {
	got := typeName(L.Get(n))
	if n > L.GetTop() {
		got = "no value"
	}
	badArgument(L, n, fmt.Sprintf("%s expected, got %s", wanted, got))
}

func checkAny(L *lua.LState, n int) lua.LValue {
	if n > L.GetTop() {
		badArgument(L, n, "value expected")
	}
	return L.Get(n)
}

func checkTable(L *lua.LState, n int) *lua.LTable {
	t, ok := L.Get(n).(*lua.LTable)
	if !ok {
		wrongType(L, n, "table")
	}
	return t
}

func checkFunction(L *lua.LState, n int) *lua.LFunction {
	fn, ok := L.Get(n).(*lua.LFunction)
	if !ok {
		wrongType(L, n, "function")
	}
	return fn
}

func checkString(L *lua.LState, n int) string {
	text, ok := toText(L.Get(n))
	if !ok {
		wrongType(L, n, "string")
	}
	return text
}

func optString(L *lua.LState, n int, otherwise string) string {
	if L.Get(n) == lua.LNil {
		return otherwise
	}
	return checkString(L, n)
}

func checkNumber(L *lua.LState, n int) float64 {
	number, ok := toNumber(L.Get(n))
	if !ok {
		wrongType(L, n, "number")
	}
	return number
}

// checkInt truncates, and clamps far enough from overflow that two results can be added.
func checkInt(L *lua.LState, n int) int {
	number := checkNumber(L, n)
	if math.IsNaN(number) {
		return 0
	}
	return int(max(-unlimited/2, min(number, unlimited/2)))
}

func optInt(L *lua.LState, n, otherwise int) int {
	if L.Get(n) == lua.LNil {
		return otherwise
	}
	return checkInt(L, n)
}

// give pushes a library function's results, and counts them.
func give(L *lua.LState, values ...lua.LValue) int {
	for _, v := range values {
		L.Push(v)
	}
	return len(values)
}

// smallNumbers spares the commonest results an allocation.
var smallNumbers = func() (numbers [1024]lua.LValue) {
	for i := range numbers {
		numbers[i] = lua.LNumber(i)
	}
	return numbers
}()

func integer(i int) lua.LValue {
	if i >= 0 && i < len(smallNumbers) {
		return smallNumbers[i]
	}
	return lua.LNumber(i)
}

func giveInt(L *lua.LState, i int) int { return give(L, integer(i)) }

// Number is lua.LNumber(n), without an allocation for a small whole one.
func Number(n float64) lua.LValue {
	if n > 0 && n < float64(len(smallNumbers)) && n == float64(int(n)) {
		return smallNumbers[int(n)]
	}
	return lua.LNumber(n)
}

func giveNumber(L *lua.LState, n float64) int { return give(L, Number(n)) }

func giveString(L *lua.LState, s string) int { return give(L, lua.LString(s)) }
