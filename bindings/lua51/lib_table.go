package lua51

import (
	"slices"

	lua "github.com/yuin/gopher-lua"
)

func (vm *VM) openTable() {
	vm.library("table", functions{
		"concat": tableConcat, "insert": tableInsert, "remove": tableRemove, "sort": tableSort,
		"maxn": tableMaxN, "getn": tableGetN, "foreach": tableForEach, "foreachi": tableForEachItem,
	})
}

func checkWritableTable(L *lua.LState) *lua.LTable {
	t := checkTable(L, 1)
	Of(L).checkWritable(t, nil)
	return t
}

func tableConcat(L *lua.LState) int {
	separator, t := optString(L, 2, ""), checkTable(L, 1)
	first, last := optInt(L, 3, 1), optInt(L, 4, Len(t))
	out := builder{vm: Of(L)}
	for i := first; i <= last; i++ {
		text, ok := toText(Item(t, i))
		if !ok {
			fail(L, "invalid value (%s) at index %d in table for 'concat'", Item(t, i).Type(), i)
		}
		if out.add(text); i < last {
			out.add(separator)
		}
	}
	return out.give(L)
}

func tableInsert(L *lua.LState) int {
	vm, t := Of(L), checkWritableTable(L)
	end := Len(t) + 1
	at := end
	switch L.GetTop() {
	case 2:
	case 3:
		at = checkInt(L, 2)
	default:
		fail(L, "wrong number of arguments to 'insert'")
	}
	if at < 0 { // Lua would move every key from there up, however many that is
		badArgument(L, 2, "position out of bounds")
	}
	vm.Charge(max(end-at, 0) / 2)
	if at < end {
		vm.storeItem(t, end, Item(t, end-1))
		for i := end - 1; i > at; i-- {
			vm.replaceItem(t, i, Item(t, i-1))
		}
	}
	vm.storeItem(t, at, L.Get(-1))
	return 0
}

// replaceItem is storeItem for an index within the list.
func (vm *VM) replaceItem(t *lua.LTable, i int, value lua.LValue) {
	if i >= 1 && i < lua.MaxArrayIndex {
		t.RawSetInt(i, value)
	} else {
		vm.Charge(4)
		vm.storeItem(t, i, value)
	}
}

func tableRemove(L *lua.LState) int {
	vm, t := Of(L), checkWritableTable(L)
	last := Len(t)
	at := optInt(L, 2, last)
	if at < 1 || at > last {
		return 0
	}
	vm.Charge((last - at) / 4)
	removed := Item(t, at)
	for i := at; i < last; i++ {
		vm.replaceItem(t, i, Item(t, i+1))
	}
	vm.replaceItem(t, last, lua.LNil)
	return give(L, removed)
}

// tableSort is stable. It sorts a copy, so a comparison that fails leaves the list as it was.
func tableSort(L *lua.LState) int {
	vm, t := Of(L), checkWritableTable(L)
	less := func(a, b lua.LValue) bool { return lessThan(L, a, b) }
	if L.Get(2) != lua.LNil {
		before := checkFunction(L, 2)
		less = func(a, b lua.LValue) bool { return lua.LVAsBool(apply(L, before, a, b)) }
	}
	count := Len(t)
	vm.allocate(count * slotBytes)
	values := make([]lua.LValue, count)
	for i := range values {
		values[i] = Item(t, i+1)
	}
	slices.SortStableFunc(values, func(a, b lua.LValue) int {
		vm.Charge(2)
		return -bit(less(a, b)) // the sort asks only whether this is negative
	})
	for i, v := range values {
		vm.storeItem(t, i+1, v)
	}
	return 0
}

func lessThan(L *lua.LState, a, b lua.LValue) bool {
	switch a := a.(type) {
	case lua.LNumber:
		if b, ok := b.(lua.LNumber); ok {
			return a < b
		}
	case lua.LString:
		if b, ok := b.(lua.LString); ok {
			return a < b
		}
	}
	handler := metamethod(L, a, "__lt")
	if a.Type() != b.Type() || handler == lua.LNil || handler != metamethod(L, b, "__lt") {
		fail(L, "%s", cannotCompare(a, b))
	}
	return lua.LVAsBool(apply(L, handler, a, b))
}

func tableGetN(L *lua.LState) int { return giveInt(L, Len(checkTable(L, 1))) }

func tableMaxN(L *lua.LState) int {
	vm, t, highest := Of(L), checkTable(L, 1), lua.LNumber(0)
	vm.Charge(slots(t) / 8)
	Each(t, func(key, _ lua.LValue) {
		vm.Charge(2)
		if n, ok := key.(lua.LNumber); ok {
			highest = max(highest, n)
		}
	})
	return give(L, highest)
}

func tableForEach(L *lua.LState) int {
	t, visit := checkTable(L, 1), checkFunction(L, 2)
	for k, v := t.Next(lua.LNil); k != lua.LNil; k, v = t.Next(k) {
		Of(L).Charge(2)
		if result := apply(L, visit, k, v); result != lua.LNil {
			return give(L, result)
		}
	}
	return 0
}

func tableForEachItem(L *lua.LState) int {
	t, visit := checkTable(L, 1), checkFunction(L, 2)
	for i := range Len(t) {
		Of(L).Charge(2)
		if result := apply(L, visit, integer(i+1), Item(t, i+1)); result != lua.LNil {
			return give(L, result)
		}
	}
	return 0
}
