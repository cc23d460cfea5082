package lua51

import lua "github.com/yuin/gopher-lua"

type coroutine struct{ stop func() }

func (vm *VM) openString()  { lua.OpenString(vm.L); vm.L.SetTop(0) }
func (vm *VM) openTable()   { lua.OpenTable(vm.L); vm.L.SetTop(0) }
func (vm *VM) openTrusted() {}
