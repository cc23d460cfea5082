package lua51

import (
	"math"
	"reflect"

	lua "github.com/yuin/gopher-lua"
)

// gopher-lua keeps every whole key below this bound in one slice, and pads the gaps.
// The default lets t[60000000] = 1 take a gigabyte, and tables keyed by LOT are everyday here, so
// the bound is low. Longer lists go on in the hash part, where LTable's Append, Len and RawGetInt
// do not follow: use RawSetInt, Len and Item.
func init() { lua.MaxArrayIndex = 1 << 10 }

var (
	arrayField = fieldIndex(reflect.TypeFor[lua.LTable](), "array")
	keysField  = fieldIndex(reflect.TypeFor[lua.LTable](), "keys")
)

// slots is the size of a table's list part, with its trailing nils.
func slots(t *lua.LTable) int { return reflect.ValueOf(t).Elem().Field(arrayField).Len() }

// keysEverSet counts the keys outside the list part. gopher-lua does not forget a cleared one.
func keysEverSet(t *lua.LTable) int { return reflect.ValueOf(t).Elem().Field(keysField).Len() }

// chargeNext counts the gaps and cleared keys that LTable.Next passed between two keys.
func (vm *VM) chargeNext(t *lua.LTable, after, found lua.LValue) {
	if from, inList := after.(lua.LNumber); inList && from >= 1 || after == lua.LNil {
		to := lua.LNumber(slots(t))
		if n, ok := found.(lua.LNumber); ok && n > from {
			to = min(to, n)
		}
		if to > from {
			vm.Charge(int(to-from) / 8)
		}
	}
	if keysEverSet(t) > 4096 { // how many it passed is not known, so leave it to the clock
		vm.checkBudget()
	}
}

// Len is Lua's #t. Unlike LTable.Len it does not run on to a distant key.
func Len(t *lua.LTable) int {
	present, absent := 0, slots(t)
	if absent == 0 || t.RawGetInt(absent) != lua.LNil {
		present, absent = absent, absent+1
		for present >= lua.MaxArrayIndex-1 && Item(t, absent) != lua.LNil {
			present, absent = absent, absent*2
		}
	}
	for absent-present > 1 {
		if middle := (present + absent) / 2; Item(t, middle) == lua.LNil {
			absent = middle
		} else {
			present = middle
		}
	}
	return present
}

// Each visits a table in the order of pairs: the list, then other keys as they were first set.
func Each(t *lua.LTable, visit func(k, v lua.LValue)) {
	for k, v := t.Next(lua.LNil); k != lua.LNil; k, v = t.Next(k) {
		visit(k, v)
	}
}

// Item is rawget(t, i).
func Item(t *lua.LTable, i int) lua.LValue {
	if i >= 1 && i < lua.MaxArrayIndex {
		return t.RawGetInt(i)
	}
	return t.RawGetH(lua.LNumber(i))
}

// store is rawset, charged for what it adds.
func (vm *VM) store(t *lua.LTable, key, value lua.LValue) {
	switch n, isNumber := key.(lua.LNumber); {
	case key == lua.LNil:
		vm.operatorError("table index is nil")
	case isNumber && math.IsNaN(float64(n)):
		vm.operatorError("table index is NaN")
	case isNumber && n >= 1 && n < lua.LNumber(lua.MaxArrayIndex) && n == lua.LNumber(int(n)):
		vm.storeItem(t, int(n), value)
	default:
		vm.storeKey(t, key, value)
	}
}

func (vm *VM) storeKey(t *lua.LTable, key, value lua.LValue) {
	if t.RawGetH(key) == lua.LNil {
		if value == lua.LNil {
			return
		}
		vm.allocate(keyBytes + bit(keysEverSet(t) == 0)*hashBytes)
	}
	t.RawSetH(key, value)
}

// storeItem is rawset(t, i, value). A list part with gaps always ends in a nil,
// which makes Len search for the end of the list as Lua does.
func (vm *VM) storeItem(t *lua.LTable, i int, value lua.LValue) {
	if i < 1 || i >= lua.MaxArrayIndex {
		vm.storeKey(t, lua.LNumber(i), value)
		return
	}
	size := slots(t)
	if i < size || value == lua.LNil {
		if i <= size {
			t.RawSetInt(i, value)
		}
		return
	}
	gaps := i > size+1 || i == size && t.RawGetInt(i) == lua.LNil
	vm.allocate((i - size + bit(gaps)) * 2 * slotBytes)
	t.RawSetInt(i, value)
	if gaps && i+1 < lua.MaxArrayIndex {
		t.RawSetInt(i+1, lua.LNil)
	}
}
