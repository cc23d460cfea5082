package spec_test

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	lua "github.com/yuin/gopher-lua"

	"brickyard/bindings/lua51"
	"brickyard/bindings/spec"
)

const passes = `it("passes", function() end)`

func TestExitCodes(t *testing.T) {
	equal(t, 0, runSource(t, spec.Options{}, passes+` pending "later" it "bodiless"`).summary.ExitCode())
	equal(t, 1, runSource(t, spec.Options{}, `it("x", function() assert(false) end)`).summary.ExitCode())
	none := runFiles(t, spec.Options{})
	equal(t, 1, none.summary.ExitCode())
	contains(t, none.results[0].Message, "no spec files")
}

func TestAFileThatDoesNotCompileStopsNoOther(t *testing.T) {
	r := runFiles(t, spec.Options{}, file("a_spec.lua", "\nit('x', = end)"), file("b_spec.lua", "\uFEFF"+passes+"\r\n"))
	equal(t, []string{"error a_spec.lua", "success passes"}, r.outcomes())
	contains(t, r.results[0].Message, "a_spec.lua:2:")
}

func TestFilesShareNothing(t *testing.T) {
	f := file("x_spec.lua", `it("is fresh", function() assert.is_nil(string.mark) string.mark = 1 end)`)
	equal(t, 4, runFiles(t, spec.Options{Repeat: 2}, f, f).summary.Successes)
}

func TestAnEndlessLoopIsAnErrorOfItsTest(t *testing.T) {
	r := runSource(t, spec.Options{Timeout: 300 * time.Millisecond}, `
		it("spins", function() assert.has_error(function() while true do end end) end)`+passes)
	equal(t, []string{"error spins", "success passes"}, r.outcomes())
	contains(t, r.results[0].Message, "x_spec.lua:2:", "too long")
}

func TestACancelledRunStopsAndFails(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	r := &record{}
	spec.Run(ctx, []spec.File{file("x_spec.lua", passes+passes)}, spec.Options{Enter: func(name string, run func()) {
		if run(); name == "passes" {
			cancel()
		}
	}}, r)
	equal(t, []string{"success passes", "error the run"}, r.outcomes())
}

func TestSelection(t *testing.T) {
	const source = `describe("a #slow", function() it("one", function() end) it("two #slower", function() end) end)
		it("three #slower", function() end)`
	const one, two, three = "success a #slow one", "success a #slow two #slower", "success three #slower"
	equal(t, []string{one, two}, runSource(t, spec.Options{Tags: []string{"#slow"}}, source).outcomes())
	equal(t, []string{three}, runSource(t, spec.Options{ExcludeTags: []string{"slow"}}, source).outcomes())
	equal(t, []string{one}, runSource(t, spec.Options{Names: []string{"a #slow one", "two"}}, source).outcomes())

	bad := runSource(t, spec.Options{Filter: []string{"["}}, source)
	equal(t, []string{"error the run"}, bad.outcomes())
	contains(t, bad.results[0].Message, `pattern "["`)
}

func TestListingRunsNoTestsOrHooks(t *testing.T) {
	r := runSource(t, spec.Options{List: true}, `setup(error) lazy_setup(error) teardown(error) it("x", error) pending "y"`)
	equal(t, []string{"listed x", "listed y"}, r.outcomes())
}

func TestASeedRepeatsAShuffle(t *testing.T) {
	const source = `for i = 10, 40 do it(i, function() end) end`
	inOrder := runSource(t, spec.Options{}, source)
	equal(t, 0, inOrder.summary.Seed)
	for _, c := range []struct {
		opts   spec.Options
		source string
	}{{spec.Options{Shuffle: true}, source}, {spec.Options{}, "randomize() " + source}} {
		first := runSource(t, c.opts, c.source)
		equal(t, false, slices.IsSorted(first.outcomes()))
		equal(t, inOrder.outcomes(), slices.Sorted(slices.Values(first.outcomes())))
		c.opts.Seed = first.summary.Seed
		equal(t, first.outcomes(), runSource(t, c.opts, c.source).outcomes())
		c.opts.Seed++
		equal(t, false, slices.Equal(first.outcomes(), runSource(t, c.opts, c.source).outcomes()))
	}
	equal(t, inOrder.outcomes(), runSource(t, spec.Options{Shuffle: true}, "randomize(false) "+source).outcomes())
	equal(t, inOrder.outcomes(), runSource(t, spec.Options{Shuffle: true}, "randomize(nil) "+source).outcomes())
}

// world is an extension whose trouble a spec sets by calling breaks(text).
type world struct {
	log     *strings.Builder
	trouble error
}

func (w *world) BeginTest()     { w.trouble = nil; w.log.WriteString("begin\n") }
func (w *world) EndTest() error { w.log.WriteString("end\n"); return w.trouble }
func (w *world) Close()         { w.log.WriteString("close\n") }

func TestAnExtensionSurroundsEachTestAndCanFailIt(t *testing.T) {
	r := &record{}
	spec.Run(t.Context(), []spec.File{file("x_spec.lua", `
		before_each(function() print "before" end)
		after_each(function() print "after" end)
		it("quiet", function() breaks "mod.lua:3: oops" end)
		it("loud", function() breaks "the cause" assert(false, "the effect") end)`+passes),
	}, spec.Options{Output: &r.printed, Prepare: func(vm *lua51.VM, _ spec.File) (spec.Extension, error) {
		w := &world{log: &r.printed}
		vm.L.SetGlobal("breaks", vm.L.NewFunction(func(L *lua.LState) int {
			w.trouble = errors.New(L.CheckString(1))
			return 0
		}))
		return w, nil
	}}, r)
	equal(t, []string{"failure quiet", "failure loud", "success passes"}, r.outcomes())
	equal(t, "x_spec.lua:4: mod.lua:3: oops", r.results[0].Message)
	equal(t, "x_spec.lua:5: the effect\nthe cause", r.results[1].Message)
	equal(t, strings.Repeat("begin\nbefore\nafter\nend\n", 3)+"close\n", r.printed.String())
}

func TestAFailedPrepareIsAnErrorOfTheFile(t *testing.T) {
	r := runSource(t, spec.Options{Prepare: func(*lua51.VM, spec.File) (spec.Extension, error) {
		return nil, errors.New("no scripts")
	}}, passes)
	equal(t, []string{"error x_spec.lua"}, r.outcomes())
	equal(t, "no scripts", r.results[0].Message)
}

func TestTheHelperRunsBeforeEachFile(t *testing.T) {
	helper := file("helper.lua", `answer = 42 require("busted").before_each(function() print "hook" end)`)
	f := file("x_spec.lua", `it("x", function() assert.equal(42, answer) end)`)
	r := runFiles(t, spec.Options{Helper: &helper}, f, f)
	equal(t, []string{"success x", "success x"}, r.outcomes())
	equal(t, "hook\nhook\n", r.printed.String())
}

func modules(sources map[string]string) func(spec.File, string) (*spec.File, bool) {
	return func(_ spec.File, name string) (*spec.File, bool) {
		source, ok := sources[name]
		return &spec.File{Name: name + ".lua", Source: []byte(source)}, ok
	}
}

func TestBadModulesAreNamed(t *testing.T) {
	r := runSource(t, spec.Options{Require: modules(map[string]string{"loop": `require "loop"`, "typo": "\nx = = 1"})}, `
		it("loop", function() require "loop" end)
		it("typo", function() require "typo" end)
		it("private", function() require "internal.show" end)`)
	contains(t, r.results[0].Message, "loop.lua:1:", "requires itself")
	contains(t, r.results[1].Message, "x_spec.lua:3:", "typo.lua:2:")
	contains(t, r.results[2].Message, "x_spec.lua:4:", "not found")
}

func TestRarerGlobals(t *testing.T) {
	r := runSource(t, spec.Options{}, `it("x", function()
		local proxy = newproxy(true)
		getmetatable(proxy).__len = function() return 3 end
		assert.same({ "userdata", 3, 3 }, { type(proxy), #proxy, #newproxy(proxy) })
		assert.is_nil(getmetatable(newproxy()))
		assert.error(function() newproxy(1) end)
		assert.is_number(gcinfo())
		assert.same({}, arg)
	end)`)
	equal(t, "", r.results[0].Message)
}

func TestCoverageAddsUpOverFiles(t *testing.T) {
	var coverage lua51.Coverage
	f := file("x_spec.lua", `it("x", function() assert.equal(1, require "sign" (5)) end)`)
	r := runFiles(t, spec.Options{Coverage: &coverage, Require: modules(map[string]string{"sign": `return function(n)
		if n < 0 then
			print(n)
			return -1
		end
		return 1
	end`})}, f, f)
	equal(t, 2, r.summary.Successes)
	var lcov, table strings.Builder
	if err := errors.Join(spec.WriteLCOV(&lcov, &coverage), spec.WriteCoverage(&table, &coverage)); err != nil {
		t.Fatal(err)
	}
	equal(t, "SF:sign.lua\nDA:1,2\nDA:2,2\nDA:3,0\nDA:4,0\nDA:6,2\nLF:5\nLH:3\nend_of_record\n", lcov.String())
	equal(t, "sign.lua 60.0% 3/5 missed 3-4 total 60.0% 3/5", strings.Join(strings.Fields(table.String()), " "))
}

func BenchmarkFile(b *testing.B) {
	b.Run("baseline: a bare VM", func(b *testing.B) {
		for b.Loop() {
			lua51.New(lua51.Options{Trusted: true}).Close()
		}
	})
	for _, tests := range []int{1, 1000} {
		b.Run(fmt.Sprint(tests, " tests"), func(b *testing.B) {
			source := fmt.Sprintf(`for i = 1, %d do it(i, function() assert.same({ i }, { i }) end) end`, tests)
			for b.Loop() {
				equal(b, tests, runSource(b, spec.Options{}, source).summary.Successes)
			}
		})
	}
}
