package lua51

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
)

var (
	seed     = flag.Uint64("seed", 1, "seed of the generated programs")
	programs = flag.Int("programs", 300, "how many of each kind to generate")
)

// author writes random programs from templates, in which $ and a letter stand for a random part:
// N a number, A any value, L a list of values, B a block, n and a a variable for a number or any value.
// The same few names are declared at every depth, so that they shadow and capture each other.
type author struct{ *rand.Rand }

const generatedPrologue = `local log, kept, t = {}, {}, {1, 2, 3, n = 4}
gn, ga = 1, nil
local x, y, z, p, q = 2, 3, 5, false, "s"
local function note(...) log[#log + 1] = all(...) return ... end
local function two(a, b) return b, a end
local o = {} function o:m(...) return self == o, ... end
local function main(...)
`

const generatedEpilogue = `
end
note(pcall(main, 7, nil, "v"))
for i = 1, math.min(#kept, 20) do note(pcall(kept[i], i)) end
return table.concat(log, ";"), x, y, z, p, q, gn, ga, t.n, t.a`

// The first list of each kind is for the deepest level.
var templates = map[byte][2][]string{
	'n': {{"x", "y", "z", "x", "y", "gn", "t.n", "t[1]", "t[2]"}},
	'a': {{"p", "q", "p", "ga", "t.a"}},
	'c': {{"<", "<=", ">", ">=", "==", "~="}},
	'N': {{"$n", "$n", "1", "2", "0.5", "-3", "10", "#q0"}, {
		"$N + $N", "($N - $N)", "$N * 2", "($N) % 7", "- $N", "($N / 4)", "(note($N))", "(two($A, $N))",
		"($A and $N or $N)", "select('#', $L)", "#{$N, $N}", "('1' + $N)", "math.floor($N)",
	}},
	'A': {{"$a", "$a", "$n", "nil", "true", "false", "'k'", "(...)"}, {
		"$N", "$A and $A", "$A or $A", "($A or $A)", "($A and $A)", "not $a", "not ($A)", "$N $c $N", "($A) == ($A)",
		"(note($L))", "type($A) .. type($A)", "({$L})[2]", "({k = $A, $L}).k", "(select(2, o:m($L)))", "(function(...) return $L end)($L)",
	}},
	'L': {{"$A", "..."}, {"$A", "$A, $L", "two($A, $A)", "note($L)", "$A, ...", "o:m($L)", "unpack({$N, $N})"}},
	'S': {{"$n = $N", "$a = $A", "note($L)", "$n, $n = $n, $n"}, {
		"$n = $N", "$a = $A", "$n, $a, $n = $N, $A, $N", "$a, $a = $L", "$n, $a, $a = $N, $L", "$n, $n = two($N, $N)",
		"local x, p = $N, $L", "local q, p = $L", "local y = $N", "local p", "note(x, y, z, p, q)",
		"if $A then $B end", "if $A then $B elseif $A then $B else $B end", "do $B end",
		"for x = 1, 3 do $B if $A then $B break end end", "for y, p in ipairs {'a', 'b'} do $B end",
		"do local i = 0 while i < 2 and not ($A) do i = i + 1 $B end end",
		"do local i = 0 repeat local z = $N i = i + 1 $B until i > 2 or z > $N end",
		"kept[#kept + 1] = function(...) $B return x, y, z, p end",
		"local function f(x, p, ...) $B return $L end note(f($N, $L))",
		"note(pcall(function(...) $B error($N .. '', 0) end, $L) == false)",
		"note(xpcall(function(...) $B if $A then error 'e' end return $L end, function(e) y = y + 1 return e end))",
		"if $A then return $L end",
	}},
	'B': {{"$S;"}, {"$S;\n", "$S;\n$S;\n", "$S; $S;\n$S;\n"}},
}

func (a author) pick(choices ...string) string { return choices[a.IntN(len(choices))] }

func (a author) expand(template string, depth int) string {
	before, after, found := strings.Cut(template, "$")
	if !found {
		return template
	}
	choices := templates[after[0]]
	chosen := choices[0]
	if choices[1] != nil && a.IntN(4) < depth {
		chosen = choices[1]
	}
	return before + a.expand(a.pick(chosen...), depth-1) + a.expand(after[1:], depth)
}

func generate(t *testing.T, write func(author) string) []string {
	t.Logf("-seed %d", *seed)
	a := author{rand.New(rand.NewPCG(*seed, 0))}
	written := make([]string, *programs)
	for i := range written {
		written[i] = write(a)
	}
	return written
}

func TestGeneratedProgramsAgreeWithTheReference(t *testing.T) {
	outcomes := compareWithReference(t, generate(t, func(a author) string {
		return "local q0 = 'four'\n" + generatedPrologue + a.expand("$B $B $B", 7) + generatedEpilogue
	}))
	for _, got := range outcomes {
		if !strings.HasPrefix(got, "true") {
			t.Fatalf("a generated program tests nothing: %s", got)
		}
	}
}

func (a author) pattern(depth int) string {
	var text string
	for range 1 + a.IntN(3) {
		switch kind := a.IntN(10); {
		case kind == 0 && depth > 0:
			text += "(" + a.pattern(depth-1) + ")"
		case kind == 1:
			text += a.pick("()", "%b()", "%f[%w]", "%f[^a]", "%bab", "(.)%1")
		default:
			text += a.pick("a", "b", ".", "%a", "%d", "%s", "%W", "[ab]", "[^a]", "[a-c1]", "[%d(]", "%(", "%.") + a.pick("", "", "*", "+", "-", "?")
		}
	}
	return text
}

func TestGeneratedPatternsAgreeWithTheReference(t *testing.T) {
	compareWithReference(t, generate(t, func(a author) string {
		program := "local r = {}\n"
		for range 5 {
			subject := ""
			for range a.IntN(12) {
				subject += a.pick("a", "a", "b", "c", "1", " ", "(", ")", ".")
			}
			pattern := a.pattern(2)
			if strings.Contains(pattern, "%1") { // it must not name a capture that is still open
				pattern = "(.?)" + pattern
			}
			program += fmt.Sprintf(`do local s, p, i = %q, %q, %d
				r[#r + 1] = all(s:find(p, i)) .. all(s:match(p)) .. all(s:gsub(p, "<%%1>"))
				for x, y in s:gmatch(p) do r[#r + 1] = all(x, y) end end
				`, subject, a.pick("", "", "^")+pattern+a.pick("", "", "$"), a.IntN(12)-4)
		}
		return program + "return r"
	}))
}

func TestGeneratedFormatsAgreeWithTheReference(t *testing.T) {
	compareWithReference(t, generate(t, func(a author) string {
		program := "return ''"
		for range 10 {
			verb := a.pick("d", "i", "x", "X", "o", "u", "e", "E", "f", "g", "G", "s")
			number := fmt.Sprintf("%de%d", 1+a.IntN(100000)>>a.IntN(18), a.IntN(22)-9)
			if !strings.ContainsAny(verb, "xXou") {
				number = a.pick("", "-") + number
			}
			layout := "%" + a.pick("", "", "-", "+", " ", "0", "#", "+0", "-#") + a.pick("", "", "3", "12") + a.pick("", "", ".", ".2", ".10") + verb
			program += fmt.Sprintf(", (%q):format(%s), tostring(%[2]s / 3 + 1)", layout, number)
		}
		return program
	}))
}
