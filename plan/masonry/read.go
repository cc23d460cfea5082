package masonry

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"brickyard/formats/bricks"
	"brickyard/plan"
)

const maxCost = 10_000 // of one item, for one piece

// Only a cost has no example in the built-in rules for them to be checked against.
var errNoList = errors.New("cost must be a list, like { { lot = 31, count = 4 } }")

// list is a Lua list, which when empty cannot be told from an empty table.
type list[T any] []T

func (l *list[T]) UnmarshalJSON(text []byte) error {
	if string(text) == "{}" {
		return nil
	}
	if !bytes.HasPrefix(text, []byte("[")) {
		return errNoList
	}
	return decode(text, (*[]T)(l))
}

// table is the entries of a Lua table, left unread so that an error can name its key.
type table map[string]json.RawMessage

func (t *table) UnmarshalJSON(text []byte) error {
	if string(text) == "[]" {
		return nil
	}
	return json.Unmarshal(text, (*map[string]json.RawMessage)(t))
}

func decode(text []byte, into any) error {
	decoder := json.NewDecoder(bytes.NewReader(text))
	decoder.DisallowUnknownFields()
	err := decoder.Decode(into)
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return fmt.Errorf("%s cannot be this %s", strings.ToLower(wrong.Field), wrong.Value)
	}
	return err
}

type setRule struct {
	Title, Colors, Trim, Pattern string
	Base, Shutters, Glass        string
	Crenellated                  bool
	Cost                         list[Count]
}

type furnitureRule struct {
	Title        string
	LOT          int32
	W, H         int
	Blocks, Back bool
	Bricks       list[string]
}

type styleRule struct {
	Title, Footing, Stairs, Roof, Walls, Upper, Inner, Tower, Floor string

	HardFloor string `json:"hard_floor"`
	FineFloor string `json:"fine_floor"`
}

// reader keeps the first error.
type reader struct{ err error }

func (r *reader) fail(key string, err error) {
	if r.err == nil && err != nil {
		r.err = fmt.Errorf("plan_catalog.%s: %w", key, err)
	}
}

// each reads a table's entries in the order of their names.
func each[T any](r *reader, section string, entries table, read func(key, name string, rule T)) {
	for _, name := range slices.Sorted(maps.Keys(entries)) {
		key := section + "." + name
		r.fail(key, plan.CheckName(name))
		var rule T
		r.fail(key, decode(entries[name], &rule))
		read(key, name, rule)
	}
}

// ReadCatalog reads the rules' section plan_catalog, as JSON. An error names the key that is wrong.
func ReadCatalog(rulesSectionJSON []byte) (*Catalog, error) {
	var section struct {
		Footings, Walls, Floors, Stairs, Roofs, Furniture, Rooms, Styles table

		Chest struct {
			Bricks list[string]
			Cost   list[Count]
		}
	}
	if err := decode(rulesSectionJSON, &section); err != nil {
		return nil, fmt.Errorf("plan_catalog: %w", err)
	}
	r, c := &reader{}, &Catalog{}
	c.footings, c.names.Footings = r.surfaces("footings", section.Footings, false, "mottled", "boards", "checks")
	c.floors, c.names.Floors = r.surfaces("floors", section.Floors, false, "mottled", "boards", "checks")
	c.stairs, c.names.Stairs = r.surfaces("stairs", section.Stairs, true, "")
	c.roofs, c.names.Roofs = r.surfaces("roofs", section.Roofs, true, "low", "steep")
	r.walls(c, section.Walls)
	r.furniture(c, section.Furniture)
	c.chest = r.recipe("chest", 1, 1, section.Chest.Bricks)
	c.chest.Cost = r.cost("chest", section.Chest.Cost)

	// Rooms and styles may name what has been removed: a room then does without, and a style makes no templates.
	c.names.Rooms, c.names.Styles = map[string][]string{}, map[string]plan.Style{}
	each(r, "rooms", section.Rooms, func(_, name string, items list[string]) {
		c.names.Rooms[name] = slices.DeleteFunc(items, func(item string) bool { return c.lots[item] == 0 })
	})
	each(r, "styles", section.Styles, func(_, name string, s styleRule) {
		c.names.Styles[name] = plan.Style{
			Title: s.Title, Footing: s.Footing, Stairs: s.Stairs, Roof: s.Roof, Walls: s.Walls, Upper: s.Upper,
			Inner: s.Inner, Tower: s.Tower, Floor: s.Floor, HardFloor: s.HardFloor, FineFloor: s.FineFloor,
		}
	})
	if r.err != nil {
		return nil, r.err
	}
	return c, nil
}

func (r *reader) paint(key, names string) paint {
	p, err := readPaint(names)
	r.fail(key, err)
	return p
}

func (r *reader) cost(key string, cost []Count) []Count {
	for i, count := range cost {
		key := fmt.Sprintf("%s.cost[%d]", key, i+1)
		if _, isBrick := bricks.ByLOT(count.LOT); !isBrick {
			r.fail(key, fmt.Errorf("lot %d is not one of the common bricks", count.LOT))
		}
		if count.Count < 1 || count.Count > maxCost {
			r.fail(key, fmt.Errorf("count must be from 1 to %d, not %d", maxCost, count.Count))
		}
	}
	return cost
}

func (r *reader) surface(key string, rule setRule, trimmed bool, patterns ...string) surfaceSet {
	set := surfaceSet{colors: r.paint(key+".colors", rule.Colors), pattern: rule.Pattern, Cost: r.cost(key, rule.Cost)}
	if trimmed {
		set.trim = r.paint(key+".trim", rule.Trim)
	}
	if !slices.Contains(patterns, rule.Pattern) {
		r.fail(key+".pattern", fmt.Errorf("must be one of %s, not %q", strings.Join(patterns, ", "), rule.Pattern))
	}
	return set
}

func (r *reader) surfaces(section string, entries table, trimmed bool, patterns ...string) (map[string]surfaceSet, map[string]plan.Set) {
	sets, names := map[string]surfaceSet{}, map[string]plan.Set{}
	each(r, section, entries, func(key, name string, rule setRule) {
		sets[name], names[name] = r.surface(key, rule, trimmed, patterns...), plan.Set{Title: rule.Title}
	})
	return sets, names
}

func (r *reader) walls(c *Catalog, entries table) {
	c.walls, c.names.Walls = map[string]wallSet{}, map[string]plan.WallSet{}
	each(r, "walls", entries, func(key, name string, rule setRule) {
		c.walls[name] = wallSet{
			r.surface(key, rule, true, "mottled", "striped", "framed"),
			r.paint(key+".base", rule.Base), r.paint(key+".shutters", rule.Shutters), r.paint(key+".glass", rule.Glass),
		}
		c.names.Walls[name] = plan.WallSet{Title: rule.Title, Crenellated: rule.Crenellated}
	})
}

func (r *reader) recipe(key string, w, h int, lines []string) recipe {
	made, err := readRecipe("plan_catalog."+key, w, h, lines)
	if r.err == nil {
		r.err = err
	}
	return made
}

// firstFurnitureLOT is above every item of the game.
const firstFurnitureLOT = 100_000

func (r *reader) furniture(c *Catalog, entries table) {
	c.furniture, c.lots, c.names.Furniture = map[string]recipe{}, map[string]int32{}, map[string]plan.FurnitureKind{}
	holders := map[int32]string{}
	each(r, "furniture", entries, func(key, name string, rule furnitureRule) {
		if rule.LOT < firstFurnitureLOT {
			r.fail(key+".lot", fmt.Errorf("must be at least %d, not %d", firstFurnitureLOT, rule.LOT))
		} else if other, taken := holders[rule.LOT]; taken {
			r.fail(key+".lot", fmt.Errorf("%d is also the lot of %s", rule.LOT, other))
		}
		holders[rule.LOT], c.lots[name] = name, rule.LOT
		c.furniture[name] = r.recipe(key, rule.W, rule.H, rule.Bricks)
		c.names.Furniture[name] = plan.FurnitureKind{Title: rule.Title, W: rule.W, H: rule.H, Blocks: rule.Blocks, Back: rule.Back}
	})
}
