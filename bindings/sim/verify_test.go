package sim

import (
	"io"
	"runtime"
	"strings"
	"testing"
	"time"

	"brickyard/bindings"
	"brickyard/bindings/spec"
)

func TestVerifyEndsARunawaySpec(t *testing.T) {
	const slowTimer = `every("slow", 1, function() for i = 1, 500000 do end end)`
	for name, c := range map[string]struct {
		limits     verifyLimits
		spec, want string
	}{
		"a doubling string": {serverLimits, `it("x", function() local s = "x" for i = 1, 26 do s = s .. s end end)`, "string too long"},
		"a growing table": {serverLimits, `it("x", function() local t = {} for i = 1, 200 do t[i] = ("x"):rep(1e6) end end)`,
			"used too much memory"},
		"many worlds": {verifyLimits{time: time.Minute, worlds: 3, heap: 1 << 40},
			`it("x", function() for i = 1, 4 do sim.world() end end)`, "more than 3 worlds"},
		"what many tests keep": {verifyLimits{time: time.Minute, heap: 16 << 20},
			`local t = {} for i = 1, 300 do it("x", function() t[i] = ("x"):rep(1e6) for _ = 1, 1e4 do end end) end`, "over 16 MiB"},
		"slow timers in one advance": {verifyLimits{time: time.Second, heap: 1 << 40},
			`it("x", function()
			  local world = sim.world { mods = { slow = [[` + slowTimer + `]] } }
			  world:join "Ann"
			  pcall(world.advance, world, 86400)
			end)`, "ran too long: over 1s"},
	} {
		t.Run(name, func(t *testing.T) {
			runtime.GC() // or the last case's garbage would count as the starting size
			err := c.limits.verify(t.Context(), bindings.Files{"mods/a_spec.lua": []byte(c.spec)}, nil)
			if err == nil || !strings.Contains(err.Error(), c.want) {
				t.Errorf("got %v, want %q", err, c.want)
			}
		})
	}
}

func TestBuiltInSpecsDoNotSeeTheConsolesRules(t *testing.T) {
	suite := ForFolder(bindings.Files{bindings.ConsoleRulesFile: []byte("return { bbb = { consume_bricks = true } }")})
	file := spec.File{Name: "bbb/save_spec.lua", Source: []byte(`it("x", function() assert.is_false(require("rules").bbb.consume_bricks) end)`)}
	reporter, _ := spec.NewReporter("TAP", io.Discard, spec.ReportOptions{})
	if spec.Run(t.Context(), []spec.File{file}, suite.Options(spec.Options{}), reporter).ExitCode() != 0 {
		t.Error("they do")
	}
}
