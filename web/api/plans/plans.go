// Package plans is the plan editor's part of the JSON API: it draws plans and strokes, lists the catalog and keeps libraries.
// Nothing here touches a zone.
//
// This package is not offered to other programs.
package plans

import (
	"slices"

	"brickyard/db"
	"brickyard/plan/masonry"
	"brickyard/render"
	"brickyard/web/route"
)

// Options are what the routes read.
type Options struct {
	// Catalog gives the live catalog, or nil if the rules have none.
	Catalog func() *masonry.Catalog
	Store   *db.Store
	Shapes  render.Source // may be nil
	// Release is the program's version, since another may draw other pictures.
	Release string
}

// Routes declares the routes under /api/plans.
func Routes(options Options) []route.Route {
	catalogs := &editions{options: options}
	cards, houses := newGallery(catalogs, cardSize), newGallery(catalogs, houseSize)
	return slices.Concat(
		catalogRoutes(catalogs),
		galleryRoutes(cards, houses),
		library{options.Store, houses, newFairTurns(1)}.routes(),
		drawRoutes(options),
	)
}
