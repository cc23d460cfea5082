package lua51

import (
	"strconv"
	"strings"

	lua "github.com/yuin/gopher-lua"
)

func (vm *VM) openBase() {
	globals := vm.L.G.Global
	globals.RawSetString("_G", globals)
	globals.RawSetString("_VERSION", lua.LString(lua.LuaVersion))
	vm.install(globals, functions{
		"assert": assert, "error": raise, "pcall": pcall, "xpcall": xpcall,
		"getmetatable": getMetatable, "setmetatable": setMetatable,
		"rawequal": rawEqual, "rawget": rawGet, "rawset": rawSet,
		"next": next, "select": selectValues, "unpack": unpack,
		"tonumber": baseToNumber, "tostring": baseToString, "type": typeOf,
	})
	vm.install(globals, functions{
		"pairs":  iteration("__pairs", globals.RawGetString("next"), lua.LNil),
		"ipairs": iteration("__ipairs", vm.L.NewFunction(nextItem), integer(0)),
	})
}

func assert(L *lua.LState) int {
	if lua.LVAsBool(checkAny(L, 1)) {
		return L.GetTop()
	}
	vm, message := Of(L), L.Get(2)
	if message != lua.LNil && !isText(message) { // as in assert(pcall(f)), for an error object
		L.Remove(1)
		L.SetTop(1)
		return raise(L)
	}
	e := vm.errorAt(1, optString(L, 2, "assertion failed!"))
	if earlier := vm.caught[message]; earlier != nil {
		e.Cause = earlier.Cause
	}
	panic(e)
}

func getMetatable(L *lua.LState) int { return give(L, L.GetMetatable(checkAny(L, 1))) }

func setMetatable(L *lua.LState) int {
	t, meta := checkTable(L, 1), L.Get(2)
	if L.GetTop() < 2 || meta != lua.LNil && meta.Type() != lua.LTTable {
		badArgument(L, 2, "nil or table expected")
	}
	if metamethod(L, t, "__metatable") != lua.LNil {
		fail(L, "cannot change a protected metatable")
	}
	Of(L).checkWritable(t, nil)
	t.Metatable = meta
	return give(L, t)
}

func rawEqual(L *lua.LState) int { return give(L, lua.LBool(checkAny(L, 1) == checkAny(L, 2))) }

func rawGet(L *lua.LState) int { return give(L, checkTable(L, 1).RawGet(checkAny(L, 2))) }

func rawSet(L *lua.LState) int {
	vm, t, key, value := Of(L), checkTable(L, 1), checkAny(L, 2), checkAny(L, 3)
	vm.checkWritable(t, key)
	vm.store(t, key, value)
	return give(L, t)
}

// iteration makes pairs or ipairs. Userdata may answer for itself, as Go-built lists do.
func iteration(event string, step, start lua.LValue) lua.LGFunction {
	return func(L *lua.LState) int {
		if v := L.Get(1); v.Type() == lua.LTUserData {
			if handler := metamethod(L, v, event); handler != lua.LNil {
				give(L, handler, v)
				L.Call(1, 3)
				return 3
			}
		}
		return give(L, step, checkTable(L, 1), start)
	}
}

func next(L *lua.LState) int {
	t, after := checkTable(L, 1), L.Get(2)
	key, value := t.Next(after)
	Of(L).chargeNext(t, after, key)
	if key == lua.LNil {
		return give(L, key)
	}
	return give(L, key, value)
}

func nextItem(L *lua.LState) int {
	t, i := checkTable(L, 1), checkInt(L, 2)+1
	if v := Item(t, i); v != lua.LNil {
		return give(L, integer(i), v)
	}
	return 0
}

func selectValues(L *lua.LState) int {
	count := L.GetTop() - 1
	if text, ok := L.Get(1).(lua.LString); ok && strings.HasPrefix(string(text), "#") {
		return giveInt(L, count)
	}
	first := checkInt(L, 1)
	if first < 0 {
		first += count + 1
	}
	if first < 1 {
		badArgument(L, 1, "index out of range")
	}
	Of(L).Charge(count / 4)
	return max(count-first+1, 0)
}

func unpack(L *lua.LState) int {
	t := checkTable(L, 1)
	first, last := optInt(L, 2, 1), optInt(L, 3, Len(t))
	if last-first >= maxValues {
		fail(L, "too many results to unpack")
	}
	count := max(last-first+1, 0)
	Of(L).Charge(count)
	for i := first; i <= last; i++ {
		L.Push(Item(t, i))
	}
	return count
}

func baseToNumber(L *lua.LState) int {
	v, base := checkAny(L, 1), optInt(L, 2, 10)
	switch v := v.(type) {
	case ID:
		badArgument(L, 1, "an id does not fit in a number; compare it with == or use tostring")
	case lua.LString:
		Of(L).Charge(len(v) / 4)
	}
	if base == 10 {
		if n, ok := toNumber(v); ok {
			return giveNumber(L, n)
		}
		return give(L, lua.LNil)
	}
	text := strings.Trim(checkString(L, 1), spaces)
	if base < 2 || base > 36 {
		badArgument(L, 2, "base out of range")
	}
	if base == 16 && len(text) > 2 && strings.EqualFold(text[:2], "0x") {
		text = text[2:]
	}
	if n, err := strconv.ParseInt(text, base, 64); err == nil {
		return giveNumber(L, float64(n))
	}
	if n, err := strconv.ParseUint(text, base, 64); err == nil {
		return giveNumber(L, float64(n))
	}
	return give(L, lua.LNil)
}

func baseToString(L *lua.LState) int { return give(L, describeValue(L, checkAny(L, 1))) }

var typeNames = func() (names [lua.LTChannel + 1]lua.LValue) {
	for i := range names {
		names[i] = lua.LString(lua.LValueType(i).String())
	}
	return names
}()

func typeOf(L *lua.LState) int { return give(L, typeNames[checkAny(L, 1).Type()]) }
