package lua51

import (
	"testing"

	lua "github.com/yuin/gopher-lua"
)

const frozenModule = `local count, list, M = 0, {3, 1, 2}, {nested = {n = 1}}
local function counter() local n = 0 return function() n = n + 1 return n end end
local loaded, key, meta = counter(), {}, {}
local object = setmetatable({[key] = true}, meta)
local proxy = setmetatable({}, {__newindex = function(_, _, v) v.seen = true end})
shared = {}
return function()
`

func afterFreeze(t *testing.T, body string) string {
	vm := newVM(t, Options{})
	vm.FrozenHint = "use zone.state"
	handler := value(t, vm, frozenModule+body+"\nend")
	vm.Freeze(handler)
	return outcome(vm, handler)
}

func TestFreezeForbidsWrites(t *testing.T) {
	const field, table = "field 'x' of this table", "this table"
	for body, what := range map[string]string{
		`fresh = 1`:                                    "global 'fresh'",
		`shared = nil`:                                 "global 'shared'",
		`function helper() end`:                        "global 'helper'",
		`_G.fresh = 1`:                                 "global 'fresh'",
		`count = count + 1`:                            "local 'count'",
		`local a a, count = 1, 2`:                      "local 'count'",
		`(function() count = 1 end)()`:                 "local 'count'",
		`M.nested.n = 2`:                               "field 'n' of this table",
		`local alias = M alias.x = 1`:                  field,
		`local a a, shared.x = 1, 2`:                   field,
		`function M:x() end`:                           field,
		`string.x = 1`:                                 field,
		`getmetatable("").x = 1`:                       field,
		`getmetatable(object).x = 1`:                   field,
		`next(object).x = 1`:                           field,
		`setmetatable({}, {__newindex = M}).x = 1`:     field,
		`rawset(M, "x", 1)`:                            field,
		`list[#list + 1] = 1`:                          "field '4' of this table",
		`setmetatable(M, {})`:                          table,
		`table.insert(list, 1)`:                        table,
		`table.remove(list)`:                           table,
		`error(select(2, pcall(table.sort, list)), 0)`: table,
	} {
		if got, want := afterFreeze(t, body), "t.lua:8: cannot change "+what+" once the scripts have loaded: use zone.state"; got != want {
			t.Errorf("%s\n got %s\nwant %s", body, got, want)
		}
	}
	if got := afterFreeze(t, `loaded()`); got != "t.lua:2: cannot change local 'n' once the scripts have loaded: use zone.state" {
		t.Errorf("a factory's closure: %s", got)
	}
}

func TestFreezeLeavesWhatACallMakes(t *testing.T) {
	for body, want := range map[string]string{
		`local c = counter() c() return c()`:                                                            "2",
		`local count = 1; (function() count = count + 1 end)() return count`:                            "2",
		`local t = {unpack(list)} table.sort(t) t.m = M return t[1], list[1]`:                           "1 3",
		`local o = setmetatable({}, {__index = M}) o.nested = 5 return o.nested, M.nested.n`:            "5 1",
		`local t = {} proxy.x = t return t.seen`:                                                        "true",
		`pcall(function() M.nested.n = 2 end) pcall(function() count = 1 end) return M.nested.n, count`: "1 0",
	} {
		if got := afterFreeze(t, body); got != want {
			t.Errorf("%s\n got %s\nwant %s", body, got, want)
		}
	}
}

func TestUnguardedChunksIgnoreTheFreeze(t *testing.T) {
	vm := newVM(t, Options{})
	chunk, _ := Compile("spec.lua", []byte(`local n, t = 0, {}
		return function() n, g, t.x = 1, 2, 3 table.insert(t, 4) return n, g, t.x, t[1] end`), CompileOptions{})
	loaded, _ := vm.Call(vm.Function(chunk), 1)
	vm.Freeze(loaded...)
	if got := outcome(vm, loaded[0]); got != "1 2 3 4" {
		t.Error(got)
	}
}

func TestFreezeTableActsEarlyAndKeepsItsReason(t *testing.T) {
	vm := newVM(t, Options{})
	vm.FreezeTable(value(t, vm, `rules = {bbb = {free = true}} return rules`).(*lua.LTable), "edit rules.lua")
	const want = "t.lua:1: cannot change field 'free' of this table: edit rules.lua"
	expect(t, vm, `other = 1 rules.bbb.free = false`, want)
	vm.Freeze()
	expect(t, vm, `rules.bbb.free = false`, want)
}
