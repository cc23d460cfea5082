package lua51

import (
	"fmt"

	lua "github.com/yuin/gopher-lua"
)

// Freeze makes read-only, for Guarded chunks, every table and upvalue that can be reached now
// from the globals or from roots. Pass as roots all that the host holds: handlers and modules.
func (vm *VM) Freeze(roots ...lua.LValue) {
	if vm.frozenUpvalues == nil {
		vm.frozenUpvalues = map[*lua.Upvalue]bool{}
	}
	builtIn := []lua.LValue{vm.L.G.Global, vm.L.G.Registry, vm.L.GetMetatable(lua.LString(""))}
	vm.freeze(append(builtIn, roots...), "", true)
}

// FreezeTable makes t and the tables in it read-only at once. why ends the error.
func (vm *VM) FreezeTable(t *lua.LTable, why string) { vm.freeze([]lua.LValue{t}, why, false) }

func (vm *VM) freeze(pending []lua.LValue, why string, throughCode bool) {
	if vm.frozenTables == nil {
		vm.frozenTables = map[*lua.LTable]string{}
	}
	seen := map[lua.LValue]bool{}
	reach := func(v lua.LValue) {
		switch v.(type) {
		case *lua.LTable:
			pending = append(pending, v)
		case *lua.LFunction, *lua.LUserData:
			if throughCode {
				pending = append(pending, v)
			}
		}
	}
	for len(pending) > 0 {
		v := pending[len(pending)-1]
		if pending = pending[:len(pending)-1]; seen[v] {
			continue
		}
		seen[v] = true
		switch v := v.(type) {
		case *lua.LTable:
			if _, already := vm.frozenTables[v]; !already {
				vm.frozenTables[v] = why
			}
			reach(v.Metatable)
			v.ForEach(func(key, value lua.LValue) { reach(key); reach(value) })
		case *lua.LUserData:
			reach(v.Metatable)
		case *lua.LFunction:
			if v.Env != nil {
				reach(v.Env)
			}
			for _, upvalue := range v.Upvalues {
				vm.frozenUpvalues[upvalue] = true
				reach(upvalue.Value())
			}
		}
	}
}

// checkWritable raises if t is frozen. key is nil for a change to the table as a whole.
func (vm *VM) checkWritable(t *lua.LTable, key lua.LValue) {
	why, frozen := vm.frozenTables[t]
	if !frozen {
		return
	}
	if f, _ := vm.luaFrame(0); !f.info().guarded {
		return
	}
	what := "this table"
	if name, ok := toText(key); ok && t == vm.L.G.Global {
		what = "global '" + name + "'"
	} else if ok {
		what = "field '" + name + "' of this table"
	}
	if why != "" {
		vm.operatorError(fmt.Sprintf("cannot change %s: %s", what, why))
	}
	vm.frozenError(what)
}

func checkUpvalue(L *lua.LState) int {
	if vm := Of(L); len(vm.frozenUpvalues) > 0 {
		fn, index := callerOf(L), int(L.Get(1).(lua.LNumber))
		if vm.frozenUpvalues[fn.Upvalues[index]] {
			vm.frozenError("local '" + fn.Proto.DbgUpvalues[index] + "'")
		}
	}
	return 0
}

func (vm *VM) frozenError(what string) {
	message := "cannot change " + what + " once the scripts have loaded"
	if vm.FrozenHint != "" {
		message += ": " + vm.FrozenHint
	}
	vm.operatorError(message)
}
