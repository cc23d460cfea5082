package pgdriver

import (
	"strconv"
	"strings"
	"unicode/utf8"
)

// Numbered turns the ? placeholders outside quotes and -- comments into $1, $2 and so on.
func Numbered(text string) string {
	var result strings.Builder
	var until byte // what ends the quote or comment, within one
	count := 0
	for i := range len(text) {
		switch c := text[i]; {
		case until != 0:
			if c == until {
				until = 0
			}
		case c == '\'' || c == '"':
			until = c
		case strings.HasPrefix(text[i:], "--"):
			until = '\n'
		case c == '?':
			count++
			result.WriteString("$" + strconv.Itoa(count))
			continue
		}
		result.WriteByte(text[i])
	}
	return result.String()
}

// PostgreSQL's text takes neither NUL nor bytes that are not UTF-8. Each such byte is stored as one of
// 256 private-use characters. So are the bytes of those characters themselves, which keeps it reversible.
const firstStandIn = 0x10FE00

func isStandIn(r rune) bool { return r&^0xff == firstStandIn }

func mayHaveStandIns(text string) bool { return strings.Contains(text, "\xf4\x8f") }

func escape(text string) string {
	if utf8.ValidString(text) && !strings.Contains(text, "\x00") && !mayHaveStandIns(text) {
		return text
	}
	var result strings.Builder
	for text != "" {
		r, size := utf8.DecodeRuneInString(text)
		if r == 0 || r == utf8.RuneError && size == 1 || isStandIn(r) {
			r, size = firstStandIn+rune(text[0]), 1
		}
		result.WriteRune(r)
		text = text[size:]
	}
	return result.String()
}

func unescape(text string) string {
	var result strings.Builder
	for _, r := range text {
		if isStandIn(r) {
			result.WriteByte(byte(r - firstStandIn))
		} else {
			result.WriteRune(r)
		}
	}
	return result.String()
}
