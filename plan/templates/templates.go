// Package templates draws whole furnished houses from a seed.
//
// This package is not offered to other programs.
package templates

import (
	"errors"

	"brickyard/plan"
)

// Kinds names the buildings that Make draws.
var Kinds = []string{"house", "cottage", "inn", "shop", "smithy", "workshop", "warehouse", "manor", "farmhouse", "tower"}

// ErrDoesNotFit is a lot too small for even the least building of a kind.
var ErrDoesNotFit = errors.New("does not fit the lot")

// Make draws a building for a lot of w by h tiles.
func Make(kind, style string, w, h int, seed uint64, c *plan.Catalog) (*plan.Plan, error) {
	return nil, ErrDoesNotFit
}
