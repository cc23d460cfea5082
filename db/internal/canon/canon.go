// Package canon holds the forms in which every store keeps names and times, so that they agree.
//
// This package is not offered to other programs.
package canon

import (
	"time"

	"golang.org/x/text/cases"
)

var folder = cases.Fold()

// Key is the form in which text is compared without regard to case. Keys are stored, so a change
// here needs a migration.
func Key(text string) string { return folder.String(text) }

// Time is t as a store gives it back: to the millisecond, in UTC. The zero time stays zero.
func Time(t time.Time) time.Time {
	if t.IsZero() {
		return time.Time{}
	}
	return time.UnixMilli(t.UnixMilli()).UTC()
}
