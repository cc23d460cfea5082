package plan

import (
	"errors"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"

	"brickyard/internal/suggest"
)

// Furnish fills the room at a tile with what the catalog lists for a kind of room, as Furnisher.Arrange does.
func (p *Plan) Furnish(storey int, at Tile, roomKind string, c *Catalog, seed uint64) (*Plan, error) {
	items, ok := c.Rooms[roomKind]
	if !ok {
		return nil, fmt.Errorf("there is no kind of room %q%s", roomKind, suggest.Hint(roomKind, slices.Sorted(maps.Keys(c.Rooms))))
	}
	f := p.Furnisher(c, seed)
	if err := f.Arrange(storey, at, items); err != nil {
		return nil, err
	}
	return f.Plan(), nil
}

// Furnisher furnishes a copy of a plan, one room after another.
type Furnisher struct {
	layout *Layout
	random *rand.PCG
}

// Furnisher starts from the plan as it is furnished now.
func (p *Plan) Furnisher(c *Catalog, seed uint64) *Furnisher {
	return &Furnisher{p.Layout(c), rand.NewPCG(seed, 0)}
}

// Plan is the plan as it is furnished so far.
func (f *Furnisher) Plan() *Plan { return f.layout.plan.normalized() }

// Arrange places furniture, in order, on the floor that is joined to a tile: a room, a yard or a terrace.
// What stands there stays, and counts towards the list. An item that the catalog lacks, that would crowd the room,
// or that has no place where it leaves every way open, is left out.
func (f *Furnisher) Arrange(storey int, at Tile, items []string) error {
	room, err := f.layout.interior(storey, at)
	if err != nil {
		return err
	}
	p, standing := f.layout.plan, room.inventory()
	for _, item := range items {
		kind, known := f.layout.catalog.Furniture[item]
		if standing[item]--; standing[item] >= 0 || !known || room.crowdedBy(kind) || len(p.Furniture) >= MaxFurniture {
			continue
		}
		if put, ok := room.put(item, kind, f.random); ok {
			p.Furniture = append(p.Furniture, Furniture{Storey: storey, Tile: put.Tile, Item: item, Facing: Directions[put.facing]})
		}
	}
	return nil
}

// StowChest puts the chest against a wall of the room at a tile, unless the plan has its chest.
func (f *Furnisher) StowChest(storey int, at Tile) error {
	room, err := f.layout.interior(storey, at)
	if err != nil || f.layout.plan.Chest != nil {
		return err
	}
	put, ok := room.put(chestItem, chestKind, f.random)
	if !ok {
		return errors.New("the room has no place for the chest")
	}
	f.layout.plan.Chest = &Chest{Storey: storey, Tile: put.Tile, Facing: Directions[put.facing]}
	return nil
}

// The chest is placed like furniture, under a name that no catalog's has.
const chestItem = "(chest)"

var chestKind = FurnitureKind{W: 1, H: 1, Blocks: true, Back: true}

// put places an item where its habit likes it best, of the places that keep the room walkable.
func (r *interior) put(item string, kind FurnitureKind, random *rand.PCG) (*furnishing, bool) {
	type option struct {
		furnishing
		merit int
	}
	var options []option
	habit := habitOf(item, kind)
	for _, at := range r.tiles {
		for facing := range bearing(4) {
			f := newFurnishing(item, kind, at, facing)
			if !r.vacant(&f) {
				continue
			}
			if merit, ok := habit(r, &f); ok {
				options = append(options, option{f, merit*4 + int(random.Uint64()%7)})
			}
		}
	}
	slices.SortStableFunc(options, func(a, b option) int { return b.merit - a.merit })
	for _, o := range options {
		if r.try(&o.furnishing) {
			return &o.furnishing, true
		}
	}
	return nil, false
}
