package plans

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"brickyard/plan"
)

// Card is one of the catalog's choices. Its picture is of a tiny plan.
type Card struct {
	What   string         `path:"what" doc:"footing, walls, floor, opening, stair, roof, terrace, furniture, chest or room."`
	Set    string         `query:"set" doc:"What it is built of; for an opening, a terrace or a room, a wall set. By default that of the first style."`
	Kind   string         `query:"kind" doc:"Of walls: wall, low or crenel. Of a terrace: low or crenel. Of an opening: door, window, arch or slit. Of a room: what it is furnished as."`
	Item   string         `query:"item" doc:"The piece of furniture."`
	Facing plan.Direction `query:"facing" doc:"Of furniture or the chest, by default south. The way that a stair rises, by default north."`
}

// cardPlan is a card's plan while it is drawn.
type cardPlan struct {
	*plan.Plan
	card  Card
	names *plan.Catalog
	style plan.Style
}

// cardLot has room for the largest piece of furniture, and for a stair in any direction.
const cardLot = 2*plan.StairLength + 1

var cardDrawers = map[string]func(cardPlan) error{
	"footing": cardPlan.footing, "walls": cardPlan.corner, "floor": cardPlan.floor, "opening": cardPlan.opening,
	"stair": cardPlan.stair, "roof": cardPlan.roof, "terrace": cardPlan.terrace, "furniture": cardPlan.furniture,
	"chest": cardPlan.chest, "room": cardPlan.room,
}

func (c Card) identity() any { return c }

func (c Card) viewpoint() viewpoint {
	switch c.What {
	case "footing", "floor":
		return fromAbove
	case "opening":
		return fromTheFront
	case "roof":
		return fromTheStreet
	}
	return fromTheCorner
}

func (c Card) compose(names *plan.Catalog) (*plan.Plan, error) {
	if max(len(c.Set), len(c.Kind), len(c.Item)) > plan.MaxName { // even one that is not read is kept, in the picture's key
		return nil, cannotPicture(fmt.Errorf("a name has at most %d bytes", plan.MaxName))
	}
	p := cardPlan{Plan: plan.New(cardLot, cardLot), card: c, names: names}
	if styles := slices.Sorted(maps.Keys(names.Styles)); len(styles) > 0 {
		p.style = names.Styles[styles[0]]
	}
	what, err := choice("picture", c.What, slices.Sorted(maps.Keys(cardDrawers))...)
	if err == nil {
		_, err = choice("facing", c.Facing, plan.Directions[:]...)
	}
	if err == nil {
		err = cardDrawers[what](p)
	}
	if err == nil {
		p.Normalize()
		err = p.Admit(plan.Rules{Catalog: names})
	}
	return p.Plan, cannotPicture(err)
}

// choice is the first that is allowed, if none is given.
func choice[T ~string](what string, given T, allowed ...T) (T, error) {
	for _, name := range allowed {
		if given == "" || given == name {
			return name, nil
		}
	}
	names := make([]string, len(allowed))
	for i, name := range allowed {
		names[i] = string(name)
	}
	return "", fmt.Errorf("the %s must be one of %s", what, strings.Join(names, ", "))
}

func (p cardPlan) kind(allowed ...plan.EdgeKind) (plan.EdgeKind, error) {
	return choice("kind", plan.EdgeKind(p.card.Kind), allowed...)
}

func tilesOf(w, h int) (tiles []plan.Tile) {
	for i := range w * h {
		tiles = append(tiles, plan.Tile{X: i % w, Y: i / w})
	}
	return tiles
}

func (p cardPlan) pave(w, h int, set string) {
	ground := p.Storey(0)
	for _, tile := range tilesOf(w, h) {
		ground.Floors = append(ground.Floors, plan.Floor{Tile: tile, Set: set})
	}
}

// fence runs along those sides of a square at the lot's corner.
func (p cardPlan) fence(length int, kind plan.EdgeKind, sides ...plan.Direction) {
	ground := p.Storey(0)
	for _, side := range sides {
		for i := range length {
			inside := map[plan.Direction]plan.Tile{
				plan.North: {X: i}, plan.West: {Y: i}, plan.South: {X: i, Y: length - 1}, plan.East: {X: length - 1, Y: i},
			}[side]
			edge := plan.Edge{Kind: kind, Set: cmp.Or(p.card.Set, p.style.Walls)}
			edge.Tile, edge.Side = plan.EdgeAt(inside, side)
			ground.Edges = append(ground.Edges, edge)
		}
	}
}

func (p cardPlan) footing() error {
	p.Footing = cmp.Or(p.card.Set, p.style.Footing)
	for _, tile := range tilesOf(2, 2) {
		p.Foundation = append(p.Foundation, plan.Footprint{Tile: tile})
	}
	return nil
}

func (p cardPlan) floor() error {
	p.pave(2, 2, cmp.Or(p.card.Set, p.style.Floor))
	return nil
}

func (p cardPlan) corner() error {
	kind, err := p.kind(plan.Wall, plan.Low, plan.Crenel)
	p.fence(2, kind, plan.North, plan.West)
	return err
}

func (p cardPlan) opening() error {
	kind, err := p.kind(plan.Door, plan.Window, plan.Arch, plan.Slit)
	p.fence(3, plan.Wall, plan.South)
	p.Storey(0).Edges[1].Kind = kind
	return err
}

func (p cardPlan) terrace() error {
	kind, err := p.kind(plan.Low, plan.Crenel)
	p.pave(2, 2, p.style.HardFloor)
	p.fence(2, kind, plan.Directions[:]...)
	return err
}

func (p cardPlan) stair() error {
	middle := plan.Tile{X: plan.StairLength, Y: plan.StairLength}
	p.Stairs = []plan.Stair{{Tile: middle, Rises: cmp.Or(p.card.Facing, plan.North), Set: cmp.Or(p.card.Set, p.style.Stairs)}}
	return nil
}

func (p cardPlan) roof() error {
	p.Roofs = []plan.Roof{{W: 3, H: 2, Set: cmp.Or(p.card.Set, p.style.Roof)}}
	return nil
}

func (p cardPlan) furniture() error {
	p.Furniture = []plan.Furniture{{Item: p.card.Item, Facing: cmp.Or(p.card.Facing, plan.South)}}
	return nil
}

func (p cardPlan) chest() error {
	p.Chest = &plan.Chest{Facing: cmp.Or(p.card.Facing, plan.South)}
	return nil
}

// room is seen with its near walls lowered.
func (p cardPlan) room() error {
	if p.card.Kind != "" {
		return p.furnishing()
	}
	p.pave(2, 2, p.style.HardFloor)
	p.fence(2, plan.Wall, plan.North, plan.West)
	p.fence(2, plan.Low, plan.South, plan.East)
	return nil
}

// furnishing is the two most important pieces of a kind of room. A whole room would be too small to tell.
func (p cardPlan) furnishing() error {
	if _, err := choice("kind", p.card.Kind, slices.Sorted(maps.Keys(p.names.Rooms))...); err != nil {
		return err
	}
	items, w, h := slices.Compact(slices.Clone(p.names.Rooms[p.card.Kind])), 0, 0
	for _, item := range items[:min(len(items), 2)] {
		p.Furniture = append(p.Furniture, plan.Furniture{Tile: plan.Tile{X: w}, Item: item, Facing: plan.South})
		w, h = w+p.names.Furniture[item].W, max(h, p.names.Furniture[item].H)
	}
	p.pave(w, h, p.style.HardFloor)
	return nil
}
