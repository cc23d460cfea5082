package lua51

import (
	"errors"
	"fmt"
	"runtime/debug"

	lua "github.com/yuin/gopher-lua"
)

const (
	maxProtectedCalls = 200 // nested pcalls, coroutines and Calls
	maxIdleThreads    = 8
	maxCaught         = 1024
	catchSteps        = 100
)

// thread is the stack of one protected call. An error makes gopher-lua detach every upvalue
// on its stack, so the code that catches it must be on another.
type thread struct {
	*lua.LState
	catch   func(*Error) // runs while the failed calls are still on the stack
	failure *Error
}

func (vm *VM) newThread(calls int) *thread {
	vm.L.Options.CallStackSize = calls
	vm.L.RemoveContext() // or the thread would derive its own, at the cost of a step
	state, _ := vm.L.NewThread()
	vm.L.SetContext(&vm.meter)
	state.SetContext(&vm.meter)
	return &thread{LState: state}
}

// borrow returns a thread that is ready for a function and its arguments.
func (vm *VM) borrow() *thread {
	var t *thread
	if last := len(vm.idle) - 1; last >= 0 {
		t, vm.idle = vm.idle[last], vm.idle[:last]
	} else {
		t = vm.newThread(vm.limits.calls)
	}
	t.Push(entry)
	return t
}

func (vm *VM) release(t *thread) {
	t.SetTop(0)
	t.catch, t.failure = nil, nil
	if len(vm.idle) < maxIdleThreads {
		vm.idle = append(vm.idle, t)
	}
}

// run calls the function on t, and leaves its results there.
func (vm *VM) run(t *thread, results int) *Error {
	if len(vm.running) >= maxProtectedCalls {
		e := vm.newError("stack overflow")
		vm.trace(e)
		vm.remember(e)
		return e
	}
	vm.running = append(vm.running, t)
	failure := vm.enterThread(t, results)
	vm.running = vm.running[:len(vm.running)-1]
	return failure
}

// enterThread is run for a thread that is already the innermost.
func (vm *VM) enterThread(t *thread, results int) *Error {
	if err := t.PCall(t.GetTop()-1, results, nil); err != nil && !errors.Is(err, errUnwound) {
		vm.spoil(vm.panicked(err))
	}
	if vm.fatal != nil {
		return vm.fatal
	}
	return t.failure
}

var errUnwound = &lua.ApiError{Object: lua.LNil, StackTrace: "unwound"}

// entry is at the bottom of every thread. It sees an error before PCall clears the stack,
// and spares PCall its traceback, which has a line for every tail call ever made.
var entry = hidden(nil)

func init() { entry.GFunction = enter }

func enter(L *lua.LState) int {
	vm := Of(L)
	t := vm.running[len(vm.running)-1]
	if t.failure = vm.attempt(L); t.failure == nil {
		return L.GetTop()
	}
	if t.catch == nil {
		vm.trace(t.failure)
	} else if vm.fatal == nil {
		t.catch(t.failure)
	}
	L.Panic = func(*lua.LState) { panic(errUnwound) }
	L.Error(lua.LNil, 0)
	return 0
}

func (vm *VM) attempt(L *lua.LState) (failure *Error) {
	defer func() {
		switch raised := recover().(type) {
		case nil:
		case *Error:
			failure = raised
		case *lua.ApiError:
			failure = vm.translate(L, raised.Object)
		default:
			vm.spoil(vm.panicked(raised))
			failure = vm.fatal
		}
	}()
	L.Call(L.GetTop()-1, lua.MultRet)
	return nil
}

func (vm *VM) panicked(raised any) *Error {
	e := vm.newError(fmt.Sprint("internal error: ", raised))
	e.Panicked = true
	e.Cause, _ = raised.(error)
	e.Traceback = vm.traceback(0) + "\n" + string(debug.Stack())
	return e
}

// spoil ends every running call with e, unless another error already does.
func (vm *VM) spoil(e *Error) {
	if vm.fatal == nil {
		vm.trace(e)
		vm.fatal, vm.spoiled = e, true
		vm.meter.credit = 0
	}
}

// Call calls fn and returns that many results, or all of them for lua.MultRet. Any failure
// is an *Error. A host function may use it while another call is running.
func (vm *VM) Call(fn lua.LValue, results int, args ...lua.LValue) ([]lua.LValue, error) {
	if vm.fatal != nil {
		return nil, vm.fatal
	}
	if len(args) > maxValues {
		return nil, vm.newError("too many arguments")
	}
	if vm.meter.paused {
		defer vm.meter.interruptPause()()
	}
	t := vm.borrow()
	t.Push(fn)
	give(t.LState, args...)
	failure := vm.run(t, results)
	values := stackValues(t.LState, 1)
	vm.release(t)
	if len(vm.running) == 0 {
		vm.caught = nil
		if !vm.meter.begun {
			vm.fatal = nil
		}
	}
	if failure != nil {
		return nil, failure
	}
	return values, nil
}

func stackValues(L *lua.LState, first int) []lua.LValue {
	if L.GetTop() < first {
		return nil
	}
	values := make([]lua.LValue, L.GetTop()-first+1)
	for i := range values {
		values[i] = L.Get(first + i)
	}
	return values
}

func pcall(L *lua.LState) int {
	checkAny(L, 1)
	return Of(L).protect(L, nil)
}

func xpcall(L *lua.LState) int {
	handler := checkAny(L, 2)
	L.SetTop(1)
	return Of(L).protect(L, handler)
}

// protect calls the function and arguments on L's stack, and returns as pcall does.
func (vm *VM) protect(L *lua.LState, handler lua.LValue) int {
	var rewind func()
	if vm.Savepoint != nil {
		rewind = vm.Savepoint()
	}
	var handled lua.LValue
	t := vm.borrow()
	t.catch = func(e *Error) {
		if rewind != nil {
			rewind()
		}
		vm.remember(e)
		if handler != nil {
			handled = vm.handle(handler, e)
		}
	}
	L.XMoveTo(t.LState, L.GetTop())
	failure := vm.run(t, lua.MultRet)
	L.Push(lua.LBool(failure == nil))
	t.XMoveTo(L, t.GetTop())
	vm.release(t)
	switch {
	case failure == nil:
		return L.GetTop()
	case vm.fatal != nil:
		panic(vm.fatal)
	case handled == nil:
		handled = failure.Value
	}
	vm.Charge(catchSteps)
	return 1 + give(L, handled)
}

func (vm *VM) handle(handler lua.LValue, e *Error) lua.LValue {
	results, err := vm.Call(handler, 1, e.Value)
	if err != nil {
		return lua.LString("error in error handling")
	}
	return results[0]
}

// remember lets a rethrow keep the cause, and the place that its text already names.
func (vm *VM) remember(e *Error) {
	if e.Cause == nil && e.Value != lua.LString(e.Error()) {
		return
	}
	if vm.caught == nil || len(vm.caught) >= maxCaught {
		vm.caught = map[lua.LValue]*Error{}
	}
	vm.caught[e.Value] = e
}
