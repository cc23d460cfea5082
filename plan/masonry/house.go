// Package masonry builds house plans in bricks, from the catalog that the rules give.
//
// A tile is five studs: a line for walls along its north and west, and four by four inside. A storey is a plate and
// seven courses. The lot's north-west corner is on the ground at the origin; plan x is world +x, and plan y is +z.
//
// This package is not offered to other programs.
package masonry

import (
	"cmp"
	"fmt"
	"slices"

	"brickyard/formats/bricks"
	"brickyard/formats/lxfml"
	"brickyard/plan"
)

const (
	tileStuds    = 5
	coursePlates = 3
	courses      = 7
	storeyPlates = 1 + courses*coursePlates
	modelTiles   = 8 // a side of the area that one model of the shell covers
)

// In world units.
const (
	TileSize     float32 = tileStuds * bricks.Stud
	StoreyHeight float32 = storeyPlates * bricks.PlateHeight
)

// floorLevel is the height, in plates, of the underside of a storey's floor. The footing is below storey 0.
func floorLevel(storey int) int { return 1 + storey*storeyPlates }

// House is a plan in bricks.
type House struct{ Pieces []Piece }

// Piece is a piece of a plan with its bricks. A brick that spans several pieces belongs to one of them.
type Piece struct {
	plan.Piece
	Bricks []lxfml.Brick
	Cost   []Count // by LOT; furniture costs nothing
}

// Count is so many of an item.
type Count struct {
	LOT   int32 `json:"lot"`
	Count int   `json:"count"`
}

// Model is a part of a house that is placed, and replaced, whole.
type Model struct {
	Key, Title string
	Furniture  bool
	Bricks     []lxfml.Brick
}

// Build never fails. What the catalog has lost gets a plain recipe, and a brick whose place is taken is left out.
// So are the pieces beyond the hard limits, which only a draft has: they would take seconds to price.
func (c *Catalog) Build(p *plan.Plan) *House {
	if p == nil {
		return &House{}
	}
	layout := p.Layout(nil)
	return c.BuildPieces(layout, layout.Pieces(), nil)
}

// BuildPieces builds some of a layout's pieces as if the others were not there, for a view of it.
// The walls and posts that are lowered end at the height of a low wall.
func (c *Catalog) BuildPieces(layout *plan.Layout, pieces []plan.Piece, lowered map[plan.PieceID]bool) *House {
	s := newSite(c, withinLimits(pieces), lowered)
	s.layFooting()
	for storey := range plan.MaxStoreys {
		s.layWalls(storey)
		s.layFloors(storey)
	}
	for i := range s.on(anyStorey, plan.StairLayer) {
		s.layStair(i)
	}
	for storey := plan.MaxStoreys - 1; storey >= 0; storey-- {
		s.layFriezes(storey, layout)
		s.layRoofs(storey)
	}
	for i := range s.on(anyStorey, plan.ChestLayer, plan.FurnitureLayer) {
		s.layFurniture(i)
	}
	for i := range s.pieces {
		s.pieces[i].Cost = c.cost(&s.pieces[i])
	}
	return &House{s.pieces}
}

func withinLimits(pieces []plan.Piece) []plan.Piece {
	shell, furniture := 0, 0
	return slices.DeleteFunc(slices.Clone(pieces), func(p plan.Piece) bool {
		if p.Layer == plan.FurnitureLayer {
			furniture++
			return furniture > plan.MaxFurniture
		}
		shell++
		return shell > plan.MaxPieces
	})
}

func (c *Catalog) cost(p *Piece) (cost []Count) {
	var fixed []Count
	times := 1
	switch p.Layer {
	case plan.FurnitureLayer:
		return nil
	case plan.ChestLayer:
		fixed = c.chest.Cost
	case plan.FootingLayer:
		fixed = c.footings[p.Set].Cost
	case plan.FloorLayer:
		fixed = c.floors[p.Set].Cost
	case plan.StairLayer:
		fixed = c.stairs[p.Set].Cost
	case plan.RoofLayer:
		fixed, times = c.roofs[p.Set].Cost, p.W*p.H
	default:
		fixed = c.walls[p.Set].Cost
	}
	add := func(lot int32, n int) {
		i, found := slices.BinarySearchFunc(cost, lot, func(c Count, lot int32) int { return cmp.Compare(c.LOT, lot) })
		if !found {
			cost = slices.Insert(cost, i, Count{LOT: lot})
		}
		cost[i].Count += n
	}
	for _, count := range fixed {
		add(count.LOT, count.Count*times)
	}
	if len(fixed) == 0 {
		for _, brick := range p.Bricks {
			design, _ := bricks.ByID(brick.Design)
			add(design.LOT, 1)
		}
	}
	return cost
}

// Models are the shell by storey and area, and the chest and each piece of furniture alone. None is empty.
func (h *House) Models() (models []Model) {
	index := map[string]int{}
	for _, piece := range h.Pieces {
		if len(piece.Bricks) == 0 {
			continue
		}
		model := piece.model()
		i, known := index[model.Key]
		if !known {
			i, index[model.Key] = len(models), len(models)
			models = append(models, model)
		}
		models[i].Bricks = append(models[i].Bricks, piece.Bricks...)
	}
	return models
}

func (p Piece) model() Model {
	part, title := "shell", fmt.Sprintf("House, storey %d", p.Storey)
	switch p.Layer {
	case plan.FurnitureLayer:
		return Model{Key: p.Key(), Title: "House, " + p.Set, Furniture: true}
	case plan.ChestLayer:
		return Model{Key: p.Key(), Title: "House, chest"}
	case plan.RoofLayer:
		part, title = "roofs", "House, roof"
	}
	return Model{Key: fmt.Sprintf("%d/%s/%d/%d", p.Storey, part, p.X/modelTiles, p.Y/modelTiles), Title: title}
}

// LXFML is the model, tied together.
func (m Model) LXFML() []byte { return write([]Model{m}) }

// LXFML is one document, which splits into the house's models.
func (h *House) LXFML() []byte { return write(h.Models()) }

func write(models []Model) []byte {
	var all []lxfml.Brick
	var ties lxfml.Ties
	for _, model := range models {
		members := make([]int, len(model.Bricks))
		for i := range members {
			members[i] = len(all) + i
		}
		all, ties.Rigids = append(all, model.Bricks...), append(ties.Rigids, members)
	}
	return lxfml.Write(all, ties)
}
