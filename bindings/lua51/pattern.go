package lua51

import (
	"errors"
	"strings"
)

const (
	maxCaptures = 32
	maxRepeats  = 1000 // each is a level of recursion in the matcher
)

// byteSet holds the bytes that one pattern item accepts.
type byteSet [4]uint64

func (s *byteSet) has(c byte) bool { return s[c>>6]>>(c&63)&1 != 0 }

func (s *byteSet) addRange(first, last byte) {
	for c := int(first); c <= int(last); c++ {
		s[c>>6] |= 1 << (c & 63)
	}
}

func (s *byteSet) invert() {
	for i := range s {
		s[i] = ^s[i]
	}
}

// classRanges spells each class as pairs of first and last byte, in C's locale.
var classRanges = map[byte]string{
	'a': "azAZ", 'c': "\x00\x1f\x7f\x7f", 'd': "09", 'l': "az", 'p': "!/:@[`{~",
	's': "\t\r  ", 'u': "AZ", 'w': "azAZ09", 'x': "09afAF", 'z': "\x00\x00",
}

// addEscape adds what "%" followed by c stands for.
func (s *byteSet) addEscape(c byte) {
	ranges, isClass := classRanges[lowerByte(c)]
	if !isClass {
		s.addRange(c, c)
		return
	}
	var class byteSet
	for i := 0; i < len(ranges); i += 2 {
		class.addRange(ranges[i], ranges[i+1])
	}
	if c != lowerByte(c) {
		class.invert()
	}
	for i := range s {
		s[i] |= class[i]
	}
}

type itemKind uint8

const (
	itemOnce itemKind = iota
	itemOptional
	itemGreedy // "+" is itemOnce and then this
	itemLazy
	itemOpen
	itemClose
	itemPosition
	itemBalanced
	itemFrontier
	itemRepeatCapture
	itemEnd
)

type patternItem struct {
	kind        itemKind
	capture     uint8
	open, close byte // for %b
	set         byteSet
}

// pattern is a parsed Lua pattern, without its "^".
type pattern struct {
	items     []patternItem
	positions []bool // for each capture, whether it is "()"
}

type patternParser struct {
	pattern
	rest    string
	open    []uint8 // captures that are not closed yet
	repeats int
}

func parsePattern(text string) (*pattern, error) {
	p := &patternParser{rest: text}
	for p.rest != "" {
		if err := p.item(); err != nil {
			return nil, err
		}
		if len(p.positions) > maxCaptures {
			return nil, errors.New("too many captures")
		}
		if p.repeats > maxRepeats {
			return nil, errors.New("pattern too complex")
		}
	}
	if len(p.open) > 0 {
		return nil, errors.New("unfinished capture")
	}
	return &p.pattern, nil
}

func (p *patternParser) skip(prefix string) (found bool) {
	p.rest, found = strings.CutPrefix(p.rest, prefix)
	return found
}

func (p *patternParser) take() byte {
	c := p.rest[0]
	p.rest = p.rest[1:]
	return c
}

func (p *patternParser) item() (err error) {
	it := patternItem{capture: uint8(len(p.positions))}
	switch {
	case p.skip("()"):
		it.kind, p.positions = itemPosition, append(p.positions, true)
	case p.skip("("):
		it.kind, p.positions, p.open = itemOpen, append(p.positions, false), append(p.open, it.capture)
	case p.skip(")"):
		last := len(p.open) - 1
		if last < 0 {
			return errors.New("invalid pattern capture")
		}
		it.kind, it.capture, p.open = itemClose, p.open[last], p.open[:last]
	case p.rest == "$":
		it.kind, p.rest = itemEnd, ""
	case p.skip("%b"):
		if len(p.rest) < 2 {
			return errors.New("unbalanced pattern")
		}
		it.kind, it.open, it.close = itemBalanced, p.take(), p.take()
	case p.skip("%f"):
		if !p.skip("[") {
			return errors.New("missing '[' after '%f' in pattern")
		}
		it.kind, err = itemFrontier, p.brackets(&it.set)
	case len(p.rest) > 1 && p.rest[0] == '%' && isDigit(p.rest[1]):
		it.kind, it.capture, p.rest = itemRepeatCapture, p.rest[1]-'1', p.rest[2:]
		if int(it.capture) >= len(p.positions) || strings.IndexByte(string(p.open), it.capture) >= 0 {
			return errors.New("invalid capture index")
		}
	default:
		err = p.single(&it.set)
		p.quantify(&it)
	}
	p.items = append(p.items, it)
	return err
}

func (p *patternParser) single(set *byteSet) error {
	switch c := p.take(); {
	case c == '.':
		set.invert()
	case c == '[':
		return p.brackets(set)
	case c != '%':
		set.addRange(c, c)
	case p.rest == "":
		return errors.New("malformed pattern (ends with '%')")
	default:
		set.addEscape(p.take())
	}
	return nil
}

func (p *patternParser) quantify(it *patternItem) {
	switch {
	case p.skip("?"):
		it.kind = itemOptional
	case p.skip("-"):
		it.kind = itemLazy
	case p.skip("*"):
		it.kind = itemGreedy
	case p.skip("+"):
		p.items = append(p.items, *it)
		it.kind = itemGreedy
	default:
		return
	}
	p.repeats++
}

// brackets reads a set after its "[". The first byte is a member even if it is "]".
func (p *patternParser) brackets(set *byteSet) error {
	inverted := p.skip("^")
	end := 0
	for ; end < len(p.rest) && (end == 0 || p.rest[end] != ']'); end++ {
		end += bit(p.rest[end] == '%')
	}
	if end >= len(p.rest) {
		return errors.New("malformed pattern (missing ']')")
	}
	for i := 0; i < end; i++ {
		switch c := p.rest[i]; {
		case c == '%':
			i++
			set.addEscape(p.rest[i])
		case i+2 < end && p.rest[i+1] == '-':
			i += 2
			set.addRange(c, p.rest[i])
		default:
			set.addRange(c, c)
		}
	}
	if p.rest = p.rest[end+1:]; inverted {
		set.invert()
	}
	return nil
}
