package lua51

import (
	"errors"
	"math"
	"strconv"
	"strings"

	lua "github.com/yuin/gopher-lua"
)

const spaces = " \t\n\v\f\r"

// ToString is Lua's tostring. It may run a __tostring, so call it from a host function.
func ToString(L *lua.LState, v lua.LValue) string {
	v = describeValue(L, v)
	text, ok := toText(v)
	if !ok {
		fail(L, "'__tostring' must return a string")
	}
	return text
}

func describeValue(L *lua.LState, v lua.LValue) lua.LValue {
	if v.Type() == lua.LTString {
		return v
	}
	if handler := metamethod(L, v, "__tostring"); handler != lua.LNil {
		return apply(L, handler, v)
	}
	if text, ok := toText(v); ok {
		return lua.LString(text)
	}
	return lua.LString(v.String())
}

func isText(v lua.LValue) bool {
	switch v.(type) {
	case lua.LString, lua.LNumber, ID:
		return true
	}
	return false
}

// toText converts the values that Lua takes where it wants a string.
func toText(v lua.LValue) (string, bool) {
	switch v := v.(type) {
	case lua.LString:
		return string(v), true
	case lua.LNumber:
		return formatNumber(float64(v)), true
	case ID:
		return v.String(), true
	}
	return "", false
}

// formatNumber is C's %.14g.
func formatNumber(n float64) string {
	switch {
	case math.IsNaN(n):
		return "nan"
	case math.IsInf(n, 1):
		return "inf"
	case math.IsInf(n, -1):
		return "-inf"
	case n != 0 && math.Abs(n) < 1e14 && n == math.Trunc(n):
		return strconv.FormatInt(int64(n), 10)
	}
	return formatShortest(n, 14, false)
}

// formatShortest is C's %g for a finite number, or %#g with keepZeros.
func formatShortest(n float64, digits int, keepZeros bool) string {
	mantissa, exponent, _ := strings.Cut(strconv.FormatFloat(n, 'e', digits-1, 64), "e")
	if power, _ := strconv.Atoi(exponent); power >= -4 && power < digits {
		mantissa, exponent = strconv.FormatFloat(n, 'f', digits-1-power, 64), ""
	} else {
		exponent = "e" + exponent
	}
	if !keepZeros && strings.Contains(mantissa, ".") {
		mantissa = strings.TrimSuffix(strings.TrimRight(mantissa, "0"), ".")
	}
	return mantissa + exponent
}

// toNumber converts the values that Lua takes where it wants a number.
func toNumber(v lua.LValue) (float64, bool) {
	switch v := v.(type) {
	case lua.LNumber:
		return float64(v), true
	case lua.LString:
		return parseNumber(string(v))
	}
	return 0, false
}

// parseNumber reads a decimal or hexadecimal number. Unlike C's strtod it does not take the words
// "nan" and "inf", which would let a player's text past every range check.
func parseNumber(text string) (float64, bool) {
	text = strings.Trim(text, spaces)
	digits := strings.TrimLeft(text, "+-")
	if digits == "" || digits[0] != '.' && !isDigit(digits[0]) || strings.Contains(text, "_") {
		return 0, false
	}
	if len(digits) > 2 && digits[1]|0x20 == 'x' && !strings.ContainsAny(digits, "pP") {
		text += "p0"
	}
	n, err := strconv.ParseFloat(text, 64)
	return n, err == nil || errors.Is(err, strconv.ErrRange)
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }
