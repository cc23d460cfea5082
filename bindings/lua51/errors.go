package lua51

import (
	"errors"
	"fmt"
	"strings"

	lua "github.com/yuin/gopher-lua"
)

// Error is a failure of Lua code, with the place to blame.
type Error struct {
	File      string // "" if no Lua code was running
	Line      int
	Message   string
	Traceback string
	Value     lua.LValue // what was raised, as pcall would return it
	Cause     error      // what a host function gave to Raise
	Exhausted bool       // the budget or a size limit ran out
	Panicked  bool       // Go code panicked
}

func (e *Error) Error() string {
	if e.File == "" {
		return e.Message
	}
	return fmt.Sprintf("%s:%d: %s", e.File, e.Line, e.Message)
}

func (e *Error) Unwrap() error { return e.Cause }

// Raise fails the running host function with err, at the line of the script that called it.
// If err has a method LuaValue(*lua.LState) lua.LValue, pcall returns that instead of a string.
// An *Error keeps the place that it has.
func Raise(L *lua.LState, err error) {
	vm := Of(L)
	e := vm.newError(err.Error())
	var inner *Error
	if errors.As(err, &inner) {
		*e = *inner
		if err != error(inner) { //nolint:errorlint // asks whether it was wrapped
			e.Cause, e.Message = err, strings.Replace(err.Error(), inner.Error(), inner.Message, 1)
		}
		if e.Value == nil || e.Value.Type() == lua.LTString && e.Message != inner.Message {
			e.Value = lua.LString(e.Error())
		}
		// They may come from another VM, whose end is not this one's.
		e.Exhausted, e.Panicked = false, false
		panic(e)
	}
	e.Cause = err
	var valued interface{ LuaValue(*lua.LState) lua.LValue }
	if errors.As(err, &valued) {
		e.Value = valued.LuaValue(L)
	}
	panic(e)
}

// newError blames the innermost Lua code.
func (vm *VM) newError(message string) *Error {
	e := &Error{Message: message}
	e.File, e.Line = vm.where(0)
	e.Value = lua.LString(e.Error())
	return e
}

// errorAt is Lua's error(message, level): the text names a place only if that level is Lua code.
func (vm *VM) errorAt(level int, message string) *Error {
	e := &Error{Message: message, Value: lua.LString(message)}
	if e.File, e.Line = vm.where(level); e.File == "" {
		e.File, e.Line = vm.where(0)
	}
	if f, ok := vm.frameAt(level); ok && f.isLua() {
		e.Value = lua.LString(e.Error())
	}
	return e
}

func (vm *VM) trace(e *Error) {
	if e.Traceback == "" {
		e.Traceback = vm.traceback(0)
	}
}

// fail raises an error from a library function.
func fail(L *lua.LState, format string, args ...any) {
	panic(Of(L).errorAt(1, fmt.Sprintf(format, args...)))
}

// operatorError raises an error from an operator.
func (vm *VM) operatorError(message string) { panic(vm.newError(message)) }

func (vm *VM) operandError(action string, v lua.LValue, operand int) {
	f, _ := vm.frameAt(0)
	vm.operatorError(attemptTo(action, typeName(v), f.operand(operand)))
}

func attemptTo(action, kind, name string) string {
	article := "a "
	if kind == "id" {
		article = "an "
	}
	if name == "" {
		return "attempt to " + action + " " + article + kind + " value"
	}
	return "attempt to " + action + " " + name + " (" + article + kind + " value)"
}

// raise is Lua's error.
func raise(L *lua.LState) int {
	vm, value, level := Of(L), L.Get(1), optInt(L, 2, 1)
	earlier := vm.caught[value]
	if text, ok := toText(value); ok && level > 0 && value.Type() != lua.LTUserData {
		e := vm.errorAt(level, text)
		if earlier != nil {
			e.Cause = earlier.Cause
		}
		panic(e)
	}
	if earlier != nil {
		panic(earlier)
	}
	panic(vm.valueError(L, value))
}

func (vm *VM) valueError(L *lua.LState, value lua.LValue) *Error {
	message, ok := toText(value)
	if !ok {
		message = fmt.Sprintf("(error object is a %s value)", value.Type())
		if handler := metamethod(L, value, "__tostring"); handler != lua.LNil {
			if text, err := vm.Call(handler, 1, value); err == nil {
				message = text[0].String()
			}
		}
	}
	e := vm.newError(message)
	e.Value = value
	return e
}

// translate makes an Error of what gopher-lua raised, for its machine or for a host function.
func (vm *VM) translate(L *lua.LState, value lua.LValue) *Error {
	if vm.fatal != nil {
		return vm.fatal
	}
	text, ok := value.(lua.LString)
	if !ok {
		if earlier := vm.caught[value]; earlier != nil {
			return earlier
		}
		return vm.valueError(L, value)
	}
	file, line := vm.where(0)
	message, placed := strings.CutPrefix(string(text), fmt.Sprintf("%s:%d: ", file, line))
	if !placed {
		if message, placed = strings.CutPrefix(message, " "); !placed {
			return vm.valueError(L, value)
		}
	}
	f, _ := frameOf(L, 0)
	e := vm.newError(reword(L, f, message))
	if f.fn == entry { // as for pcall(nil), which Lua reports without a place
		e.Value = lua.LString(e.Message)
	}
	return e
}

// reword gives the machine's messages Lua's words, which name the variable at fault.
func reword(L *lua.LState, f frame, message string) string {
	if message == "registry overflow" {
		return "stack overflow"
	}
	if !f.isLua() {
		if message == "attempt to call a non-function object" && f.fn == entry {
			return attemptTo("call", typeName(L.Get(1)), "")
		}
		return message
	}
	word := int(f.fn.Proto.Code[f.pc])
	a, b, c := word>>18&0xff, word&maxBC, word>>9&maxBC
	value := func(operand int) lua.LValue {
		if operand&constantBit != 0 {
			return f.fn.Proto.Constants[operand&^constantBit]
		}
		return L.Get(operand + 1)
	}
	switch {
	case message == "attempt to call a non-function object":
		return attemptTo("call", typeName(value(a)), f.operand(0))
	case strings.HasPrefix(message, "attempt to index") && word>>26 == lua.OP_GETTABLE:
		return attemptTo("index", typeName(value(b)), f.operand(0))
	case message == "__unm undefined":
		return attemptTo("perform arithmetic on", typeName(value(b)), f.operand(0))
	case strings.HasPrefix(message, "cannot perform"):
		if _, fits := toNumber(value(b)); fits {
			return attemptTo("perform arithmetic on", typeName(value(c)), f.operand(1))
		}
		return attemptTo("perform arithmetic on", typeName(value(b)), f.operand(0))
	case strings.HasPrefix(message, "attempt to compare"):
		return cannotCompare(value(b), value(c))
	}
	if better, ok := rewordings[message]; ok {
		return better
	}
	return message
}

var rewordings = map[string]string{
	"for statement init must be a number":  "'for' initial value must be a number",
	"for statement limit must be a number": "'for' limit must be a number",
	"for statement step must be a number":  "'for' step must be a number",
	"too many recursions in gettable":      "loop in gettable",
}

func cannotCompare(a, b lua.LValue) string {
	if typeName(a) == typeName(b) {
		return "attempt to compare two " + typeName(a) + " values"
	}
	return "attempt to compare " + typeName(a) + " with " + typeName(b)
}
