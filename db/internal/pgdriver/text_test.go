package pgdriver

import (
	"strings"
	"testing"
	"unicode/utf8"
)

func TestNumbered(t *testing.T) {
	got := Numbered("SELECT ?, 'it''s?', \"a?\" -- it's?\n, ? - 1")
	if want := "SELECT $1, 'it''s?', \"a?\" -- it's?\n, $2 - 1"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func FuzzEscape(f *testing.F) {
	for _, text := range []string{"", "積木", "a\x00b", "\xff\xfe", "\uFFFD\xff", "\U0010FE00", "\U0010FEFF\U0010FF00", "\xf4\x8f\xb8", "\xed\xa0\x80"} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		stored := escape(text)
		if !utf8.ValidString(stored) || strings.Contains(stored, "\x00") || unescape(stored) != text || stored != text && !mayHaveStandIns(stored) {
			t.Errorf("%q is stored as %q and read as %q", text, stored, unescape(stored))
		}
	})
}
