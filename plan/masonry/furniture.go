package masonry

import (
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"brickyard/formats/bricks"
	"brickyard/plan"
)

// The limits of a piece of furniture. They keep the largest legal house within the limit on one build.
const (
	maxFurnitureBricks = 48
	maxFurniturePlates = topCourse * coursePlates
	maxFurnitureTiles  = 4
)

// recipe is furniture that faces south, in a space of w by d studs.
type recipe struct {
	w, d  int
	parts []part
	Cost  []Count
}

type part struct {
	block
	paint paint
}

var plainFurniture = func() recipe {
	crate, _ := plainBlock(bricks.Brick, rect{cell{1, 1}, 2, 2}, 0)
	return recipe{w: tileStuds - 1, d: tileStuds - 1, parts: []part{{crate, plainPaint}}}
}()

var (
	partForm  = regexp.MustCompile(`^(\w+) (\d{1,2})x(\d{1,2}) (\w+) at (\d{1,3}) (\d{1,3}) (\d{1,3})(?: facing (north|east|south|west))?$`)
	partKinds = map[string]bricks.Kind{
		"brick": bricks.Brick, "plate": bricks.Plate, "tile": bricks.Tile, "round_brick": bricks.RoundBrick,
		"round_plate": bricks.RoundPlate, "slope": bricks.Slope45, "low_slope": bricks.Slope33,
		"inverted_slope": bricks.InvertedSlope, "ridge": bricks.Ridge,
	}
)

func readPart(text string) (part, error) {
	words := partForm.FindStringSubmatch(strings.Join(strings.Fields(text), " "))
	if words == nil {
		return part{}, errors.New(`must be like "plate 4x2 tan at 0 3 0" or "slope 2x2 red at 0 0 1 facing north"`)
	}
	number := func(i int) int {
		n, _ := strconv.Atoi(words[i]) // the form allows only a few digits
		return n
	}
	kind, ok := partKinds[words[1]]
	if !ok {
		return part{}, unknown("kind of brick", words[1], partKinds)
	}
	r, y := rect{cell{number(5), number(7)}, number(2), number(3)}, number(6)
	var b block
	switch {
	case words[8] != "":
		b, ok = facingBlock(kind, r, y, plan.Direction(words[8]))
	case strings.HasSuffix(words[1], "slope") || kind == bricks.Ridge:
		b, ok = facingBlock(kind, r, y, plan.South)
	default:
		b, ok = plainBlock(kind, r, y)
	}
	if !ok {
		return part{}, fmt.Errorf("no %s is %dx%d when it faces %s", words[1], r.w, r.d, b.facing)
	}
	color, err := readPaint(words[4])
	return part{b, color}, err
}

func readRecipe(key string, w, h int, lines []string) (recipe, error) {
	r := recipe{w: w*tileStuds - 1, d: h*tileStuds - 1}
	if min(w, h) < 1 || max(w, h) > maxFurnitureTiles {
		return r, fmt.Errorf("%s: w and h must be from 1 to %d tiles, not %d and %d", key, maxFurnitureTiles, w, h)
	}
	if len(lines) == 0 || len(lines) > maxFurnitureBricks {
		return r, fmt.Errorf("%s.bricks must list from 1 to %d bricks, not %d", key, maxFurnitureBricks, len(lines))
	}
	taken := space{}
	for i, text := range lines {
		p, err := readPart(text)
		switch {
		case err != nil:
		case p.x+p.w > r.w || p.z+p.d > r.d || p.y+p.design.H > maxFurniturePlates:
			err = fmt.Errorf("reaches outside the piece's %d by %d studs and %d plates of height", r.w, r.d, maxFurniturePlates)
		case !taken.take(p.block):
			err = errors.New("overlaps an earlier brick")
		}
		if err != nil {
			return r, fmt.Errorf("%s.bricks[%d], %q: %w", key, i+1, text, err)
		}
		r.parts = append(r.parts, p)
	}
	return r, nil
}

func (s *site) layFurniture(i int) {
	p := &s.pieces[i]
	r := s.chest
	if p.Layer == plan.FurnitureLayer {
		r = entry(s.furniture, p.Set, plainFurniture)
	}
	for _, part := range r.parts {
		b, w, d := part.block, r.w, r.d
		for facing, turns := plan.South, 0; facing != p.Facing && turns < 4; facing, turns = facing.Turn(1), turns+1 {
			b.rect, b.facing = rect{cell{d - b.z - b.d, b.x}, b.d, b.w}, b.facing.Turn(1)
			w, d = d, w
		}
		b.cell = postOf(p.Tile).plus(1+b.x, 1+b.z)
		b.y += floorLevel(p.Storey) + 1
		s.lay(i, b, part.paint)
	}
}
