package canon

import (
	"cmp"
	"slices"

	"brickyard/core"
)

// LatestWork sorts a list, the latest built first and then the highest id, and gives up to limit of it.
func LatestWork(list []core.Work, limit int) []core.Work {
	if limit < 1 {
		return nil
	}
	slices.SortFunc(list, func(a, b core.Work) int { return cmp.Or(b.At.Compare(a.At), cmp.Compare(b.ID, a.ID)) })
	return list[:min(limit, len(list))]
}
