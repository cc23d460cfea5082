package players

import (
	"context"
	"time"

	"brickyard/core/catalog"
	"brickyard/formats/bricks"
	"brickyard/formats/lxfml"
	"brickyard/net/wire"
	"brickyard/plan"
	"brickyard/web/route"
)

// ItemName names a kind of item.
type ItemName struct {
	LOT int32 `path:"lot"`
}

func (a *api) itemIcon(ctx context.Context, _ route.Caller, in ItemName) (route.File, error) {
	kinds, lot := a.kinds(), wire.LOT(in.LOT)
	if kinds.item(lot).Icon == "" {
		return route.File{}, route.Errorf(route.NotFound, "No item with that LOT is made of bricks.")
	}
	key, keep := iconKey{lot: lot}, time.Hour
	if kinds.furniture[lot] != "" { // which the next reload may change
		key.recipes, keep = kinds.recipes, time.Minute
	}
	return a.icon(ctx, key, a.icons.items, keep, func() ([]lxfml.Brick, error) { return a.bricksOf(kinds, lot) })
}

func (a *api) bricksOf(kinds kinds, lot wire.LOT) ([]lxfml.Brick, error) {
	if name, ok := kinds.furniture[lot]; ok {
		alone := plan.New(plan.MaxLot, plan.MaxLot)
		alone.Furniture = []plan.Furniture{{Item: name, Facing: plan.South}}
		var all []lxfml.Brick
		for _, piece := range kinds.recipes.Build(alone).Pieces {
			all = append(all, piece.Bricks...)
		}
		return all, nil
	}
	item := kinds.catalog.Item(lot)
	switch {
	case item.Kind == catalog.Brick:
		return []lxfml.Brick{looseBrick(item.Design, 0)}, nil
	case a.Premade == nil:
		return stacked(kinds.catalog, item.Bricks), nil
	}
	xml, err := a.Premade(lot)
	if err != nil {
		return nil, err
	}
	return lxfml.Bricks(xml)
}

// looseColors tell the families apart, since a brick in a bag has no colour. The others are red.
var looseColors = map[bricks.Kind]int32{
	bricks.Plate: 23, bricks.Tile: 1, bricks.RoundBrick: 24, bricks.RoundPlate: 24,
	bricks.Slope45: 37, bricks.Slope33: 37, bricks.InvertedSlope: 106, bricks.Ridge: 37,
}

func looseBrick(design int32, height float32) lxfml.Brick {
	const red = 21
	known, _ := bricks.ByID(design)
	color, ok := looseColors[known.Kind]
	if !ok {
		color = red
	}
	return lxfml.NewBrick(design, color, lxfml.At(0, height, 0))
}

// stacked stands in for a premade model of which only the bricks are known, and not their places.
func stacked(items *catalog.Catalog, counts []catalog.Count) (stack []lxfml.Brick) {
	var height float32
	for _, count := range counts {
		design := items.Item(count.LOT).Design
		known, _ := bricks.ByID(design)
		for range count.Count {
			stack = append(stack, looseBrick(design, height))
			height += float32(known.H) * bricks.PlateHeight
		}
	}
	return stack
}
