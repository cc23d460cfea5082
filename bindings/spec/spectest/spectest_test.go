package spectest_test

import (
	"os"
	"os/exec"
	"strings"
	"testing"

	"brickyard/bindings/spec"
	"brickyard/bindings/spec/spectest"
)

const source = `
describe("good", function()
  before_each(function() print "good hook" end)
  it("passes", function() end)
  it("is left out", function() print "left-out test" end)
  pending "waits"
end)
describe("bad", function()
  setup(function() print "bad setup" end)
  it("fails", function() assert.equal(1, 2) end)
  it("raises", function() error "boom" end)
end)`

// The test runs itself again, since only a separate process can be seen to fail.
func TestSubtests(t *testing.T) {
	if os.Getenv("SPECTEST_INNER") != "" {
		spectest.Run(t, []spec.File{{Name: "x_spec.lua", Source: []byte(source)}}, spec.Options{})
		return
	}
	for _, c := range []struct {
		run    string
		passes bool
		counts map[string]int
	}{
		{"good/passes", true, map[string]int{
			"--- PASS: TestSubtests/x_spec.lua/good/passes": 1, "good hook": 1, "left-out": 0, "bad setup": 0,
		}},
		{"good/waits", true, map[string]int{"pending: good waits": 1, "SKIP": 0, "good hook": 0}},
		{"bad", false, map[string]int{
			"--- FAIL: TestSubtests/x_spec.lua/bad/fails": 1, "x_spec.lua:10: Expected": 1,
			"--- FAIL: TestSubtests/x_spec.lua/bad/raises": 1, "x_spec.lua:11: boom": 1, "bad setup": 1,
		}},
	} {
		command := exec.CommandContext(t.Context(), os.Args[0], "-test.v", "-test.run=TestSubtests/x_spec/"+c.run)
		command.Env = append(os.Environ(), "SPECTEST_INNER=1")
		out, err := command.CombinedOutput()
		if (err == nil) != c.passes {
			t.Errorf("-run %s: %v\n%s", c.run, err, out)
		}
		for text, want := range c.counts {
			if got := strings.Count(string(out), text); got != want {
				t.Errorf("-run %s: %q appears %d times, want %d\n%s", c.run, text, got, want, out)
			}
		}
	}
}
