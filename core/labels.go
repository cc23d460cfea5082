package core

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// MaxLabel is the most characters in any name or description, whatever the rules allow.
const MaxLabel = 1024

// checkLabels refuses text that could not be stored or sent as it is. The client's name-value lists
// have no escape for a line break.
func checkLabels(labels ...string) error {
	for _, label := range labels {
		switch {
		case utf8.RuneCountInString(label) > MaxLabel:
			return refusef("A name or description can be %d characters long at most.", MaxLabel)
		case !utf8.ValidString(label) || strings.ContainsFunc(label, unicode.IsControl):
			return refusef("A name or description cannot hold line breaks or control characters.")
		}
	}
	return nil
}

// printable makes any text, a script's bytes included, fit to store as a label.
func printable(text string) string {
	if len(text) <= MaxLabel && utf8.ValidString(text) && !strings.ContainsFunc(text, unicode.IsControl) {
		return text
	}
	runes := []rune(text)
	runes = runes[:min(len(runes), MaxLabel)]
	for i, r := range runes {
		if unicode.IsControl(r) {
			runes[i] = ' '
		}
	}
	return string(runes)
}
