package plan

import (
	"encoding/json"
	"maps"
	"slices"
	"strconv"
)

var strokeKeys = []string{
	"tool", "storey", "from", "to", "remove", "whole", "side", "layer", "corner", "face",
	"set", "inside", "floor", "footing", "kind", "item", "facing", "turns", "room", "seed", "plan",
}

// farthest bounds a stroke's numbers. A pointer near the horizon is far off the lot, which is for Apply to refuse.
const farthest = 1 << 30

// ReadStroke reads a stroke's JSON form as strictly as Read does a plan's. Its errors are *FieldError,
// whose field is "stroke" for the whole. No field is required: the eyedropper's click has no tool.
func ReadStroke(data []byte) (s Stroke, err error) {
	if !json.Valid(data) {
		return s, refuse("stroke", "is not JSON")
	}
	r := &reader{text: data, whole: "stroke"}
	if r.object(strokeKeys, 0, func(key string) { r.strokeField(&s, key) }); r.err != nil {
		return Stroke{}, r.err
	}
	if s.Plan != nil {
		err = inLibraryPlan(checkWhole(s.Plan))
	}
	return s, firstError(err, s.validateChoices())
}

func (r *reader) strokeField(s *Stroke, key string) {
	texts := map[string]*string{
		"side": (*string)(&s.Side), "layer": (*string)(&s.Layer), "corner": (*string)(&s.Corner), "face": (*string)(&s.Face),
		"kind": (*string)(&s.Kind), "facing": (*string)(&s.Facing),
		"set": &s.Set, "inside": &s.Inside, "floor": &s.Floor, "footing": &s.Footing, "item": &s.Item, "room": &s.Room,
	}
	switch key {
	case "tool":
		s.Tool = oneOf(r, slices.Sorted(maps.Keys(tools)))
	case "storey":
		s.Storey = r.number(0, MaxStoreys)
	case "from":
		s.From = r.point()
	case "to":
		s.To = new(r.point())
	case "remove":
		s.Remove = r.boolean()
	case "whole":
		s.Whole = r.boolean()
	case "turns":
		s.Turns = r.number(-farthest, farthest)
	case "seed":
		var err error
		if s.Seed, err = strconv.ParseUint(r.word(), 10, 64); err != nil {
			r.fail("must be a whole number that is not negative")
		}
	case "plan":
		s.Plan = new(Plan)
		r.plan(s.Plan)
	default:
		if *texts[key] = r.string(); len(*texts[key]) > MaxName {
			r.fail("is longer than %d bytes", MaxName)
		}
	}
}

func (r *reader) point() (t Tile) {
	r.object([]string{"x", "y"}, 2, func(key string) {
		if n := r.number(-farthest, farthest); key == "x" {
			t.X = n
		} else {
			t.Y = n
		}
	})
	return t
}
