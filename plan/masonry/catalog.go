package masonry

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"brickyard/formats/bricks"
	"brickyard/internal/suggest"
	"brickyard/plan"
)

// Catalog is the recipes of sets and furniture. It is never changed.
type Catalog struct {
	names                           plan.Catalog
	footings, floors, stairs, roofs map[string]surfaceSet
	walls                           map[string]wallSet
	furniture                       map[string]recipe
	chest                           recipe
	lots                            map[string]int32
}

// surfaceSet is a footing, floor, stair or roof.
type surfaceSet struct {
	colors, trim paint
	pattern      string
	Cost         []Count
}

type wallSet struct {
	surfaceSet
	base, shutters, glass paint
}

// Plan is the catalog as geometry sees it.
func (c *Catalog) Plan() *plan.Catalog { return &c.names }

// FurnitureLOT is what a piece of furniture is on the ledger, or 0 if it is unknown.
func (c *Catalog) FurnitureLOT(item string) int32 { return c.lots[item] }

var paints = func() map[string]paint {
	byName := map[string]paint{}
	for _, color := range bricks.Colors() {
		byName[strings.ReplaceAll(color.Name, " ", "_")] = paint([]byte{byte(color.ID)})
	}
	return byName
}()

// What a set that the catalog has lost is built in.
var (
	plainPaint   = paints["medium_grey"]
	plainSurface = surfaceSet{colors: plainPaint, trim: plainPaint, pattern: "low"}
	plainWall    = wallSet{plainSurface, plainPaint, plainPaint, paints["clear"]}
)

func (c *Catalog) footing(name string) surfaceSet { return entry(c.footings, name, plainSurface) }
func (c *Catalog) floor(name string) surfaceSet   { return entry(c.floors, name, plainSurface) }
func (c *Catalog) stair(name string) surfaceSet   { return entry(c.stairs, name, plainSurface) }
func (c *Catalog) roof(name string) surfaceSet    { return entry(c.roofs, name, plainSurface) }
func (c *Catalog) wall(name string) wallSet       { return entry(c.walls, name, plainWall) }

func entry[T any](entries map[string]T, name string, plain T) T {
	if found, ok := entries[name]; ok {
		return found
	}
	return plain
}

// readPaint reads the names of colours, with spaces between them.
func readPaint(names string) (p paint, err error) {
	for name := range strings.FieldsSeq(names) {
		color, ok := paints[name]
		if !ok {
			return "", unknown("colour", name, paints)
		}
		p += color
	}
	if p == "" {
		return "", unknown("colour", names, paints)
	}
	return p, nil
}

func unknown[T any](what, name string, known map[string]T) error {
	names := slices.Sorted(maps.Keys(known))
	return fmt.Errorf("there is no %s %q%s", what, name, cmp.Or(suggest.Hint(name, names), "; choose from "+strings.Join(names, ", ")))
}
