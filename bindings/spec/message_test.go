package spec_test

import (
	"testing"

	"brickyard/bindings/spec"
)

func TestMessagesNameTheSpecsLineAndTheDifference(t *testing.T) {
	for code, want := range map[string]string{
		`assert.equal(1, "1")`: `Expected the values to be equal.
expected: 1
  actual: "1"`,
		`assert.equal(0.3, 0.1 + 0.2, "the sum")`: `the sum
Expected the values to be equal.
expected: 0.3
  actual: 0.30000000000000004`,
		`assert.equal(7, id "7")`: `Expected the values to be equal.
expected: 7 (number)
  actual: 7 (id)`,
		`assert.equal({}, {})`: `Expected the values to be equal.
expected: {}
  actual: {}
They are two objects with the same contents: use assert.same.`,
		`assert.same({ list = { { id = id "1152921504606846977" } }, gone = true },
			typed { list = typed { typed { id = id "1152921504606846978" } }, ["a b"] = 1 })`: `Expected the values to be the same.
expected: { gone = true, list = { { id = 1152921504606846977 } } }
  actual: { ["a b"] = 1, list = { { id = 1152921504606846978 } } }
at .list[1].id: expected 1152921504606846977, got 1152921504606846978
at .gone: expected true, got nil
at ["a b"]: expected nil, got 1`,
		`assert.same({ text = "a\nb\nc" }, { text = "a\nB\nB2\nc" })`: `Expected the values to be the same.
expected: { text = "a\nb\nc" }
  actual: { text = "a\nB\nB2\nc" }
at .text: line 2 differs (- expected, + actual):
      1 "a"
  -   2 "b"
  +   2 "B"
  +   3 "B2"
      4 "c"`,
		`local t = { "\0\255" } t.self = t assert.is_nil(t)`: `Expected the value to be nil.
  actual: { "\000\255", self = <cycle> }`,
		`local s = spy.new() s("a", { n = 1 }) assert.spy(s).called_with(match.is_string(), { n = 2 })`: `Expected the spy to be called with these values.
  values: (match.string(), { n = 2 })
  call 1: ("a", { n = 1 })
          at [2].n: expected 2, got 1`,
		`assert.spy(spy.new()).called_at_least(2)`: `Expected the spy to be called at least 2 times.
  actual: 0 times`,
		`assert.has_error(function() error "a" end, "b")`: `Expected a different error.
expected: "b"
  actual: "a"`,
		`assert.unique { "a", "b", "a" }`: `Expected the items to be unique.
  actual: { "a", "b", "a" }
[3] repeats [1]`,
		`assert.near(1, "x", 1)`:      `argument 2 of near must be a number, got "x"`,
		`assert.is_tabel {}`:          `unknown assertion or modifier "tabel"; did you mean "table"?`,
		`assert(false)`:               `assertion failed!`,
		`error { code = 1 }`:          `{ code = 1 }`,
		`assert.matches("%", "text")`: `malformed pattern (ends with '%')`,
	} {
		r := runSource(t, spec.Options{Prepare: gameValues}, "it('x', function()\n"+code+"\nend)")
		equal(t, "x_spec.lua:2: "+want, r.results[0].Message)
	}
}

func TestAFailureInATailCallNamesTheTest(t *testing.T) {
	r := runSource(t, spec.Options{}, "\nit('x', function()\nreturn assert(false, 'no')\nend)")
	contains(t, r.results[0].Message, "x_spec.lua:", ": no")
}

func TestATracebackHoldsOnlyTheSpecsLines(t *testing.T) {
	r := runSource(t, spec.Options{}, "local function check()\nassert.equal(1, 2)\nend\nit('x', function()\ncheck()\nend)")
	equal(t, "stack traceback:\n\tx_spec.lua:2: in function 'check'\n\tx_spec.lua:5: in function <x_spec.lua:4>",
		r.results[0].Traceback)
}

func TestLargeValuesGiveShortMessagesThatStillShowTheDifference(t *testing.T) {
	r := runSource(t, spec.Options{}, `
		local a, b = {}, {}
		for i = 1, 5000 do a[i], b[i] = i, i < 4000 and i or 0 end
		it("lists", function() assert.same(a, b) end)
		it("strings", function() assert.equal(("x"):rep(9000) .. "a", ("x"):rep(9000) .. "b") end)`)
	contains(t, r.results[0].Message, "... 4960 more", "at [4000]: expected 4000, got 0", "and in more places")
	contains(t, r.results[1].Message, `from byte 9001: expected "a", got "b"`)
	for _, result := range r.results {
		if len(result.Message) > 2500 {
			t.Errorf("%s: the message has %d bytes", result.Name, len(result.Message))
		}
	}
}
