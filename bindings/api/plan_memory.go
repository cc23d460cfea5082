package api

import (
	"crypto/sha256"

	"brickyard/internal/recent"
	"brickyard/plan"
	"brickyard/plan/masonry"
	"brickyard/plan/templates"
)

// The editor asks for the same templates and prices over and over. Both follow from their keys alone, so all zones
// share them, and a script cannot tell whether they were remembered.
var (
	madeTemplates = recent.New[templateRequest, *plan.Plan](64)
	pricedPlans   = recent.New[pricedPlan, []masonry.Piece](pricedPieces)
)

// pricedPieces come to about 10 MiB.
const pricedPieces = 40_000

type templateRequest struct {
	catalog     *masonry.Catalog
	kind, style string
	w, h        uint8
	seed        uint32
}

func (r templateRequest) plan() (*plan.Plan, error) {
	if p, kept := madeTemplates.Get(r); kept {
		return p, nil
	}
	p, err := templates.Make(r.kind, r.style, int(r.w), int(r.h), uint64(r.seed), r.catalog.Plan())
	if err == nil {
		madeTemplates.Put(r, p, 1)
	}
	return p, err
}

type pricedPlan struct {
	catalog *masonry.Catalog
	shell   [sha256.Size]byte
}

// pricesOf gives the pieces of a plan's shell, with their costs and without their bricks. Furniture is laid last and
// costs nothing, so a plan that differs only in that has the same prices.
func pricesOf(p *plan.Plan, catalog *masonry.Catalog) []masonry.Piece {
	shell := *p
	shell.Furniture = nil
	key := pricedPlan{catalog, sha256.Sum256(shell.JSON())}
	pieces, kept := pricedPlans.Get(key)
	if !kept {
		pieces = catalog.Build(&shell).Pieces
		for i := range pieces {
			pieces[i].Bricks = nil
		}
		pricedPlans.Put(key, pieces, 1+len(pieces))
	}
	return pieces
}
