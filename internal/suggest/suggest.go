// Package suggest finds the name that somebody probably meant.
//
// This package is not offered to other programs.
package suggest

import (
	"fmt"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"
)

// Nearest is the known name with the fewest edits from name, ignoring case, and that number of edits.
func Nearest(name string, known []string) (nearest string, edits int) {
	for _, candidate := range slices.Sorted(slices.Values(known)) {
		distance := levenshtein.ComputeDistance(strings.ToLower(name), strings.ToLower(candidate))
		if nearest == "" || distance < edits {
			nearest, edits = candidate, distance
		}
	}
	return nearest, edits
}

// Hint is `; did you mean "x"?` to end an error with, or empty when no known name is close.
func Hint(name string, known []string) string {
	const longestName = 80
	if len(name) > longestName {
		return ""
	}
	nearest, edits := Nearest(name, known)
	if nearest == "" || edits > max(2, len(name)/2) {
		return ""
	}
	return fmt.Sprintf("; did you mean %q?", nearest)
}
