package lua51

import (
	"errors"
	"strings"
	"testing"

	lua "github.com/yuin/gopher-lua"
)

// repeatable is DefaultBudget without its clock, so that a slow machine changes no outcome.
var repeatable = Budget{Steps: DefaultBudget.Steps, Bytes: DefaultBudget.Bytes}

func newVM(t testing.TB, opts Options) *VM {
	vm := New(opts)
	t.Cleanup(vm.Close)
	return vm
}

func compile(t testing.TB, vm *VM, source string) *lua.LFunction {
	t.Helper()
	chunk, err := Compile("t.lua", []byte(source), CompileOptions{Guarded: true})
	if err != nil {
		t.Fatal(err)
	}
	return vm.Function(chunk)
}

// value runs source for one result.
func value(t testing.TB, vm *VM, source string) lua.LValue {
	t.Helper()
	results, err := vm.Call(compile(t, vm, source), 1)
	if err != nil {
		t.Fatal(err)
	}
	return results[0]
}

// outcome is a call's results with spaces between them, or its error.
func outcome(vm *VM, fn lua.LValue, args ...lua.LValue) string {
	results, err := vm.Call(fn, lua.MultRet, args...)
	if err != nil {
		return err.Error()
	}
	texts := make([]string, len(results))
	for i, v := range results {
		texts[i] = ToString(vm.L, v)
	}
	return strings.Join(texts, " ")
}

func expect(t *testing.T, vm *VM, source, want string) {
	t.Helper()
	if got := outcome(vm, compile(t, vm, source)); got != want {
		t.Errorf("%.200s\n got %q\nwant %q", source, got, want)
	}
}

func failure(t *testing.T, vm *VM, source string) *Error {
	t.Helper()
	_, err := vm.Call(compile(t, vm, source), 0)
	var e *Error
	if !errors.As(err, &e) {
		t.Fatalf("%s\ngave %v, want an *Error", source, err)
	}
	return e
}
