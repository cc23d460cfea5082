package lua51

import (
	"strings"

	lua "github.com/yuin/gopher-lua"
)

const (
	noMatch          = -1
	movesPerStep     = 4
	maxKeptPatterns  = 128
	maxKeptPattern   = 256 // bytes
	patternItemBytes = 96
)

// matcher runs a pattern over one subject, and charges the budget as it goes.
type matcher struct {
	*pattern
	vm         *VM
	subject    string
	start, end int // of the last match
	captures   [maxCaptures]struct{ start, end int }
	moves      int // not charged yet
}

func newMatcher(L *lua.LState, subject, text string) matcher {
	vm := Of(L)
	p := vm.patterns[text]
	if p == nil {
		if len(text) > maxKeptPattern { // the cost of the others must not depend on what ran before
			vm.allocate(len(text) * patternItemBytes)
		}
		var err error
		if p, err = parsePattern(text); err != nil {
			fail(L, "%v", err)
		}
		if vm.patterns == nil || len(vm.patterns) == maxKeptPatterns {
			vm.patterns = map[string]*pattern{}
		}
		if len(text) <= maxKeptPattern {
			vm.patterns[strings.Clone(text)] = p
		}
	}
	return matcher{pattern: p, vm: vm, subject: subject}
}

func (m *matcher) count(moves int) {
	if m.moves += moves; m.moves >= 16*movesPerStep {
		m.vm.Charge(m.moves / movesPerStep)
		m.moves = 0
	}
}

// search finds the first match at or after from.
func (m *matcher) search(from int, anchored bool) bool {
	for m.start = from; m.start <= len(m.subject); m.start++ {
		if m.end = m.match(m.items, m.start); m.end != noMatch {
			return true
		}
		if anchored {
			break
		}
	}
	return false
}

func (m *matcher) accepts(it *patternItem, at int) bool {
	return at < len(m.subject) && it.set.has(m.subject[at])
}

// match returns where items end if they match from at on, or noMatch.
func (m *matcher) match(items []patternItem, at int) int {
	for i := 0; i < len(items) && at != noMatch; i++ {
		m.count(1)
		switch it := &items[i]; it.kind {
		case itemOnce:
			if !m.accepts(it, at) {
				return noMatch
			}
			at++
		case itemOptional, itemGreedy:
			return m.longest(it, items[i+1:], at)
		case itemLazy:
			return m.shortest(it, items[i+1:], at)
		case itemOpen, itemPosition:
			m.captures[it.capture].start = at
		case itemClose:
			m.captures[it.capture].end = at
		case itemBalanced:
			at = m.balanced(it, at)
		case itemRepeatCapture:
			at = m.again(int(it.capture), at)
		case itemFrontier:
			if it.set.has(m.byteAt(at-1)) || !it.set.has(m.byteAt(at)) {
				return noMatch
			}
		case itemEnd:
			if at != len(m.subject) {
				return noMatch
			}
		}
	}
	return at
}

func (m *matcher) byteAt(at int) byte {
	if at < 0 || at == len(m.subject) {
		return 0
	}
	return m.subject[at]
}

func (m *matcher) longest(it *patternItem, rest []patternItem, from int) int {
	at := from
	for m.accepts(it, at) && (at == from || it.kind == itemGreedy) {
		at++
	}
	m.count(at - from)
	for ; at >= from; at-- {
		if end := m.match(rest, at); end != noMatch {
			return end
		}
	}
	return noMatch
}

func (m *matcher) shortest(it *patternItem, rest []patternItem, at int) int {
	for ; ; at++ {
		if end := m.match(rest, at); end != noMatch || !m.accepts(it, at) {
			return end
		}
	}
}

func (m *matcher) balanced(it *patternItem, at int) int {
	if at == len(m.subject) || m.subject[at] != it.open {
		return noMatch
	}
	for depth := 1; depth > 0; {
		if at++; at == len(m.subject) {
			return noMatch
		}
		m.count(1)
		switch m.subject[at] {
		case it.close:
			depth--
		case it.open:
			depth++
		}
	}
	return at + 1
}

func (m *matcher) again(capture, at int) int {
	if m.positions[capture] {
		return noMatch
	}
	text := m.subject[m.captures[capture].start:m.captures[capture].end]
	m.count(len(text) / 16)
	if !strings.HasPrefix(m.subject[at:], text) {
		return noMatch
	}
	return at + len(text)
}

// capture is capture i, counted from 0. A pattern without any captures its whole match.
func (m *matcher) capture(i int) lua.LValue {
	switch {
	case len(m.positions) == 0:
		return lua.LString(m.subject[m.start:m.end])
	case m.positions[i]:
		return integer(m.captures[i].start + 1)
	}
	return lua.LString(m.subject[m.captures[i].start:m.captures[i].end])
}

// giveCaptures pushes the captures, or the whole match if there are none.
func (m *matcher) giveCaptures(L *lua.LState) int {
	count := max(len(m.positions), 1)
	m.vm.Charge(2 * count)
	for i := range count {
		L.Push(m.capture(i))
	}
	return count
}
