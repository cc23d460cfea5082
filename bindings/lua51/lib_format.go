package lua51

import (
	"math"
	"strconv"
	"strings"

	lua "github.com/yuin/gopher-lua"
)

const conversionSteps = 8

// conversion is one "%..." of a format, with C's meaning.
type conversion struct {
	flags     string
	width     int
	precision int // -1 if there is none
	verb      byte
}

// format is string.format.
func format(L *lua.LState) int {
	template, argument := checkString(L, 1), 1
	out := builder{vm: Of(L)}
	for {
		plain, rest, more := strings.Cut(template, "%")
		out.add(plain)
		if !more {
			return out.give(L)
		}
		if strings.HasPrefix(rest, "%") {
			out.add("%")
			template = rest[1:]
			continue
		}
		if argument++; argument > L.GetTop() {
			badArgument(L, argument, "no value")
		}
		var c conversion
		template = c.read(L, rest)
		out.vm.Charge(conversionSteps)
		out.add(c.apply(L, argument))
	}
}

func (c *conversion) read(L *lua.LState, text string) (rest string) {
	rest = strings.TrimLeft(text, "-+ #0")
	if c.flags = text[:len(text)-len(rest)]; len(c.flags) > 5 {
		fail(L, "invalid format (repeated flags)")
	}
	number := func() (n int) {
		for digits := 0; rest != "" && isDigit(rest[0]); digits++ {
			if digits == 2 {
				fail(L, "invalid format (width or precision too long)")
			}
			n, rest = n*10+int(rest[0]-'0'), rest[1:]
		}
		return n
	}
	c.width, c.precision = number(), -1
	if strings.HasPrefix(rest, ".") {
		rest = rest[1:]
		c.precision = number()
	}
	if rest == "" {
		fail(L, "invalid option '%%' to 'format'")
	}
	c.verb = rest[0]
	return rest[1:]
}

func (c *conversion) has(flag string) bool { return strings.Contains(c.flags, flag) }

var quoter = strings.NewReplacer(`"`, `\"`, `\`, `\\`, "\n", "\\\n", "\r", `\r`, "\x00", `\000`)

func (c *conversion) apply(L *lua.LState, argument int) string {
	switch c.verb {
	case 'd', 'i', 'u', 'o', 'x', 'X':
		return c.whole(wholeArgument(L, argument))
	case 'e', 'E', 'f', 'g', 'G':
		return c.fraction(checkNumber(L, argument))
	case 'c':
		return c.pad("", string([]byte{byte(checkInt(L, argument))}), false)
	case 'q':
		return `"` + quoter.Replace(checkString(L, argument)) + `"`
	case 's':
		text := ToString(L, L.Get(argument))
		if c.precision >= 0 {
			text = text[:min(len(text), c.precision)]
		}
		return c.pad("", text, false)
	}
	fail(L, "invalid option '%%%c' to 'format'", c.verb)
	return ""
}

func wholeArgument(L *lua.LState, argument int) int64 {
	if id, ok := L.Get(argument).(ID); ok {
		return int64(id)
	}
	n := checkNumber(L, argument)
	if math.IsNaN(n) || n < math.MinInt64 || n >= math.MaxInt64 {
		badArgument(L, argument, "number has no integer representation")
	}
	return int64(n)
}

func (c *conversion) sign(negative bool) string {
	switch {
	case negative:
		return "-"
	case c.has("+"):
		return "+"
	case c.has(" "):
		return " "
	}
	return ""
}

func (c *conversion) whole(n int64) string {
	prefix, base, magnitude := "", 10, uint64(n)
	switch c.verb {
	case 'd', 'i':
		if prefix = c.sign(n < 0); n < 0 {
			magnitude = -magnitude
		}
	case 'o':
		base = 8
	case 'x', 'X':
		if base = 16; c.has("#") && n != 0 {
			prefix = "0x"
		}
	}
	digits := strconv.FormatUint(magnitude, base)
	if n == 0 && c.precision == 0 {
		digits = ""
	}
	digits = strings.Repeat("0", max(c.precision-len(digits), 0)) + digits
	if c.verb == 'o' && c.has("#") && !strings.HasPrefix(digits, "0") {
		digits = "0" + digits
	}
	return c.pad(prefix, digits, c.precision < 0)
}

func (c *conversion) fraction(n float64) string {
	sign, magnitude, precision := c.sign(math.Signbit(n) && !math.IsNaN(n)), math.Abs(n), c.precision
	if math.IsInf(n, 0) || math.IsNaN(n) {
		return c.pad(sign, formatNumber(magnitude), false)
	}
	if precision < 0 {
		precision = 6
	}
	var digits string
	if verb := lowerByte(c.verb); verb == 'g' {
		digits = formatShortest(magnitude, max(precision, 1), c.has("#"))
	} else {
		digits = strconv.FormatFloat(magnitude, verb, precision, 64)
	}
	if c.has("#") && !strings.Contains(digits, ".") {
		mantissa, _, _ := strings.Cut(digits, "e")
		digits = mantissa + "." + digits[len(mantissa):]
	}
	return c.pad(sign, digits, true)
}

// pad fills the width. Zeros, where they are allowed, go between the prefix and the body.
func (c *conversion) pad(prefix, body string, zeros bool) string {
	if c.verb != lowerByte(c.verb) {
		prefix, body = strings.ToUpper(prefix), strings.ToUpper(body)
	}
	missing := max(c.width-len(prefix)-len(body), 0)
	switch {
	case c.has("-"):
		return prefix + body + strings.Repeat(" ", missing)
	case zeros && c.has("0"):
		return prefix + strings.Repeat("0", missing) + body
	}
	return strings.Repeat(" ", missing) + prefix + body
}
