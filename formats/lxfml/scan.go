package lxfml

import (
	"bytes"
	"fmt"
	"html"
	"io"
)

// scanner walks the tags of one XML document and checks that they are well formed. It allows what
// real files hold and no reader can mistake: a bare & in text, and NULs after the root element.
type scanner struct {
	src      []byte
	at       int
	tagStart int
	nextLess int      // the first '<' after the last start tag's own, or the end
	escapes  bool     // the document has an & somewhere
	open     [][]byte // the names of the elements that enclose at
	rootSeen bool
	closing  bool // the last tag was <name/>, and its end is yet to be reported

	name       []byte
	attributes []attribute
}

type attribute struct{ name, value run } // of src

func newScanner(src []byte) scanner {
	return scanner{src: src, escapes: bytes.IndexByte(src, '&') >= 0}
}

// next moves to the next start or end of an element. After the document it returns io.EOF.
func (s *scanner) next() (isStart bool, err error) {
	if s.closing {
		s.closing = false
		s.open = s.open[:len(s.open)-1]
		return false, nil
	}
	for {
		if err := s.skipText(); err != nil {
			return false, err
		}
		s.tagStart = s.at
		if s.at+1 == len(s.src) {
			return false, s.cutOff("a tag")
		}
		switch s.src[s.at+1] {
		case '/':
			return false, s.endTag()
		case '?':
			err = s.skipSection("<?", "?>", "a processing instruction")
		case '!':
			err = s.skipDeclaration()
		default:
			return true, s.startTag()
		}
		if err != nil {
			return false, err
		}
	}
}

// attribute is the value of the last start tag's attribute, or nil.
func (s *scanner) attribute(name string) []byte {
	for _, a := range s.attributes {
		if string(within(s.src, a.name)) == name {
			value := within(s.src, a.value)
			if s.escapes && bytes.IndexByte(value, '&') >= 0 {
				return []byte(html.UnescapeString(string(value)))
			}
			return value
		}
	}
	return nil
}

// skipText stops at a '<'.
func (s *scanner) skipText() error {
	if len(s.open) > 0 {
		if s.nextLess < s.at {
			s.findLess()
		}
		if s.at = s.nextLess; s.at == len(s.src) {
			s.tagStart = s.at
			return s.cutOff(fmt.Sprintf("<%.40s>", s.open[len(s.open)-1]))
		}
		return nil
	}
	for s.at < len(s.src) && (isSpace(s.src[s.at]) || s.rootSeen && s.src[s.at] == 0) {
		s.at++
	}
	s.tagStart = s.at
	switch {
	case s.at < len(s.src) && s.src[s.at] == '<':
		return nil
	case s.at < len(s.src):
		return s.damaged("text stands outside <LXFML>")
	case !s.rootSeen:
		return damaged("the document is empty")
	}
	return io.EOF
}

func (s *scanner) findLess() {
	s.nextLess = len(s.src)
	if gap := bytes.IndexByte(s.src[s.at:], '<'); gap >= 0 {
		s.nextLess = s.at + gap
	}
}

func (s *scanner) skipSection(start, end, what string) error {
	s.at += len(start)
	length := bytes.Index(s.src[s.at:], []byte(end))
	if length < 0 {
		return s.cutOff(what)
	}
	s.at += length + len(end)
	return nil
}

func (s *scanner) skipDeclaration() error {
	rest := s.src[s.at:]
	switch {
	case bytes.HasPrefix(rest, []byte("<!--")):
		return s.skipSection("<!--", "-->", "a comment")
	case bytes.HasPrefix(rest, []byte("<![CDATA[")) && len(s.open) > 0:
		return s.skipSection("<![CDATA[", "]]>", "a CDATA section")
	case bytes.HasPrefix(rest, []byte("<!DOCTYPE")) && !s.rootSeen:
		if end := bytes.IndexAny(rest, "[>"); end >= 0 && rest[end] == '[' {
			return s.damaged("a DOCTYPE with definitions is not read; remove it")
		}
		return s.skipSection("<!DOCTYPE", ">", "the DOCTYPE")
	}
	return s.damaged("%.12q is not valid here", rest)
}

func (s *scanner) startTag() error {
	s.at++
	if s.name = s.readName(); len(s.name) == 0 {
		return s.unexpected("an element's name")
	}
	switch {
	case len(s.open) == 0 && s.rootSeen:
		return s.damaged("<%.40s> follows the end of the document", s.name)
	case len(s.open) == MaxDepth:
		return s.tooLarge("elements nest more than %d deep", MaxDepth)
	}
	s.rootSeen = true
	s.open = append(s.open, s.name)
	s.attributes = s.attributes[:0]
	s.findLess()
	for {
		for s.readPlainAttribute() {
		}
		spaced := s.skipSpace()
		if s.closing = s.take('/'); s.take('>') {
			return nil
		}
		if s.closing || !spaced {
			return s.unexpected("'>'")
		}
		if err := s.readAttribute(); err != nil {
			return err
		}
	}
}

// readPlainAttribute is the quick way through a space and name="value". It leaves any other
// spelling, and every mistake, to readAttribute.
func (s *scanner) readPlainAttribute() bool {
	tag, start := s.src[:s.nextLess], s.at+1
	if start >= len(tag) || tag[start-1] != ' ' || !isLetter(tag[start]) {
		return false
	}
	end := start + 1
	for end < len(tag) && inName[tag[end]] {
		end++
	}
	value := end + len(`="`)
	if value > len(tag) || string(tag[end:value]) != `="` {
		return false
	}
	length := bytes.IndexByte(tag[value:], '"')
	if length < 0 || len(s.attributes) == maxAttributes || s.has(tag[start:end]) {
		return false
	}
	s.attributes = append(s.attributes, attribute{runOf(start, end), runOf(value, value+length)})
	s.at = value + length + 1
	return true
}

func (s *scanner) has(name []byte) bool {
	for _, a := range s.attributes {
		if bytes.Equal(within(s.src, a.name), name) {
			return true
		}
	}
	return false
}

func (s *scanner) readAttribute() error {
	start := s.at
	name := s.readName()
	if len(name) == 0 {
		return s.unexpected("an attribute or '>'")
	}
	if s.skipSpace(); !s.take('=') {
		return s.unexpected("'='")
	}
	if s.skipSpace(); !s.take('"') && !s.take('\'') {
		return s.unexpected("a quotation mark")
	}
	length := bytes.IndexByte(s.src[s.at:], s.src[s.at-1])
	if length < 0 {
		return s.cutOff("a tag")
	}
	value := runOf(s.at, s.at+length)
	s.at += length + 1
	if s.at > s.nextLess {
		return s.damaged("the value of %.40s holds '<' or lacks its closing quotation mark", name)
	}
	if len(s.attributes) == maxAttributes {
		return s.tooLarge("<%.40s> has more than %d attributes", s.name, maxAttributes)
	}
	if s.has(name) {
		return s.damaged("<%.40s> has %.40s twice", s.name, name)
	}
	s.attributes = append(s.attributes, attribute{runOf(start, start+len(name)), value})
	return nil
}

func (s *scanner) endTag() error {
	s.at += len("</")
	name := s.readName()
	if s.skipSpace(); !s.take('>') {
		return s.unexpected("'>'")
	}
	last := len(s.open) - 1
	if last < 0 {
		return s.damaged("</%.40s> closes nothing", name)
	}
	if !bytes.Equal(name, s.open[last]) {
		return s.damaged("</%.40s> stands where <%.40s> should close", name, s.open[last])
	}
	s.open = s.open[:last]
	return nil
}

var inName = func() (table [256]bool) {
	for c := range table {
		table[c] = c >= 0x80 || isLetter(byte(c)) || isDigit(byte(c)) || c == '_' || c == ':' || c == '-' || c == '.'
	}
	return table
}()

func isSpace(c byte) bool  { return c == ' ' || c == '\n' || c == '\r' || c == '\t' }
func isDigit(c byte) bool  { return c-'0' <= 9 }
func isLetter(c byte) bool { return (c|0x20)-'a' < 26 }

func (s *scanner) readName() []byte {
	rest := s.src[s.at:]
	if len(rest) == 0 || isDigit(rest[0]) || rest[0] == '-' || rest[0] == '.' {
		return nil
	}
	length := 0
	for length < len(rest) && inName[rest[length]] {
		length++
	}
	s.at += length
	return rest[:length]
}

func (s *scanner) skipSpace() (skipped bool) {
	start := s.at
	for s.at < len(s.src) && isSpace(s.src[s.at]) {
		s.at++
	}
	return s.at > start
}

func (s *scanner) take(c byte) bool {
	if s.at < len(s.src) && s.src[s.at] == c {
		s.at++
		return true
	}
	return false
}

func (s *scanner) unexpected(wanted string) error {
	if s.at == len(s.src) {
		return s.cutOff("a tag")
	}
	return s.damaged("%q stands where %s should", s.src[s.at:s.at+1], wanted)
}

func (s *scanner) cutOff(inside string) error {
	return s.damaged("the document is cut off inside %s", inside)
}

func (s *scanner) damaged(format string, args ...any) error {
	return damaged("line %d: %s", s.line(s.tagStart), fmt.Sprintf(format, args...))
}

func (s *scanner) tooLarge(format string, args ...any) error {
	return tooLarge("line %d: %s", s.line(s.tagStart), fmt.Sprintf(format, args...))
}

// line counts LF, CRLF and CR alike.
func (s *scanner) line(offset int) int {
	count := func(end string) int { return bytes.Count(s.src[:offset], []byte(end)) }
	return 1 + count("\n") + count("\r") - count("\r\n")
}
