package lua51

import (
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"testing"
	"time"

	lua "github.com/yuin/gopher-lua"
)

type refusal struct{ text string }

func (r *refusal) Error() string { return r.text }

func (r *refusal) LuaValue(L *lua.LState) lua.LValue {
	t := L.NewTable()
	t.RawSetString("text", lua.LString(r.text))
	return t
}

// hosted is a VM with the kinds of host function that an embedder has.
func hosted(t *testing.T) *VM {
	vm := newVM(t, Options{})
	vm.install(vm.L.G.Global, functions{
		"refuse":  func(L *lua.LState) int { Raise(L, &refusal{L.CheckString(1)}); return 0 },
		"missing": func(L *lua.LState) int { Raise(L, fs.ErrNotExist); return 0 },
		"crash":   func(L *lua.LState) int { return []int{}[L.GetTop()] },
		"where": func(L *lua.LState) int {
			file, line := Where(L, L.CheckInt(1))
			return give(L, lua.LString(file), lua.LNumber(line))
		},
		"emit": func(L *lua.LState) int {
			results, err := Of(L).Call(L.Get(1), lua.MultRet)
			if err != nil && L.GetTop() > 1 {
				err = fmt.Errorf("%s: %w", L.Get(2), err)
			}
			if err != nil {
				Raise(L, err)
			}
			return give(L, results...)
		},
	})
	return vm
}

func TestCallAdjustsResults(t *testing.T) {
	vm := newVM(t, Options{})
	one, two := lua.LNumber(1), lua.LNumber(2)
	for count, want := range map[int][]lua.LValue{0: nil, 1: {one}, 3: {one, two, lua.LNil}, lua.MultRet: {one, two}} {
		if got, err := vm.Call(compile(t, vm, `return ...`), count, one, two); err != nil || !slices.Equal(got, want) {
			t.Errorf("%d results: %v, %v", count, got, err)
		}
	}
	if got := outcome(vm, lua.LNil); got != "attempt to call a nil value" {
		t.Error(got)
	}
}

func TestErrorsHaveAPlaceAndATraceback(t *testing.T) {
	e := failure(t, hosted(t), `local function inner() error "boom" end
		local function tail() return inner() end
		local t = {}
		function t.outer() tail() end
		emit(function() t.outer() end)`)
	want := Error{File: "t.lua", Line: 1, Message: "boom", Value: lua.LString("t.lua:1: boom"), Traceback: `stack traceback:
	[Go]: in function 'error'
	t.lua:1: in function <t.lua:1>
	(tail call): ?
	t.lua:4: in function 'outer'
	t.lua:5: in function <t.lua:5>
	[Go]: in function 'emit'
	t.lua:5: in main chunk`}
	if *e != want {
		t.Errorf("got %#v", *e)
	}
}

func TestHostErrors(t *testing.T) {
	for source, want := range map[string]string{
		"\nmissing()":             "t.lua:2: file does not exist",
		"\nreturn pcall(missing)": "false t.lua:2: file does not exist",
		"\nreturn select(2, pcall(refuse, 'no')).text": "no",
		"\nrefuse {}": "t.lua:2: bad argument #1 to refuse (string expected, got table)",
		"emit(function()\nmissing() end, 'in a listener')":                     "t.lua:2: in a listener: file does not exist",
		"local _, e = pcall(missing)\nerror(e, 0)":                             "t.lua:1: file does not exist",
		"pcall(error, 'x', 0)\nerror('x', 0)":                                  "t.lua:2: x",
		"\nerror {}":                                                           "t.lua:2: (error object is a table value)",
		"error(setmetatable({}, {__tostring = function() return 'mine' end}))": "t.lua:1: mine",
		"local function f() local a, b = where(2) return a, b end\nlocal a, b = f()\nreturn a, b, select(3, pcall(where, 1)), where(9)": "t.lua 2 3  0",
	} {
		expect(t, hosted(t), source, want)
	}
}

func TestCauseSurvivesARethrow(t *testing.T) {
	for _, source := range []string{
		`RAISE()`,
		`local _, e = pcall(RAISE) error(e)`,
		`local _, e = pcall(RAISE) pcall(error, "other") error(e, 0)`,
		`assert(pcall(RAISE))`,
		`local _, e = xpcall(RAISE, function(e) return e end) error(e)`,
		`local _, e = pcall(emit, function() emit(RAISE, "wrapped") end) error(e)`,
	} {
		var refused *refusal
		if e := failure(t, hosted(t), "local function RAISE() refuse 'no' end\n"+source); !errors.As(e, &refused) || e.Error() != "t.lua:1: no" && e.Error() != "t.lua:1: wrapped: no" {
			t.Errorf("%s\nlost the refusal: %+v", source, *e)
		}
		if e := failure(t, hosted(t), "local RAISE = missing\n"+source); !errors.Is(e, fs.ErrNotExist) {
			t.Errorf("%s\nlost the cause: %+v", source, *e)
		}
	}
}

func TestAFailedNestedCallLeavesUpvaluesShared(t *testing.T) {
	expect(t, hosted(t), `local n = 0
		local function add() n = n + 1 end
		pcall(function() emit(function() add() missing() end) end)
		n = n + 10
		return emit(function() add() return n, "more" end)`, "12 more")
}

func TestAPanicCannotBeCaught(t *testing.T) {
	for _, source := range []string{`pcall(crash) reached = true`, `return xpcall(crash, function() reached = true end)`, `pcall(emit, crash) reached = true`} {
		vm := hosted(t)
		if e := failure(t, vm, source); !e.Panicked || e.Line != 1 || e.Cause == nil || !vm.Spoiled() || vm.L.GetGlobal("reached") != lua.LNil {
			t.Errorf("%s\ngave %+v", source, *e)
		}
	}
}

func TestACaughtErrorRewindsToItsSavepoint(t *testing.T) {
	vm := hosted(t)
	journal := ""
	vm.L.Register("write", func(L *lua.LState) int { journal += L.CheckString(1); return 0 })
	vm.Savepoint = func() func() {
		mark := len(journal)
		return func() { journal = journal[:mark] }
	}
	expect(t, vm, `write "a"
		pcall(function() write "b" pcall(function() write "X" error() end) write "c" end)
		pcall(function() write "X" pcall(write, "X") refuse "no" end)
		xpcall(function() write "X" error() end, function() write "d" end)`, "")
	if journal != "abcd" {
		t.Errorf("the journal holds %q", journal)
	}
}

func TestDatesFollowTheEmbeddersClock(t *testing.T) {
	vm := newVM(t, Options{})
	now := func(*lua.LState) time.Time { return time.Unix(86400, 0).In(time.FixedZone("east", 7200)) }
	vm.library("os", functions{"time": OSTime(now), "date": OSDate(now)})
	expect(t, vm, `return os.time(), os.date "%F %R %z", os.date "!%R", os.time(os.date "*t")`, "86400 1970-01-02 02:00 +0200 00:00 86400")
}
