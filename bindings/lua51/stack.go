package lua51

import (
	"fmt"
	"iter"
	"reflect"
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"
)

const tracebackLines = 24

// gopher-lua keeps a call's position private. Reflection may read it, though not change it.
var (
	frameField    = fieldIndex(reflect.TypeFor[lua.Debug](), "frame")
	frameType     = reflect.TypeFor[lua.Debug]().Field(frameField).Type.Elem()
	pcField       = fieldIndex(frameType, "Pc")
	tailCallField = fieldIndex(frameType, "TailCall")
)

func fieldIndex(t reflect.Type, name string) int {
	field, ok := t.FieldByName(name)
	if !ok {
		panic(fmt.Sprintf("lua51: this version of gopher-lua has no %v.%s", t, name))
	}
	return field.Index[0]
}

// frame is a running call. One without a function stands for the callers lost to tail calls.
type frame struct {
	fn        *lua.LFunction
	pc        int
	tailCalls int
}

func (f frame) isLua() bool { return f.fn != nil && !f.fn.IsG }

func (f frame) line() int { return f.fn.Proto.DbgSourcePositions[f.pc] }

func (f frame) info() *functionInfo {
	if f.isLua() && len(f.fn.Proto.Constants) > 0 {
		if info, ok := f.fn.Proto.Constants[0].(*functionInfo); ok {
			return info
		}
	}
	return &functionInfo{}
}

// operand names what the running instruction works on, if it has a name.
func (f frame) operand(i int) string {
	if names := f.info().operands[f.pc]; i < len(names) {
		return names[i]
	}
	return ""
}

// bareName is x for "local 'x'".
func bareName(name string) string {
	if _, quoted, ok := strings.Cut(name, "'"); ok && len(quoted) > 1 {
		return quoted[:len(quoted)-1]
	}
	return "?"
}

func frameOf(L *lua.LState, level int) (frame, bool) {
	call, ok := L.GetStack(level)
	if !ok {
		return frame{}, false
	}
	fn, _ := L.GetInfo("f", call, nil)
	fields := reflect.ValueOf(call).Elem().Field(frameField).Elem()
	return frame{
		fn:        fn.(*lua.LFunction),
		pc:        max(int(fields.Field(pcField).Int())-1, 0),
		tailCalls: int(fields.Field(tailCallField).Int()),
	}, true
}

// callerOf is the function that called the running operator.
func callerOf(L *lua.LState) *lua.LFunction {
	call, _ := L.GetStack(1)
	fn, _ := L.GetInfo("f", call, nil)
	return fn.(*lua.LFunction)
}

// frames walks the calls that Lua 5.1 would show, innermost first, through every pcall.
func (vm *VM) frames() iter.Seq[frame] {
	return func(yield func(frame) bool) {
		for _, t := range slices.Backward(vm.running) {
			for level := 0; ; level++ {
				f, ok := frameOf(t.LState, level)
				if !ok {
					break
				}
				if f.fn.Env != nil && !yield(f) || f.tailCalls > 0 && !yield(frame{}) {
					return
				}
				level += f.tailCalls
			}
		}
	}
}

func (vm *VM) frameAt(level int) (frame, bool) {
	for f := range vm.frames() {
		if level == 0 {
			return f, true
		}
		level--
	}
	return frame{}, false
}

// luaFrame is the first Lua code at or beyond a level.
func (vm *VM) luaFrame(level int) (frame, bool) {
	for f := range vm.frames() {
		if level--; level < 0 && f.isLua() {
			return f, true
		}
	}
	return frame{}, false
}

func (vm *VM) where(level int) (file string, line int) {
	if f, ok := vm.luaFrame(level); ok {
		return f.fn.Proto.SourceName, f.line()
	}
	return "", 0
}

// Where is the place of a running call: level 1 called the running host function, and level 2
// called that. A level that is not Lua code gives way to the next that is; past the last, file is "".
func Where(L *lua.LState, level int) (file string, line int) { return Of(L).where(level) }

func (vm *VM) traceback(level int) string {
	var calls []frame
	for f := range vm.frames() {
		if level--; level < 0 {
			if calls = append(calls, f); len(calls) > tracebackLines {
				break
			}
		}
	}
	var text strings.Builder
	text.WriteString("stack traceback:")
	for i, f := range calls {
		name := "?"
		if i+1 < len(calls) {
			name = calls[i+1].calleeName()
		}
		text.WriteString("\n\t")
		if i == tracebackLines {
			text.WriteString("...")
		} else {
			text.WriteString(f.describe(name))
		}
	}
	return text.String()
}

// calleeName is the name by which the frame is calling a function, or "?".
func (f frame) calleeName() string {
	if f.isLua() {
		for _, call := range f.fn.Proto.DbgCalls {
			if call.Pc == f.pc {
				return call.Name
			}
		}
	}
	return "?"
}

func (f frame) describe(name string) string {
	switch {
	case f.fn == nil:
		return "(tail call): ?"
	case f.fn.IsG && name == "?":
		return "[Go]: ?"
	case f.fn.IsG:
		return "[Go]: in function '" + name + "'"
	}
	p := f.fn.Proto
	switch {
	case p.LineDefined == 0:
		return fmt.Sprintf("%s:%d: in main chunk", p.SourceName, f.line())
	case name == "?":
		return fmt.Sprintf("%s:%d: in function <%[1]s:%[3]d>", p.SourceName, f.line(), p.LineDefined)
	}
	return fmt.Sprintf("%s:%d: in function '%s'", p.SourceName, f.line(), name)
}
