// Package templates draws whole furnished houses from a seed.
//
// A kind describes its building on a sketch, as spaces, roofs and ways in. The sketch is squeezed until it fits the
// lot, and then the walls, windows, stairs, doors and furniture are found for it.
//
// This package is not offered to other programs.
package templates

import (
	"errors"
	"fmt"
	"hash/fnv"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"

	"brickyard/internal/suggest"
	"brickyard/plan"
)

// Kinds names the buildings that Make draws.
var Kinds = []string{"house", "cottage", "inn", "shop", "smithy", "workshop", "warehouse", "manor", "farmhouse", "tower"}

var descriptions = map[string]func(*sketch){
	"house": house, "cottage": cottage, "inn": inn, "shop": shop, "smithy": smithy,
	"workshop": workshop, "warehouse": warehouse, "manor": manor, "farmhouse": farmhouse, "tower": tower,
}

// ErrDoesNotFit is a lot too small for even the least building of a kind. It does not depend on the seed.
var ErrDoesNotFit = errors.New("does not fit the lot")

// Make draws a building for a lot of w by h tiles, with its front door to the south. The same arguments give the same
// plan on any machine. It has no problems under the hard limits and a cantilever of one tile.
func Make(kind, style string, w, h int, seed uint64, c *plan.Catalog) (*plan.Plan, error) {
	describe, ok := descriptions[kind]
	if !ok {
		return nil, unknown("template", kind, Kinds)
	}
	sets, ok := c.Styles[style]
	if !ok {
		return nil, unknown("style", style, slices.Sorted(maps.Keys(c.Styles)))
	}
	if min(w, h) < 1 || max(w, h) > plan.MaxLot {
		return nil, fmt.Errorf("a lot is 1 to %d tiles a side, not %d x %d", plan.MaxLot, w, h)
	}
	// Kinds and styles get numbers of their own, so that a street of one seed is not all of one mind.
	name := fnv.New64a()
	name.Write([]byte(kind + " " + style))
	s, fits := fit(describe, sets, w, h, *rand.NewPCG(seed, name.Sum64()))
	if !fits {
		return nil, fmt.Errorf("the %s %w: it needs %d x %d tiles, and the lot is %d x %d", kind, ErrDoesNotFit, s.bounds.w, s.bounds.h, w, h)
	}
	p, err := s.draw(w, h, c)
	if err == nil {
		err = sound(p, c)
	}
	if err != nil {
		return nil, fmt.Errorf("the %s cannot be built in the style %q: %w", kind, style, err)
	}
	return p, nil
}

func unknown(what, name string, known []string) error {
	hint := suggest.Hint(name, known)
	if hint == "" && len(known) > 0 {
		hint = "; choose from " + strings.Join(known, ", ")
	}
	return fmt.Errorf("there is no %s %q%s", what, name, hint)
}

// fit describes the building again and again, smaller each time and at last without its extras, until it fits.
// If it never does, the sketch is the least.
func fit(describe func(*sketch), style plan.Style, w, h int, random rand.PCG) (*sketch, bool) {
	try := func(across, down axis, plain bool) *sketch {
		across.slack, down.slack = false, false
		s := newSketch(&dice{random: new(random), across: across, down: down, plain: plain}, style)
		describe(s)
		return s
	}
	for _, plain := range []bool{false, true} {
		across, down := axis{growth: growth(w, 16)}, axis{growth: growth(h, 12)}
		for tighter := true; tighter; {
			s := try(across, down, plain)
			tooWide, tooDeep := s.bounds.w > w, s.bounds.h > h
			if !tooWide && !tooDeep {
				return s, true
			}
			across, down = s.across, s.down
			tighter = tooWide && across.tighten() || tooDeep && down.tighten()
		}
	}
	return try(axis{squeeze: plan.MaxLot}, axis{squeeze: plan.MaxLot}, true), false
}

// growth is by how many per cent lengths grow on a lot that is longer than the usual one.
func growth(lot, usual int) int { return min(max(0, (lot-usual)*75/usual), 45) }

// sound catches what a changed catalog does to a plan, such as a style whose sets are gone.
func sound(p *plan.Plan, c *plan.Catalog) error {
	rules := plan.Rules{Catalog: c, W: p.W, H: p.H, Cantilever: 1}
	if err := p.Admit(rules); err != nil {
		return err
	}
	if problems := p.Check(rules).Problems; len(problems) > 0 {
		return errors.New(problems[0].Text)
	}
	return nil
}
