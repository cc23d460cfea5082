package plan

import (
	"cmp"
	"maps"
	"slices"

	"brickyard/internal/suggest"
)

// Admit gives a *FieldError if the plan is off the lot or names a set or an item that the catalog lacks.
// Such a draft is not stored.
func (p *Plan) Admit(rules Rules) (err error) {
	lot := rules.lot(p)
	p.entries(rules.Catalog, func(e entry) {
		if err != nil {
			return
		}
		if !lot.holds(e.area) {
			err = refuse(e.field(), "the %s at %s is off the lot, which is %d by %d tiles", e.noun(), e.area.text(), lot.w, lot.h)
		} else if field, reason := rules.Catalog.lacks(e); field == "footing" {
			err = refuse(field, "%s", reason())
		} else if field != "" {
			err = refuse(e.field()+"."+field, "%s", reason())
		}
	})
	switch {
	case err != nil:
		return err
	case p.W > lot.w:
		return refuse("w", "is %d, and the lot is %d tiles wide", p.W, lot.w)
	case p.H > lot.h:
		return refuse("h", "is %d, and the lot is %d tiles deep", p.H, lot.h)
	}
	return nil
}

// lot is that of the rules, or the plan's own if they give none.
func (r Rules) lot(p *Plan) area {
	return area{w: min(cmp.Or(r.W, p.W), MaxLot), h: min(cmp.Or(r.H, p.H), MaxLot)}
}

func limit(rule, hard int) int { return min(cmp.Or(rule, hard), hard) }

// lacks gives the field of an entry that the catalog does not allow, or "". A nil catalog allows everything.
// The reason is worked out on demand, since looking for a likely name is slow.
func (c *Catalog) lacks(e entry) (field string, reason func() string) {
	if c == nil {
		return "", nil
	}
	switch e.layer {
	case ChestLayer:
		return "", nil
	case FootingLayer:
		return unknown(c.Footings, e.set, "footing", "footing")
	case FloorLayer:
		return unknown(c.Floors, e.set, "set", "floor set")
	case StairLayer:
		return unknown(c.Stairs, e.set, "set", "stair set")
	case RoofLayer:
		return unknown(c.Roofs, e.set, "set", "roof set")
	case FurnitureLayer:
		return unknown(c.Furniture, e.set, "item", "furniture")
	}
	if set, known := c.Walls[e.set]; !known {
		return unknown(c.Walls, e.set, "set", "wall set")
	} else if name := e.set; e.kind == Crenel && !set.Crenellated {
		return "set", func() string { return "the wall set " + quoted(name) + " has no crenellations" }
	}
	if e.inside != "" {
		return unknown(c.Walls, e.inside, "inside", "wall set")
	}
	return "", nil
}

func unknown[T any](known map[string]T, name, field, what string) (string, func() string) {
	if _, ok := known[name]; ok {
		return "", nil
	}
	return field, func() string {
		return "there is no " + what + " " + quoted(name) + suggest.Hint(name, slices.Collect(maps.Keys(known)))
	}
}
