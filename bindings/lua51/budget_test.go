package lua51

import (
	"errors"
	"runtime"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	lua "github.com/yuin/gopher-lua"
)

const (
	bySteps  = "steps"
	byMemory = "too much memory"
	bySize   = "string too long"
	spin     = `local function spin() while true do end end `
)

var runaways = []struct{ name, source, stoppedBy string }{
	{"loop", `while true do end`, bySteps},
	{"tail calls", `local function f() return f() end f()`, bySteps},
	{"loop around pcall", spin + `while true do pcall(spin) end`, bySteps},
	{"pcall in tail position", spin + `return pcall(spin)`, bySteps},
	{"xpcall with a Go handler", spin + `return xpcall(spin, tostring)`, bySteps},
	{"loop in a handler", spin + `return xpcall(error, spin)`, bySteps},
	{"loop of errors", `while true do pcall(error, "x") end`, bySteps},
	{"loop in __tostring of an error", spin + `error(setmetatable({}, {__tostring = spin}))`, bySteps},
	{"loop in a comparator", spin + `table.sort({1, 2}, spin)`, bySteps},
	{"500 MB rep", `pcall(string.rep, "x", 5e8)`, bySize},
	{"100 GB rep", `pcall(string.rep, "0123456789", 1e10)`, bySize},
	{"overflowing rep", `string.rep("0123456789", 1e300)`, bySize},
	{"doubling", `local s = "x" while true do s = s .. s end`, bySize},
	{"concat of references", `local s, t = ("x"):rep(1e5), {} for i = 1, 1e4 do t[i] = s end table.concat(t)`, bySize},
	{"doubling by gsub", `local s = "x" while true do s = s:gsub("^x", s .. "x") end`, bySize},
	{"doubling by format", `local s = "x" while true do s = ("%s%s"):format(s, s) end`, bySize},
	{"many long strings", `local s, t = ("x"):rep(1e6), {} for i = 1, 1e9 do t[i] = s .. i end`, byMemory},
	{"growing list", `local t = {} while true do t[#t + 1] = true end`, bySteps},
	{"list of tables", `local t = {} while true do t[#t + 1] = {a = 1} end`, byMemory},
	{"chain of tables", `local t while true do t = {t} end`, byMemory},
	{"chain of closures", `local f, b, c, d, e while true do local a = f f = function() return a, b, c, d, e end end`, byMemory},
	{"sparse tables", `local t = {} for i = 1, 1e9 do t[i] = {[1000] = 1} end`, byMemory},
	{"copies of arguments", `local function f(...) local t while true do t = {t, ...} end end f(unpack({}, 1, 7000))`, byMemory},
	{"set and clear", `local t = {} for i = 1, 1e9 do t[-i] = 1 t[-i] = nil end`, bySteps},
	{"next over a gap", `local t = {[1000] = 1} while true do next(t) end`, bySteps},
	{"trim", `local s = "a" .. (" "):rep(4000) .. "b" while true do s:match "^%s*(.-)%s*$" end`, bySteps},
	{"three lazy repeats", `("a"):rep(1000):match ".-.-.-b"`, bySteps},
	{"optional repeats", `("a"):rep(40):match(("a?"):rep(40) .. ("a"):rep(40) .. "b")`, bySteps},
	{"plain find", `local s = ("a"):rep(1e6) while true do s:find("b", 1, true) end`, bySteps},
	{"upper", `local s = ("a"):rep(1e5) while true do s:upper() end`, bySteps},
	{"insert at the front", `local t = {} while true do table.insert(t, 1, 0) end`, bySteps},
	{"sort", `local t = {} for i = 1, 2e4 do t[i] = i * 7919 % 20011 end while true do table.sort(t) end`, bySteps},
}

func TestRunawaysEndWithinTheBudget(t *testing.T) {
	budget := Budget{Steps: repeatable.Steps / 8, Bytes: repeatable.Bytes / 8} // the benchmark runs the whole
	for _, c := range runaways {
		t.Run(c.name, func(t *testing.T) {
			vm := newVM(t, Options{})
			vm.Begin(budget)
			var before, after runtime.MemStats
			runtime.ReadMemStats(&before)
			e := failure(t, vm, c.source)
			runtime.ReadMemStats(&after)
			if !e.Exhausted || !vm.Spoiled() || !strings.Contains(e.Message, c.stoppedBy) || e.File != "t.lua" || e.Line != 1 {
				t.Errorf("got %+v, want an end by %q", *e, c.stoppedBy)
			}
			if allocated := after.TotalAlloc - before.TotalAlloc; allocated > 5*uint64(budget.Bytes) {
				t.Errorf("allocated %d bytes on a budget of %d", allocated, budget.Bytes)
			}
		})
	}
}

func TestHonestWorkFitsTheDefaultBudget(t *testing.T) {
	for source, want := range map[string]string{
		`local function add(a, b) return a + b end local n = 0 for i = 1, 400000 do n = add(n, 1) end return n`: "400000",
		`local t = {} t[60000000], t[1000000] = 1, 2 return t[60000000], t[1000000], #t`:                        "1 2 0",
		`return select(2, ("a"):rep(1e5):gsub("a", "b"))`:                                                       "100000",
		`return #("a"):rep(9e5):match ".*"`:                                                                     "900000",
		`local t = {} for i = 1, 10000 do t[i] = {n = i * 7919 % 10007} end
		 table.sort(t, function(a, b) return a.n < b.n end) return t[1].n`: "1",
	} {
		vm := newVM(t, Options{})
		vm.Begin(repeatable)
		expect(t, vm, source, want)
	}
}

func TestStackOverflowIsAnOrdinaryError(t *testing.T) {
	vm := newVM(t, Options{})
	for _, source := range []string{
		`local function f() return 1 + f() end f()`,
		`local function f() error(select(2, pcall(f)), 0) end f()`,
		`local t = setmetatable({}, {__index = function(t, k) return t[k] end}) return t.x`,
		`local function f() return (("x"):gsub(".", f)) end f()`,
		`local function f(...) f(1, 2, 3, ...) end f()`,
	} {
		vm.Begin(repeatable)
		if e := failure(t, vm, source); e.Error() != "t.lua:1: stack overflow" || vm.Spoiled() || strings.Count(e.Traceback, "\n") > tracebackLines+1 {
			t.Errorf("%s\ngave %+v", source, *e)
		}
		expect(t, vm, `return pcall(tostring, 1)`, "true 1")
	}
}

// This also pins that gopher-lua asks its context once for each instruction.
func TestStepsAreExactAndSharedBetweenCalls(t *testing.T) {
	for _, coverage := range []*Coverage{nil, {}} {
		vm := newVM(t, Options{})
		chunk, _ := Compile("t.lua", []byte("local n = 1\nreturn n"), CompileOptions{Coverage: coverage})
		calls := 0
		for vm.Begin(Budget{Steps: 2000}); outcome(vm, vm.Function(chunk)) == "1" && calls < 5000; {
			calls++
		}
		if calls > 1000 || calls < 1000-probeSteps*bit(coverage != nil) {
			t.Errorf("2000 steps allowed %d calls of 2 instructions (coverage: %v)", calls, coverage != nil)
		}
	}
}

func TestNoLimitOutsideBeginAndEnd(t *testing.T) {
	vm := newVM(t, Options{})
	vm.Begin(Budget{Steps: 10, Bytes: 10})
	vm.End()
	expect(t, vm, `local t = {} for i = 1, 1000 do t[i] = {} end return #t`, "1000")
}

func TestTrustedCodeMayMakeLongStrings(t *testing.T) {
	expect(t, newVM(t, Options{Trusted: true}), `return #(("x"):rep(2e6) .. "y")`, "2000001")
}

func TestCoroutinesShareTheBudget(t *testing.T) {
	vm := newVM(t, Options{Trusted: true})
	expect(t, vm, spin+`early = coroutine.create(spin)`, "")
	vm.Begin(Budget{Steps: 1000})
	if e := failure(t, vm, `return coroutine.resume(early)`); !e.Exhausted {
		t.Error(e)
	}
}

func TestCloseEndsSuspendedCoroutines(t *testing.T) {
	synctest.Test(t, func(t *testing.T) { // which fails if a goroutine is left
		vm := New(Options{Trusted: true})
		expect(t, vm, `coroutine.create(function() end) return coroutine.wrap(function() coroutine.yield(1) end)()`, "1")
		vm.Close()
	})
}

func TestChargeEndsAHostFunction(t *testing.T) {
	vm := newVM(t, Options{})
	finished := 0
	vm.L.Register("bulk", func(*lua.LState) int { vm.Charge(400); finished++; return 0 })
	vm.Begin(Budget{Steps: 1000})
	if e := failure(t, vm, `for i = 1, 5 do pcall(bulk) end`); !e.Exhausted || finished != 2 {
		t.Errorf("got %v after %d calls", e, finished)
	}
	vm.Begin(Budget{Steps: 1000})
	vm.Charge(2000)
	if e := failure(t, vm, `return`); !e.Exhausted {
		t.Errorf("after a charge between calls: %v", e)
	}
}

func TestAHostFunctionCannotSwallowExhaustion(t *testing.T) {
	vm := newVM(t, Options{})
	vm.L.Register("ignore", func(L *lua.LState) int { _, _ = vm.Call(L.Get(1), 0); return 0 })
	vm.Begin(Budget{Steps: 1000})
	if e := failure(t, vm, spin+`return ignore(spin)`); !e.Exhausted {
		t.Error(e)
	}
}

func TestTheClockIsABackstopThatPauseStops(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		vm := newVM(t, Options{})
		wait := func() { time.Sleep(time.Second) }
		vm.L.Register("slow", func(*lua.LState) int { wait(); return 0 })
		vm.L.Register("paused", func(*lua.LState) int { vm.Pause(wait); return 0 })
		vm.Begin(DefaultBudget)
		expect(t, vm, `for i = 1, 200 do paused() end`, "")
		if e := failure(t, vm, `slow() for i = 1, 200 do end`); !e.Exhausted || e.Message != "the script ran too long: over 200ms" {
			t.Error(e)
		}
	})
}

func TestLuaCalledFromPausedWorkIsOnTheClock(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		vm := newVM(t, Options{})
		vm.L.Register("sleep", func(L *lua.LState) int { time.Sleep(time.Duration(L.CheckInt(1)) * time.Microsecond); return 0 })
		vm.L.Register("paused", func(L *lua.LState) int {
			vm.Pause(func() {
				if _, err := vm.Call(L.Get(1), 0); err != nil {
					Raise(L, err)
				}
			})
			return 0
		})
		vm.Begin(DefaultBudget)
		expect(t, vm, `for i = 1, 2500 do paused(function() sleep(200) end) end`, "")
		if e := failure(t, vm, `paused(function() for i = 1, 1000 do sleep(1000) end end)`); !e.Exhausted {
			t.Error(e)
		}
	})
}

func TestAHookAllocatesNothing(t *testing.T) {
	vm := newVM(t, Options{})
	hook, message := value(t, vm, hookSource), newMessage(vm.L)
	vm.Freeze(hook)
	var failed error
	allocations := testing.AllocsPerRun(100, func() {
		vm.Begin(DefaultBudget)
		_, err := vm.Call(hook, 0, message)
		vm.End()
		failed = errors.Join(failed, err)
	})
	if allocations != 0 || failed != nil {
		t.Errorf("%v allocations, %v", allocations, failed)
	}
}
