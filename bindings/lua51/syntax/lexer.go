package syntax

import (
	"fmt"
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"
)

// A token's kind is one of these, or the keyword or symbol itself.
const (
	kindName   = "<name>"
	kindNumber = "<number>"
	kindString = "<string>"
	kindEnd    = "<eof>"
)

type token struct {
	kind  string
	text  string // as it was written
	value string // of a string
	line  int    // where it ends
}

var keywords = map[string]bool{
	"and": true, "break": true, "do": true, "else": true, "elseif": true, "end": true, "false": true,
	"for": true, "function": true, "if": true, "in": true, "local": true, "nil": true, "not": true,
	"or": true, "repeat": true, "return": true, "then": true, "true": true, "until": true, "while": true,
}

var (
	longSymbols = []string{"...", "..", "==", "~=", "<=", ">=", "::"}
	newlines    = strings.NewReplacer("\r\n", "\n", "\n\r", "\n", "\r", "\n")
	numberLike  = regexp.MustCompile(`^[0-9.]+([eE][+-]?)?\w*`)
	wellFormed  = regexp.MustCompile(`^((\d+\.?\d*|\.\d+)([eE][+-]?\d+)?|0[xX][[:xdigit:]]+([pP]\d+)?)$`)
)

// lexer is small enough to copy, which is how the parser looks ahead.
type lexer struct {
	rest string
	line int
}

func (l *lexer) fail(message, near string) {
	const longest = 60
	if len(near) > longest {
		near = strings.ToValidUTF8(near[:longest], "") + "..."
	}
	panic(&Error{Line: l.line, Message: message + " near '" + near + "'" + invisible(near)})
}

// invisible names a character that comes along when code is pasted, and that the message would not show.
func invisible(near string) string {
	switch r, _ := utf8.DecodeRuneInString(near); {
	case r == '\u00a0' || strings.HasPrefix(near, "\xa0"): // the second is Windows-1252
		return " (a no-break space, U+00A0; type a plain space in its place)"
	case r >= utf8.RuneSelf && unicode.IsSpace(r):
		return fmt.Sprintf(" (a special space, %U; type a plain space in its place)", r)
	case unicode.Is(unicode.Cf, r):
		return fmt.Sprintf(" (an invisible character, %U; delete it)", r)
	}
	return ""
}

func (l *lexer) take(n int) string {
	taken := l.rest[:n]
	l.rest, l.line = l.rest[n:], l.line+strings.Count(taken, "\n")
	return taken
}

func (l *lexer) takeWhile(fits func(byte) bool) string {
	n := 0
	for n < len(l.rest) && fits(l.rest[n]) {
		n++
	}
	return l.take(n)
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }
func isSpace(c byte) bool { return c == ' ' || '\t' <= c && c <= '\r' }
func isWord(c byte) bool  { return c == '_' || isDigit(c) || 'a' <= c|0x20 && c|0x20 <= 'z' }

func (l *lexer) skipSpace() {
	for l.takeWhile(isSpace); strings.HasPrefix(l.rest, "--"); l.takeWhile(isSpace) {
		l.take(2)
		if _, long := l.longBracket("comment"); !long {
			l.takeWhile(func(c byte) bool { return c != '\n' })
		}
	}
}

func (l *lexer) next() token {
	if l.skipSpace(); l.rest == "" {
		return token{kind: kindEnd, text: kindEnd, line: l.line}
	}
	from := l.rest
	kind, value := l.scan()
	return token{kind: kind, value: value, text: from[:len(from)-len(l.rest)], line: l.line}
}

func (l *lexer) scan() (kind, value string) {
	switch c := l.rest[0]; {
	case isDigit(c) || c == '.' && len(l.rest) > 1 && isDigit(l.rest[1]):
		if number := l.take(len(numberLike.FindString(l.rest))); !wellFormed.MatchString(number) {
			l.fail("malformed number", number)
		}
		return kindNumber, ""
	case isWord(c):
		if word := l.takeWhile(isWord); keywords[word] {
			return word, ""
		}
		return kindName, ""
	case c == '"' || c == '\'':
		return kindString, l.quoted()
	case c >= 0x80: // such as a curly quote: show all of it
		return l.takeWhile(func(c byte) bool { return c >= 0x80 }), ""
	}
	if text, long := l.longBracket("string"); long {
		return kindString, text
	}
	if strings.HasPrefix(l.rest, "[=") {
		l.fail("invalid long string delimiter", l.take(1)+l.takeWhile(func(c byte) bool { return c == '=' }))
	}
	for _, symbol := range longSymbols {
		if strings.HasPrefix(l.rest, symbol) {
			return l.take(len(symbol)), ""
		}
	}
	return l.take(1), ""
}

// longBracket reads [[text]] or [==[text]==], if one starts here.
func (l *lexer) longBracket(what string) (text string, found bool) {
	after, opens := strings.CutPrefix(l.rest, "[")
	level := len(after) - len(strings.TrimLeft(after, "="))
	if !opens || !strings.HasPrefix(after[level:], "[") {
		return "", false
	}
	text, rest, closed := strings.Cut(after[level+1:], "]"+after[:level]+"]")
	if l.take(len(l.rest) - len(rest)); !closed {
		l.fail("unfinished long "+what, kindEnd)
	}
	return strings.TrimPrefix(text, "\n"), true
}

func (l *lexer) quoted() string {
	from := l.rest
	quote := l.take(1)[0]
	var text []byte
	for {
		text = append(text, l.takeWhile(func(c byte) bool { return c != quote && c != '\\' && c != '\n' })...)
		switch {
		case l.rest == "" || l.rest == `\`:
			l.fail("unfinished string", kindEnd)
		case l.rest[0] == '\n':
			l.fail("unfinished string", from[:len(from)-len(l.rest)])
		case l.take(1)[0] == quote:
			return string(text)
		}
		code := l.escape()
		if code > 255 {
			l.fail("escape sequence too large", string(quote)+string(text))
		}
		text = append(text, byte(code))
	}
}

// escape reads what follows a backslash.
func (l *lexer) escape() (code int) {
	if !isDigit(l.rest[0]) {
		c := l.take(1)[0]
		if i := strings.IndexByte("abfnrtv", c); i >= 0 {
			c = "\a\b\f\n\r\t\v"[i]
		}
		return int(c)
	}
	for digits := 0; digits < 3 && l.rest != "" && isDigit(l.rest[0]); digits++ {
		code = code*10 + int(l.take(1)[0]-'0')
	}
	return code
}
