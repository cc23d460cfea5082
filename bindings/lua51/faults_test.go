package lua51

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	lua "github.com/yuin/gopher-lua"
)

func numbers(n int) string {
	var list strings.Builder
	for i := range n {
		fmt.Fprintf(&list, "%d, ", i+1)
	}
	return list.String()
}

// gopher-lua alone gets each of these wrong.
var faults = []struct{ name, source, want string }{
	{"swap", `local a, b = 1, 2 a, b = b, a return a, b`, "2 1"},
	{"global beside a field", `local t, x = {}, 1 g, t.a = 7, x return g, t.a`, "7 1"},
	{"last parameter as a target", `local function f(a, b) b = math.max(a, b) return b end return f(1, 2)`, "2"},
	{"upvalues after pcall", `local n = 0 local function add() n = n + 1 end pcall(error) add() n = n + 10 add() return n`, "12"},
	{"closure that outlives xpcall", `local f xpcall(function() local x = "kept" f = function() return x end error() end, tostring)
		local a, b, c, d, e = 1, 2, 3, 4, 5 return f()`, "kept"},
	{"break from an inner block", `local f for i = 1, 2 do do local x = "kept" f = function() return x end break end end
		local a, b, c, d, e, g = 1, 2, 3, 4, 5, 6 return f()`, "kept"},
	{"keyed call in a list", `local function f() return 1, 2, 3 end return #{5, x = f()}`, "1"},
	{"call after 50 items", `local t = {` + numbers(50) + `tostring(51)} return t[1], #t`, "1 51"},
	{"30,000 items", `local t = {` + numbers(30000) + `} return #t, t[25551], t[30000], type(t)`, "30000 25551 30000 table"},
	{"local is not in its own value", `local x = 1 local x = function() return x end return x()`, "1"},
	{"error at level 2", "local function f() error('x', 2) end\nf()", "t.lua:2: x"},
	{"error at level 3", "local function f() error('x', 3) end\nlocal function g() f() end\ng()", "t.lua:3: x"},
	{"%d of nil", `string.format("%d", nil)`, "t.lua:1: bad argument #2 to 'format' (number expected, got nil)"},
	{"%d of a table", `string.format("%d", {})`, "t.lua:1: bad argument #2 to 'format' (number expected, got table)"},
	{"%s and __tostring", `return ("%s"):format(setmetatable({}, {__tostring = function() return "o" end}))`, "o"},
	{"C's conversions", `return ("%u %q %g %c %x"):format(3, "\t\n", 1234567, 200, -1)`, "3 \"\t\\\n\" 1.23457e+06 \xc8 ffffffffffffffff"},
	{"remove after a pop", `local t = {1, 2, 3} t[#t] = nil return table.remove(t)`, "2"},
	{"sort after a pop", `local t = {2, 1, 3} t[#t] = nil table.sort(t) return unpack(t)`, "1 2"},
	{"length and a distant key", `local t = {1, 2} t[50] = 1 return #t`, "2"},
	{"long concat", `local t = {} for i = 1, 3000 do t[i] = "x" end return #table.concat(t, ",")`, "5999"},
	{"failed match", `return select("#", ("a"):match "b")`, "1"},
	{"byte", `return ("abc"):byte()`, "97"},
	{"gmatch by hand", `local it = ("ab"):gmatch "." return it(), it()`, "a b"},
	{"frontier", `return ("a BC d"):match "%f[%u]%u+"`, "BC"},
	{"upper of bytes", `return ("a\200"):upper()`, "A\xc8"},
	{"plain find past the end", `return ("a"):find("a", 10, true)`, "nil"},
	{"leading zero", `return "010" + 1, 0010`, "11 10"},
	{"exponent", `return tonumber "1e2"`, "100"},
	{"huge", `return math.huge == 1 / 0`, "true"},
	{"printing", `return tostring(1234567.5), 1234567.5 .. ""`, "1234567.5 1234567.5"},
	{"mistyped method", `local t = {} t:tel()`, "t.lua:1: attempt to call method 'tel' (a nil value)"},
	{"list beyond the list part", `local t = {} for i = 1, 1100 do t[i] = i end table.insert(t, 1, 0) table.remove(t, 2)
		return #t, t[1100], unpack(t, 1023, 1025)`, "1100 1100 1023 1024 1025"},
}

func TestFaultsAreRepaired(t *testing.T) {
	for _, c := range faults {
		t.Run(c.name, func(t *testing.T) { expect(t, newVM(t, Options{}), c.source, c.want) })
	}
}

// docs/lua-language.md lists these.
func TestDifferencesByChoice(t *testing.T) {
	for source, want := range map[string]string{
		`local s = "" for i = 1, 3 do if i == 2 then goto skip end local x = i s = s .. x ::skip:: end return s`: "13",
		`local n, fs = 0, {} ::again:: local x = n fs[n] = function() return x, n end n = n + 1
		 if n < 2 then goto again end return fs[0](), fs[1]()`: "0 1 2",
		`return tonumber "nan", tonumber "inf", 0 / 0`:      "nil nil nan",
		`return ("%s %s %s"):format(nil, true, "a\0b")`:     "nil true a\x00b",
		`return ("%d"):format(1e100)`:                       "t.lua:1: bad argument #1 to 'format' (number has no integer representation)",
		`return ("a\0b"):find "\0."`:                        "2 3",
		`return ("a"):find "b["`:                            "t.lua:1: malformed pattern (missing ']')",
		`return ("a"):gsub("a", "%")`:                       "t.lua:1: invalid use of '%' in replacement string",
		`table.insert({}, -1, 1)`:                           "t.lua:1: bad argument #2 to 'insert' (position out of bounds)",
		`return select(2, pcall(assert, false, {n = 1})).n`: "1",
		`local t = {"bb", "c", "aa", "a"} table.sort(t, function(a, b) return #a < #b end) return unpack(t)`: "c a bb aa",
		`local t, s = {z = 1, 1, a = 1}, "" t.m, t[2] = 1, 1 for k in pairs(t) do s = s .. k end return s`:   "12zam",
	} {
		expect(t, newVM(t, Options{}), source, want)
	}
}

func globalNames(vm *VM) (names []string) {
	Each(vm.L.G.Global, func(k, _ lua.LValue) { names = append(names, k.String()) })
	slices.Sort(names)
	return names
}

func TestGlobalsAreAnAllowList(t *testing.T) {
	const script = "_G _VERSION assert error getmetatable ipairs math next pairs pcall rawequal rawget rawset " +
		"select setmetatable string table tonumber tostring type unpack xpcall"
	if got := strings.Join(globalNames(newVM(t, Options{})), " "); got != script {
		t.Errorf("scripts have %s", got)
	}
	extra := slices.DeleteFunc(globalNames(newVM(t, Options{Trusted: true})), func(name string) bool {
		return slices.Contains(strings.Fields(script), name)
	})
	if got := strings.Join(extra, " "); got != "collectgarbage coroutine debug gcinfo getfenv load loadstring newproxy os setfenv" {
		t.Errorf("specs also have %s", got)
	}
}

func TestRandomDrawsFromTheVMsSource(t *testing.T) {
	vm := newVM(t, Options{})
	vm.Random = rand.New(rand.NewPCG(1, 2))
	twin := rand.New(rand.NewPCG(1, 2))
	expect(t, vm, `return math.random(1000000), math.random(-5, 5)`, fmt.Sprint(1+twin.IntN(1000000), twin.IntN(11)-5))
	expect(t, vm, `math.randomseed(4) local a = math.random() math.randomseed(4) return a == math.random()`, "true")
}

func TestUserdataCanActAsAList(t *testing.T) {
	vm := newVM(t, Options{})
	list := vm.L.NewUserData()
	list.Metatable = value(t, vm, `return {__len = function() return 2 end,
		__ipairs = function() return ipairs {"a", "b"} end, __pairs = function() return pairs {k = "v"} end}`)
	vm.L.SetGlobal("list", list)
	expect(t, vm, `local s = #list for i, v in ipairs(list) do s = s .. i .. v end for k, v in pairs(list) do s = s .. k .. v end return s`, "21a2bkv")
}

func TestIDs(t *testing.T) {
	vm := newVM(t, Options{})
	for name, id := range map[string]ID{"a": 1<<60 + 1, "same": 1<<60 + 1, "b": 1<<60 + 2} {
		vm.L.SetGlobal(name, id)
	}
	for source, want := range map[string]string{
		`return a == same, rawequal(a, same), a == b, a ~= b, a == tostring(a)`:    "true true false true false",
		`return a < b, a <= same, a > b, b >= a, type(a)`:                          "true true false true userdata",
		`local t = {[a] = 1} t[b] = 2 t[same] = 3 return t[a], t[b], next(t) == a`: "3 2 true",
		`return tostring(a), "#" .. b .. "!"`:                                      "1152921504606846977 #1152921504606846978!",
		`return ("%s %d %x"):format(a, b, a)`:                                      "1152921504606846977 1152921504606846978 1000000000000001",
		`local t = {b, a} table.sort(t) return table.concat(t, " ")`:               "1152921504606846977 1152921504606846978",
		`return a + 0`:         "t.lua:1: attempt to perform arithmetic on global 'a' (an id value)",
		`return a % 2`:         "t.lua:1: attempt to perform arithmetic on global 'a' (an id value)",
		`return a < 5`:         "t.lua:1: attempt to compare id with number",
		`return a.name`:        "t.lua:1: attempt to index global 'a' (an id value)",
		`return math.floor(a)`: "t.lua:1: bad argument #1 to 'floor' (number expected, got id)",
		`return tonumber(a)`:   "t.lua:1: bad argument #1 to 'tonumber' (an id does not fit in a number; compare it with == or use tostring)",
	} {
		expect(t, vm, source, want)
	}
}

func TestNoArgumentsMakeTheLibraryPanic(t *testing.T) {
	vm := newVM(t, Options{})
	var library []lua.LValue
	Each(value(t, vm, `return {_G, string, table, math}`).(*lua.LTable), func(_, module lua.LValue) {
		Each(module.(*lua.LTable), func(_, v lua.LValue) {
			if v.Type() == lua.LTFunction {
				library = append(library, v)
			}
		})
	})
	oddities := compile(t, vm, `return nil, true, 0, 1, -1, 2.5, 0 / 0, 1 / 0, -1 / 0, 2 ^ 63, -2 ^ 31, "", "%", "a[", "%1", "%s%c%d",
		"\0", "2", {}, {3, "a", nil, 1}, {2, 1}, type, function() return true end, ...`)
	choose := rand.New(rand.NewPCG(*seed, 0))
	for _, fn := range library {
		vm.End()
		odd, err := vm.Call(oddities, lua.MultRet, ID(-1), vm.L.NewUserData())
		if err != nil {
			t.Fatal(err)
		}
		for range *programs {
			args := make([]lua.LValue, choose.IntN(5))
			for i := range args {
				args[i] = odd[choose.IntN(len(odd))]
			}
			vm.Begin(Budget{Steps: 10_000})
			var e *Error
			if _, err := vm.Call(fn, 0, args...); errors.As(err, &e) && e.Panicked {
				t.Fatalf("with %v: %v\n%s", args, e, e.Traceback)
			}
		}
	}
}
