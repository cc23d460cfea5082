// Package plans is the plan editor's part of the JSON API: it draws plans and strokes, lists the catalog and keeps libraries.
// Nothing here touches a zone.
//
// This package is not offered to other programs.
package plans

import (
	"slices"

	"brickyard/plan/masonry"
	"brickyard/web/route"
)

// Options are what the routes read.
type Options struct {
	// Catalog gives the live catalog, or nil if the rules have none.
	Catalog func() *masonry.Catalog
}

// Routes declares the routes under /api/plans.
func Routes(options Options) []route.Route {
	return slices.Concat(
		drawRoutes(options),
	)
}
