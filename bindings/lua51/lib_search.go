package lua51

import (
	"strings"

	lua "github.com/yuin/gopher-lua"
)

// searchStart is the offset that a search's third argument means.
func searchStart(L *lua.LState, subject string) int {
	return min(max(position(optInt(L, 3, 1), subject)-1, 0), len(subject))
}

func find(L *lua.LState) int {
	subject, text := checkString(L, 1), checkString(L, 2)
	from := searchStart(L, subject)
	if lua.LVAsBool(L.Get(4)) || !strings.ContainsAny(text, "^$*+?.([%-") {
		offset := strings.Index(subject[from:], text)
		if offset < 0 {
			Of(L).Charge((len(subject) - from + len(text)) / 16)
			return give(L, lua.LNil)
		}
		Of(L).Charge((offset + len(text)) / 16)
		return giveInt(L, from+offset+1) + giveInt(L, from+offset+len(text))
	}
	text, anchored := strings.CutPrefix(text, "^")
	m := newMatcher(L, subject, text)
	if !m.search(from, anchored) {
		return give(L, lua.LNil)
	}
	give(L, integer(m.start+1), integer(m.end))
	if len(m.positions) == 0 {
		return 2
	}
	return 2 + m.giveCaptures(L)
}

func match(L *lua.LState) int {
	subject := checkString(L, 1)
	text, anchored := strings.CutPrefix(checkString(L, 2), "^")
	from := searchStart(L, subject)
	m := newMatcher(L, subject, text)
	if !m.search(from, anchored) {
		return give(L, lua.LNil)
	}
	return m.giveCaptures(L)
}

func gmatch(L *lua.LState) int {
	m, from := newMatcher(L, checkString(L, 1), checkString(L, 2)), 0
	m.vm.allocate(tableBytes + hashBytes)
	madeAtLoad := m.vm.frozenUpvalues == nil
	return give(L, L.NewFunction(func(L *lua.LState) int {
		if madeAtLoad && m.vm.frozenUpvalues != nil {
			m.vm.frozenError("the place of this gmatch iterator")
		}
		if !m.search(from, false) {
			return 0
		}
		from = max(m.end, m.start+1)
		return m.giveCaptures(L)
	}))
}

func gsub(L *lua.LState) int {
	subject := checkString(L, 1)
	text, anchored := strings.CutPrefix(checkString(L, 2), "^")
	with, limit := L.Get(3), optInt(L, 4, len(subject)+1)
	if !isText(with) && with.Type() != lua.LTTable && with.Type() != lua.LTFunction {
		badArgument(L, 3, "string/function/table expected")
	}
	m := newMatcher(L, subject, text)
	out := builder{vm: m.vm}
	count, copied := 0, 0
	for from := 0; count < limit && m.search(from, anchored); from = max(m.end, m.start+1) {
		out.add(subject[copied:m.start])
		m.replace(L, &out, with)
		count, copied = count+1, m.end
		if anchored {
			break
		}
	}
	if count == 0 {
		return giveString(L, subject) + giveInt(L, 0)
	}
	out.add(subject[copied:])
	return out.give(L) + giveInt(L, count)
}

func (m *matcher) replace(L *lua.LState, out *builder, with lua.LValue) {
	var value lua.LValue
	switch with.Type() {
	case lua.LTTable:
		value = L.GetTable(with, m.capture(0))
	case lua.LTFunction:
		L.Push(with)
		L.Call(m.giveCaptures(L), 1)
		value = L.Get(-1)
		L.Pop(1)
	default:
		template, _ := toText(with)
		m.expand(L, out, template)
		return
	}
	text, ok := toText(value)
	if lua.LVIsFalse(value) {
		text = m.subject[m.start:m.end]
	} else if !ok {
		fail(L, "invalid replacement value (a %s)", value.Type())
	}
	out.add(text)
}

func (m *matcher) expand(L *lua.LState, out *builder, template string) {
	for {
		plain, rest, escaped := strings.Cut(template, "%")
		out.add(plain)
		switch {
		case !escaped:
			return
		case rest == "":
			fail(L, "invalid use of '%%' in replacement string")
		case !isDigit(rest[0]):
			out.add(rest[:1])
		case rest[0] == '0':
			out.add(m.subject[m.start:m.end])
		case int(rest[0]-'0') > max(len(m.positions), 1):
			fail(L, "invalid capture index")
		default:
			text, _ := toText(m.capture(int(rest[0] - '1')))
			out.add(text)
		}
		template = rest[1:]
	}
}
