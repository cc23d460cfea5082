package lua51

import (
	"strconv"

	lua "github.com/yuin/gopher-lua"
)

// ID is a 64-bit id as a Lua value. It compares by value, works as a table key and prints in
// decimal. It takes no part in arithmetic, which would round it.
type ID int64

func (id ID) String() string { return strconv.FormatInt(int64(id), 10) }

// Type is userdata, though LState.CheckUserData rejects an ID: use a type assertion.
func (ID) Type() lua.LValueType { return lua.LTUserData }

// openID sets the metatable of all userdata values that are not an *LUserData.
func (vm *VM) openID() {
	order := func(holds func(a, b ID) bool) lua.LGFunction {
		return func(L *lua.LState) int {
			a, _ := L.Get(1).(ID)
			b, _ := L.Get(2).(ID)
			return give(L, lua.LBool(holds(a, b)))
		}
	}
	meta := vm.install(vm.L.CreateTable(0, 3), functions{
		"__lt": order(func(a, b ID) bool { return a < b }),
		"__le": order(func(a, b ID) bool { return a <= b }),
	})
	meta.RawSetString("__metatable", lua.LString("id"))
	vm.L.SetMetatable(ID(0), meta)
}

// typeName is a value's type as errors call it.
func typeName(v lua.LValue) string {
	if _, ok := v.(ID); ok {
		return "id"
	}
	return v.Type().String()
}
