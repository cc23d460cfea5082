package db

import (
	"fmt"
	"time"

	"brickyard/core"
	"brickyard/db/archive"
)

const (
	idLimit = 1 << 46

	idsPerDay = core.IDsPerSecond * 24 * 60 * 60
	// idMargin allows for a wrong clock, and for blocks that were reserved ahead of it.
	idMargin = 30 * idsPerDay
	// unknownGap stands in for the time since a backup, when the clock says that it has yet to be taken.
	unknownGap = 365 * idsPerDay
)

// firstIDAfter is above every id that the source of a backup can have issued by now.
// Clients cache blueprints by id, so one of the lost future must not come to mean another model.
func firstIDAfter(backup archive.Header, now time.Time) (int64, error) {
	taken := backup.Taken.Unix()
	since := (now.Unix() - taken) * core.IDsPerSecond
	if since < 0 {
		since = unknownGap
	}
	// The floor at the backup and the ids since then add up to the floor now.
	then := max(min(backup.NextID, idLimit), (taken-core.IDOrigin)*core.IDsPerSecond, 1)
	first := then + since + idMargin
	if first > idLimit-unknownGap {
		return 0, fmt.Errorf("object ids would run out: the backup is of %s with its counter at %d, and the clock says %s; check the clock",
			backup.Taken.Format(time.DateOnly), backup.NextID, now.UTC().Format(time.DateOnly))
	}
	return first, nil
}
