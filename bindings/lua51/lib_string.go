package lua51

import (
	"maps"
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"
)

func (vm *VM) openString() {
	library := vm.library("string", functions{
		"byte": stringByte, "char": stringChar, "len": stringLen, "rep": stringRep, "sub": stringSub,
		"lower": rewrite(mapBytes(lowerByte)), "upper": rewrite(mapBytes(upperByte)), "reverse": rewrite(slices.Reverse),
		"find": find, "match": match, "gmatch": gmatch, "gfind": gmatch, "gsub": gsub, "format": format,
	})
	meta := vm.L.CreateTable(0, 1+len(stringArithmetic))
	meta.RawSetString("__index", library)
	for _, event := range slices.Sorted(maps.Keys(stringArithmetic)) {
		meta.RawSetString(event, stringArithmetic[event])
	}
	vm.L.SetMetatable(lua.LString(""), meta)
}

// builder makes a string within the limits.
type builder struct {
	vm   *VM
	text strings.Builder
}

func (b *builder) add(part string) {
	b.vm.checkStringSize(b.text.Len() + len(part))
	b.vm.allocate(len(part))
	b.vm.Charge(1)
	b.text.WriteString(part)
}

func (b *builder) give(L *lua.LState) int { return giveString(L, b.text.String()) }

// position turns an index that counts from the end into one that counts from 1.
func position(index int, s string) int {
	if index < 0 {
		return max(index+len(s)+1, 0)
	}
	return index
}

func substring(s string, first, last int) string {
	first, last = max(position(first, s), 1), min(position(last, s), len(s))
	if first > last {
		return ""
	}
	return s[first-1 : last]
}

func stringSub(L *lua.LState) int {
	return giveString(L, substring(checkString(L, 1), checkInt(L, 2), optInt(L, 3, -1)))
}

func stringLen(L *lua.LState) int { return giveInt(L, len(checkString(L, 1))) }

func stringByte(L *lua.LState) int {
	s, first := checkString(L, 1), optInt(L, 2, 1)
	s = substring(s, first, optInt(L, 3, first))
	if len(s) > maxValues {
		fail(L, "stack overflow (string slice too long)")
	}
	Of(L).Charge(len(s))
	for i := range len(s) {
		giveInt(L, int(s[i]))
	}
	return len(s)
}

func stringChar(L *lua.LState) int {
	Of(L).allocateString(L.GetTop())
	Of(L).Charge(L.GetTop())
	text := make([]byte, L.GetTop())
	for i := range text {
		code := checkInt(L, i+1)
		if code < 0 || code > 255 {
			badArgument(L, i+1, "invalid value")
		}
		text[i] = byte(code)
	}
	return giveString(L, string(text))
}

func stringRep(L *lua.LState) int {
	vm, s, times := Of(L), checkString(L, 1), checkInt(L, 2)
	if s == "" || times <= 0 {
		return giveString(L, "")
	}
	times = min(times, vm.limits.stringBytes/len(s)+1) // too many still, and no overflow
	vm.allocateString(len(s) * times)
	return giveString(L, strings.Repeat(s, times))
}

// rewrite makes a function that returns a changed copy of its string.
func rewrite(change func([]byte)) lua.LGFunction {
	return func(L *lua.LState) int {
		s := checkString(L, 1)
		Of(L).allocateString(len(s))
		Of(L).Charge(len(s) / 8)
		text := []byte(s)
		change(text)
		return giveString(L, string(text))
	}
}

func mapBytes(change func(byte) byte) func([]byte) {
	return func(text []byte) {
		for i, c := range text {
			text[i] = change(c)
		}
	}
}

func lowerByte(c byte) byte {
	if 'A' <= c && c <= 'Z' {
		return c + 'a' - 'A'
	}
	return c
}

func upperByte(c byte) byte {
	if 'a' <= c && c <= 'z' {
		return c - 'a' + 'A'
	}
	return c
}
