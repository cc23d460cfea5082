package lua51

import (
	"iter"

	lua "github.com/yuin/gopher-lua"
)

// coroutine runs on a Go coroutine of its own, so it shares the budget and the error
// handling of every other call. Once started, it is kept until it ends or the VM closes.
type coroutine struct {
	*thread
	resume func() (struct{}, bool)
	stop   func()
	yield  func(struct{}) bool
	values []lua.LValue // on their way in or out
	failed *Error
	status string
}

func (vm *VM) openCoroutine() {
	vm.coroutines = map[*lua.LState]*coroutine{}
	vm.library("coroutine", functions{
		"create": coCreate, "resume": coResume, "yield": coYield,
		"status": coStatus, "running": coRunning, "wrap": coWrap,
	})
}

const coroutineBytes = 128 << 10

func newCoroutine(L *lua.LState) *coroutine {
	vm := Of(L)
	fn, ok := L.Get(1).(*lua.LFunction)
	if !ok || fn.IsG {
		badArgument(L, 1, "Lua function expected")
	}
	vm.allocate(coroutineBytes)
	co := &coroutine{thread: vm.newThread(vm.limits.coroutineCalls), status: "suspended"}
	co.resume, co.stop = iter.Pull(func(yield func(struct{}) bool) {
		co.yield = yield
		give(co.LState, entry, fn)
		give(co.LState, co.values...)
		co.failed = vm.enterThread(co.thread, lua.MultRet)
		co.values = stackValues(co.LState, 1)
	})
	vm.coroutines[co.LState] = co
	return co
}

func coCreate(L *lua.LState) int { return give(L, newCoroutine(L).LState) }

func checkCoroutine(L *lua.LState) *lua.LState {
	state, ok := L.Get(1).(*lua.LState)
	if !ok {
		badArgument(L, 1, "coroutine expected")
	}
	return state
}

// statusOf relies on the VM forgetting a coroutine when it ends.
func (vm *VM) statusOf(state *lua.LState) string {
	if co := vm.coroutines[state]; co != nil {
		return co.status
	}
	return "dead"
}

func (vm *VM) runningCoroutine() *coroutine {
	for i := len(vm.running) - 1; i >= 0; i-- {
		if co := vm.coroutines[vm.running[i].LState]; co != nil {
			return co
		}
	}
	return nil
}

// resume runs a coroutine until it yields, returns or fails.
func (vm *VM) resume(state *lua.LState, args []lua.LValue) ([]lua.LValue, *Error) {
	if status := vm.statusOf(state); status != "suspended" {
		e := vm.newError("cannot resume " + status + " coroutine")
		e.Value = lua.LString(e.Message)
		return nil, e
	}
	if len(vm.running) >= maxProtectedCalls {
		return nil, vm.newError("stack overflow")
	}
	co := vm.coroutines[state]
	if outer := vm.runningCoroutine(); outer != nil {
		outer.status = "normal"
		defer func() { outer.status = "running" }()
	}
	co.status, co.values, vm.running = "running", args, append(vm.running, co.thread)
	_, alive := co.resume()
	co.status, vm.running = "suspended", vm.running[:len(vm.running)-1]
	if !alive {
		delete(vm.coroutines, state)
	}
	if vm.fatal != nil {
		panic(vm.fatal)
	}
	vm.Charge(catchSteps / 10)
	return co.values, co.failed
}

func coResume(L *lua.LState) int {
	values, failure := Of(L).resume(checkCoroutine(L), stackValues(L, 2))
	if failure != nil {
		Of(L).remember(failure)
		return give(L, lua.LFalse, failure.Value)
	}
	return give(L, lua.LTrue) + give(L, values...)
}

func coWrap(L *lua.LState) int {
	state := newCoroutine(L).LState
	return give(L, L.NewFunction(func(L *lua.LState) int {
		values, failure := Of(L).resume(state, stackValues(L, 1))
		if failure == nil {
			return give(L, values...)
		}
		if text, ok := failure.Value.(lua.LString); ok {
			failure.Value = Of(L).errorAt(1, string(text)).Value
		}
		panic(failure)
	}))
}

func coYield(L *lua.LState) int {
	vm := Of(L)
	co := vm.coroutines[L]
	if co == nil {
		e := vm.newError("attempt to yield across metamethod/C-call boundary")
		e.Value = lua.LString(e.Message)
		panic(e)
	}
	co.values = stackValues(L, 1)
	if !co.yield(struct{}{}) {
		panic(&Error{Message: "the VM is closed", Value: lua.LNil})
	}
	return give(L, co.values...)
}

func coStatus(L *lua.LState) int { return giveString(L, Of(L).statusOf(checkCoroutine(L))) }

func coRunning(L *lua.LState) int {
	if co := Of(L).runningCoroutine(); co != nil {
		return give(L, co.LState)
	}
	return give(L, lua.LNil)
}
