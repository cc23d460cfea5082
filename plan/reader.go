package plan

import (
	"encoding/json"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"brickyard/internal/suggest"
)

// reader walks text that is known to be valid JSON. Unlike encoding/json, it knows the path to every value, and
// notices a key that is repeated, missing or in the wrong case. After the first error its loops end.
type reader struct {
	text    []byte
	whole   string // the field of an error that has no path
	at      int
	path    []step
	entries int
	err     error
}

// step is a key, or without one an index.
type step struct {
	key   string
	index int
}

func (r *reader) fail(format string, args ...any) {
	if r.err != nil {
		return
	}
	field := ""
	for _, s := range r.path {
		if s.key == "" {
			field += fmt.Sprintf("[%d]", s.index)
		} else {
			field += "." + s.key
		}
	}
	if field == "" {
		field = r.whole
	}
	r.err = refuse(strings.TrimPrefix(field, "."), format, args...)
}

// peek skips to the next value, key or closing bracket and gives its first byte, or 0 after an error.
func (r *reader) peek() byte {
	for ; r.err == nil && r.at < len(r.text); r.at++ {
		if b := r.text[r.at]; b > ' ' && b != ',' && b != ':' {
			return b
		}
	}
	return 0
}

func (r *reader) open(bracket byte, what string) bool {
	if r.peek() != bracket {
		r.fail("must be %s", what)
		return false
	}
	r.at++
	return true
}

func (r *reader) more(closing byte) bool {
	if r.peek() == closing {
		r.at++
		return false
	}
	return r.err == nil
}

// object calls read for each key. The first few keys are required; null stands for any other left out.
func (r *reader) object(keys []string, required int, read func(key string)) {
	if !r.open('{', "an object") {
		return
	}
	seen := 0
	for r.more('}') {
		key := r.string()
		i := slices.Index(keys, key)
		if i < 0 {
			r.fail("has no field %s%s", quoted(key), suggest.Hint(key, keys))
			return
		}
		r.path = append(r.path, step{key: keys[i]})
		switch {
		case seen&(1<<i) != 0:
			r.fail("is given twice")
		case i >= required && r.peek() == 'n':
			r.word()
		default:
			read(keys[i])
		}
		seen |= 1 << i
		r.path = r.path[:len(r.path)-1]
	}
	for i, key := range keys[:required] {
		if seen&(1<<i) == 0 {
			r.path = append(r.path, step{key: key})
			r.fail("is missing")
		}
	}
}

func (r *reader) array(read func(i int)) {
	if !r.open('[', "a list") {
		return
	}
	for i := 0; r.more(']'); i++ {
		r.path = append(r.path, step{index: i})
		read(i)
		r.path = r.path[:len(r.path)-1]
	}
}

func list[T any](r *reader, read func() T) (elements []T) {
	r.array(func(int) {
		r.countEntry()
		elements = append(elements, read())
	})
	return elements
}

func (r *reader) countEntry() {
	if r.entries++; r.entries > MaxEntries {
		r.fail("a plan has at most %d entries in all", MaxEntries)
	}
}

// word is the number, true, false or null that comes next, if one does.
func (r *reader) word() string {
	r.peek()
	start := r.at
	for r.at < len(r.text) && r.text[r.at] > ' ' && strings.IndexByte(`,"[]{}`, r.text[r.at]) < 0 {
		r.at++
	}
	return string(r.text[start:r.at])
}

func (r *reader) number(least, most int) int {
	word := r.word()
	n, err := strconv.ParseFloat(word, 64)
	if err == nil && n == math.Trunc(n) && n >= float64(least) && n <= float64(most) {
		return int(n)
	}
	if word == "" {
		word = "text, a list or an object"
	}
	r.fail("must be a whole number from %d to %d, not %.40s", least, most, word)
	return least
}

func (r *reader) boolean() bool {
	word := r.word()
	if word != "true" && word != "false" {
		r.fail("must be true or false")
	}
	return word == "true"
}

func (r *reader) string() string {
	if !r.open('"', "text") {
		return ""
	}
	start, escaped := r.at, false
	for ; r.text[r.at] != '"'; r.at++ {
		if r.text[r.at] == '\\' {
			escaped = true
			r.at++
		}
	}
	r.at++
	if !escaped {
		return string(r.text[start : r.at-1])
	}
	var text string
	_ = json.Unmarshal(r.text[start-1:r.at], &text) // the syntax is checked
	return text
}

func (r *reader) name() string {
	name := r.string()
	if err := CheckName(name); err != nil {
		r.fail("%v", err)
	}
	return name
}

// CheckName refuses a name that no plan can give a set or an item.
func CheckName(name string) error {
	unfit := func(c rune) bool { return !unicode.IsPrint(c) || c == unicode.ReplacementChar || c == '"' || c == '\\' }
	if name == "" || len(name) > MaxName || strings.ContainsFunc(name, unfit) {
		return fmt.Errorf("%s is not a name: that is 1 to %d bytes of printable UTF-8, without quotes or backslashes", quoted(name), MaxName)
	}
	return nil
}

func oneOf[T ~string](r *reader, choices []T) T {
	value := T(r.string())
	if !slices.Contains(choices, value) {
		r.fail("%s", notAmong(value, choices))
	}
	return value
}

func notAmong[T ~string](value T, choices []T) string {
	names := make([]string, len(choices))
	for i, choice := range choices {
		names[i] = string(choice)
	}
	return fmt.Sprintf("must be one of %s, not %s%s", strings.Join(names, ", "), quoted(string(value)), suggest.Hint(string(value), names))
}

// quoted makes a user's text short and safe enough for a message.
func quoted(text string) string { return fmt.Sprintf("%.50q", text) }
