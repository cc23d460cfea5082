package spec

import (
	"errors"
	"fmt"
	"regexp"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"brickyard/bindings/lua51"
)

// deepestLibraryCall bounds the search for the spec's line; a level past the stack ends it sooner.
const deepestLibraryCall = 1000

// caller is the innermost running line outside the library.
func caller(L *lua.LState) (file string, line int) {
	for level := 1; level < deepestLibraryCall; level++ {
		if file, line = lua51.Where(L, level); !strings.HasPrefix(file, libraryPrefix) {
			return file, line
		}
	}
	return "", 0
}

func atCaller(L *lua.LState, message string) string {
	if file, line := caller(L); file != "" {
		return fmt.Sprintf("%s:%d: %s", file, line, message)
	}
	return message
}

// raise makes an ordinary error at the spec's line.
func raise(L *lua.LState, message string) {
	file, line := caller(L)
	lua51.Raise(L, &lua51.Error{File: file, Line: line, Message: message})
}

// A signal is the table that a failed assertion raises, or pending inside a test. Its metatable tells which,
// so it is still known after a spec has caught it and raised it again.
func signalMetatable(L *lua.LState) *lua.LTable {
	return L.SetFuncs(L.CreateTable(0, 2), map[string]lua.LGFunction{
		"__tostring": func(L *lua.LState) int {
			L.Push(L.CheckTable(1).RawGetString("message"))
			return 1
		},
		"__concat": func(L *lua.LState) int {
			L.Push(lua.LString(lua51.ToString(L, L.Get(1)) + lua51.ToString(L, L.Get(2))))
			return 1
		},
	})
}

// throw raises a signal. cause is the second argument of a plain assert.
func (s *suite) throw(L *lua.LState, status Status, message string, cause lua.LValue) {
	located := atCaller(L, message)
	signal := L.CreateTable(0, 3)
	signal.Metatable = s.thrown[status]
	signal.RawSetString("message", lua.LString(located))
	signal.RawSetString("located", lua.LBool(located != message))
	if cause.Type() != lua.LTString {
		signal.RawSetString("cause", cause)
	}
	L.Error(signal, 0)
}

// signalOf returns Error and nil for a value that is no signal.
func (s *suite) signalOf(raised lua.LValue) (Status, *lua.LTable) {
	if table, ok := raised.(*lua.LTable); ok {
		for status, meta := range s.thrown {
			if table.Metatable == meta {
				return status, table
			}
		}
	}
	return Error, nil
}

// cause is what a caught value would have been under Lua's own assert.
func (s *suite) cause(raised lua.LValue) lua.LValue {
	_, signal := s.signalOf(raised)
	switch {
	case signal == nil:
		return raised
	case signal.RawGetString("cause") != lua.LNil:
		return signal.RawGetString("cause")
	}
	return signal.RawGetString("message")
}

// trouble reports what was raised outside a test's body, where even a failed assertion is an error.
func (s *suite) trouble(n *node, err error) Result {
	r := s.outcome(n, err)
	r.Status = Error
	return r
}

// outcome is the result of a node whose code returned err.
func (s *suite) outcome(n *node, err error) Result {
	r := Result{File: n.file, Line: n.line, Name: n.fullName}
	if err == nil {
		return r
	}
	r.Status, r.Message = Error, err.Error()
	var raised *lua51.Error
	if !errors.As(err, &raised) {
		return r
	}
	r.Traceback = withoutLibrary(raised.Traceback)
	if status, signal := s.signalOf(raised.Value); signal != nil {
		r.Status, r.Message = status, signal.RawGetString("message").String()
		if signal.RawGetString("located") == lua.LFalse {
			// A tail call has taken the spec's line off the stack.
			r.Message = r.place() + ": " + r.Message
		}
		return r
	}
	if table, ok := raised.Value.(*lua.LTable); ok {
		r.Message = strings.TrimSuffix(r.Message, raised.Message) + s.show(table, raised.Message)
	}
	if strings.HasPrefix(raised.File, libraryPrefix) {
		place := r.place()
		if found := tracebackPlace.FindStringSubmatch(r.Traceback); found != nil {
			place = found[1]
		}
		r.Message = place + strings.TrimPrefix(r.Message, fmt.Sprintf("%s:%d", raised.File, raised.Line))
	}
	return r
}

// show is a value as the library prints it, or fallback if that fails.
func (s *suite) show(value lua.LValue, fallback string) string {
	s.begin()
	defer s.end()
	text, err := s.vm.Call(s.printer, 1, value)
	if err != nil {
		return fallback
	}
	return text[0].String()
}

var tracebackPlace = regexp.MustCompile(`\n\t(.+?:\d+): in `)

// withoutLibrary keeps the lines of a traceback that are about the spec's own Lua.
func withoutLibrary(traceback string) string {
	var kept []string
	for line := range strings.SplitSeq(traceback, "\n") {
		if !strings.HasPrefix(line, "\t"+libraryPrefix) && !strings.HasPrefix(line, "\t[Go]") &&
			!strings.HasPrefix(line, "\t(tail call)") {
			kept = append(kept, line)
		}
	}
	if len(kept) < 2 {
		return ""
	}
	return strings.Join(kept, "\n")
}
