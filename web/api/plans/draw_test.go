package plans

import (
	"context"
	"encoding/json"
	"errors"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/google/go-cmp/cmp"

	"brickyard/plan"
	"brickyard/plan/masonry"
	"brickyard/web/api/internal/common"
	"brickyard/web/route"
)

// screen is what a page makes of the answers.
type screen struct {
	Pieces map[string]string
	Guides string
}

func (s *screen) apply(t *testing.T, d Drawn) {
	t.Helper()
	if d.Whole {
		s.Pieces = map[string]string{}
	}
	for _, key := range d.Remove {
		if s.Pieces[key] == "" {
			t.Fatalf("%s is removed, but was not shown", key)
		}
		delete(s.Pieces, key)
	}
	for _, piece := range d.Set {
		if s.Pieces[piece.Key] == string(piece.Parts) {
			t.Fatalf("%s is sent again as it was", piece.Key)
		}
		s.Pieces[piece.Key] = string(piece.Parts)
	}
	if d.Rooms != nil {
		text, _ := json.Marshal([]any{d.Rooms, d.Foundation, d.Marks, d.FrontDoor})
		s.Guides = string(text)
	}
}

func anyOf[T any](random *rand.Rand, choices ...T) T { return choices[random.IntN(len(choices))] }

func anyKey[T any](random *rand.Rand, m map[string]T) string {
	return anyOf(random, slices.Sorted(maps.Keys(m))...)
}

func anyStroke(random *rand.Rand, c *plan.Catalog, library *plan.Plan) plan.Stroke {
	s := plan.Stroke{
		Storey: random.IntN(5) / 3, From: plan.Tile{X: random.IntN(14) - 1, Y: random.IntN(11)},
		Remove: random.IntN(6) == 0, Whole: random.IntN(5) == 0, Facing: anyOf(random, plan.Directions[:]...),
		Set: anyKey(random, c.Walls), Floor: "plank", Footing: "stone", Item: anyKey(random, c.Furniture), Room: anyKey(random, c.Rooms),
	}
	if random.IntN(3) > 0 {
		s.To = &plan.Tile{X: s.From.X + random.IntN(7) - 3, Y: s.From.Y + random.IntN(7) - 3}
	}
	s.Tool = anyOf[plan.Tool](random, "foundation", "wall_it_in", "room", "wall", "floor", "opening", "front_door", "stair", "roof",
		"auto_roof", "terrace", "furniture", "chest", "move", "furnish", "brush", "sledgehammer", "library")
	switch s.Tool {
	case plan.FloorTool:
		s.Set = anyKey(random, c.Floors)
	case plan.StairTool:
		s.Set = anyKey(random, c.Stairs)
	case plan.RoofTool, plan.AutoRoofTool:
		s.Set = anyKey(random, c.Roofs)
	case plan.FoundationTool:
		s.Set = "stone"
	case plan.LibraryTool:
		s.Plan = library
	case plan.OpeningTool, plan.FrontDoorTool, plan.BrushTool, plan.SledgehammerTool:
		s.Side = anyOf(random, "", plan.North, plan.East, plan.South)
	}
	return s
}

func TestTheChangesAddUpToTheWholePicture(t *testing.T) {
	e, changes := newEasel(t), 0
	for seed, kind := range []string{"cottage", "house", "tower"} {
		random, start := rand.New(rand.NewPCG(uint64(seed), 1)), e.template(kind, 12, 11)
		library := start.Excerpt(plan.Tile{X: 3, Y: 3}, plan.Tile{X: 6, Y: 6}, e.catalog.Plan())
		var page screen
		last, view := e.draw(members{"plan": start}), members{}
		page.apply(t, last)
		id := last.PlanID
		for step := range 50 {
			if random.IntN(4) == 0 {
				view = members{
					"storey": random.IntN(3), "walls": anyOf(random, "down", "cutaway", "up", "roof"),
					"roofs": random.IntN(3) == 0, "toward": anyOf(random, "ne", "se", "sw", "nw"),
				}
			}
			stroke := anyStroke(random, e.catalog.Plan(), library)
			last = e.draw(members{"plan_id": id, "stroke": stroke, "keep": true, "view": view, "shown": last.Picture})
			page.apply(t, last)
			fresh := members{"plan_id": id, "view": view}
			if last.Changed {
				changes++
				fresh = members{"plan": last.Result.Plan, "view": view}
			}
			var want screen
			whole := e.draw(fresh)
			want.apply(t, whole)
			if last.Whole || !whole.Whole || whole.Picture != last.Picture || whole.Storeys != last.Storeys || !cmp.Equal(page, want) {
				t.Fatalf("seed %d, step %d: the page differs after %+v in the view %v", seed, step, stroke, view)
			}
			if len(last.Footprint) == 0 || last.Changed != (last.Result != nil && last.Result.PlanID != id) {
				t.Fatalf("seed %d, step %d: %+v has the footprint %v, and changed is %t", seed, step, stroke, last.Footprint, last.Changed)
			}
			if last.Changed && random.IntN(2) == 0 {
				id = last.Result.PlanID
			}
		}
	}
	if changes < 30 {
		t.Errorf("only %d strokes changed anything", changes)
	}
}

var smallRoom = plan.Stroke{Tool: plan.RoomTool, From: plan.Tile{X: 1, Y: 1}, To: &plan.Tile{X: 4, Y: 3}, Set: "stone", Floor: "plank", Footing: "stone"}

func TestARefusedStrokeHasItsReasonAndFootprintAndChangesNothing(t *testing.T) {
	e := newEasel(t)
	room := e.draw(members{"plan": plan.New(8, 8), "stroke": smallRoom, "keep": true})
	for _, c := range []struct {
		stroke members
		reason string
		first  plan.Line
	}{
		{members{"tool": "floor", "set": "plank", "from": plan.Tile{X: 6}, "to": plan.Tile{X: 8}}, "That is off the lot.", plan.Line{6, 0, 9, 0}},
		{members{"tool": "opening", "side": "south", "from": plan.Tile{X: 6}}, "The door needs a full wall to go in.", plan.Line{6, 1, 7, 1}},
		{members{"tool": "floor", "set": "plank", "storey": 1}, "A house has only one storey.", plan.Line{0, 0, 1, 0}},
		{members{"tool": "floor", "set": "plonk"}, `There is no floor set "plonk"; did you mean "plank"?`, plan.Line{0, 0, 1, 0}},
		{members{"tool": "floor"}, "The set is missing.", plan.Line{0, 0, 1, 0}},
	} {
		got := e.draw(members{"plan_id": room.Result.PlanID, "stroke": c.stroke, "keep": true, "shown": room.Picture, "limits": members{"storeys": 1}})
		if got.Refusal != c.reason || got.Footprint[0] != c.first {
			t.Errorf("%v is refused with %q at %v", c.stroke, got.Refusal, got.Footprint)
		}
		if got.Changed || got.Result != nil || got.Picture != room.Picture || len(got.Set)+len(got.Remove) > 0 || got.Rooms != nil {
			t.Errorf("%v changed something: %+v", c.stroke, got)
		}
	}
}

func TestBadInputToDrawNamesItsFault(t *testing.T) {
	e, empty := newEasel(t), plan.New(8, 8)
	for want, body := range map[string]members{
		"either a plan or a plan_id":      {},
		"Give either":                     {"plan": empty, "plan_id": "x"},
		`has no field "widht"`:            {"plan": members{"version": 1, "w": 8, "h": 8, "widht": 1}},
		"plan: must be an object":         {"plan": 7},
		"stroke: must be an object":       {"plan": empty, "stroke": []int{}},
		`stroke: has no field "sied"`:     {"plan": empty, "stroke": members{"tool": "wall", "sied": "north"}},
		"tool: is missing":                {"plan": empty, "stroke": members{}},
		"tool: must be one of":            {"plan": empty, "stroke": members{"tool": "axe"}},
		"side: must be one of":            {"plan": empty, "stroke": members{"tool": "wall", "side": "up"}},
		"from.x: must be a whole number":  {"plan": empty, "stroke": members{"tool": "wall", "from": members{"x": 0.5, "y": 0}}},
		"to.y: is missing":                {"plan": empty, "stroke": members{"tool": "wall", "to": members{"x": 1}}},
		"seed: must be":                   {"plan": empty, "stroke": members{"tool": "furnish", "seed": -1}},
		"set: is longer":                  {"plan": empty, "stroke": members{"tool": "wall", "set": strings.Repeat("x", 41)}},
		"plan.footing: is missing":        {"plan": empty, "stroke": members{"tool": "library", "plan": members{"version": 1, "w": 1, "h": 1, "foundation": []plan.Tile{{}}}}},
		"view's storey":                   {"plan": empty, "view": members{"storey": -1}},
		"view's walls":                    {"plan": empty, "view": members{"walls": "half"}},
		"view's toward":                   {"plan": empty, "view": members{"toward": "n"}},
		"storeys cannot be this number":   {"plan": empty, "limits": members{"storeys": -1}},
		"and at most 2097152 are allowed": {"plan": strings.Repeat("x", plan.MaxBytes)},
	} {
		if _, failure := e.try(e.routes[0], body); failure == nil || failure.Code != route.BadRequest || !strings.Contains(failure.Text, want) {
			t.Errorf("%v, not %q", failure, want)
		}
	}
}

func TestAnAccountKnowsOnlyItsOwnPlansAndPictures(t *testing.T) {
	e := newEasel(t)
	first := e.draw(members{"plan": e.template("cottage", 12, 11)})
	e.account++
	if _, failure := e.try(e.routes[0], members{"plan_id": first.PlanID}); failure == nil || failure.Code != route.NotFound {
		t.Errorf("another's plan gave %v", failure)
	}
	if !e.draw(members{"plan": plan.New(8, 8), "shown": first.Picture}).Whole {
		t.Error("another's picture is known")
	}
}

func TestANewCatalogRedrawsAndReprices(t *testing.T) {
	e := newEasel(t)
	floor := plan.Stroke{Tool: plan.FloorTool, From: plan.Tile{X: 6}, Set: "plank"}
	id := e.draw(members{"plan": plan.New(8, 8), "stroke": smallRoom, "keep": true}).Result.PlanID
	before := e.draw(members{"plan_id": id})
	var err error
	e.catalog, err = masonry.ReadCatalog([]byte(`{"chest": {"bricks": ["brick 2x2 red at 0 0 0"]},
		"floors": {"plank": {"colors": "red", "pattern": "boards", "cost": [{"lot": 31, "count": 7}]}}}`))
	if err != nil {
		t.Fatal(err)
	}
	if tip := e.draw(members{"plan_id": id, "stroke": floor}).Tip; tip != "+1 floor tile · 7 bricks" {
		t.Errorf("the tip is %q", tip)
	}
	if after := e.draw(members{"plan_id": id, "shown": before.Picture}); len(after.Set) == 0 {
		t.Error("the old bricks are left")
	}
}

func TestTheEyedropperGivesAStrokeOrARefusal(t *testing.T) {
	e := newEasel(t)
	id := e.draw(members{"plan": plan.New(8, 8), "stroke": smallRoom, "keep": true}).Result.PlanID
	text, _ := e.try(e.routes[1], members{"plan_id": id, "stroke": members{"from": plan.Tile{X: 2, Y: 2}}})
	if want := `{"stroke":{"tool":"floor","from":{"x":2,"y":2},"set":"plank"}}` + "\n"; string(text) != want {
		t.Errorf("it took %s", text)
	}
	_, failure := e.try(e.routes[1], members{"plan_id": id, "stroke": members{}})
	if failure == nil || *failure != (route.Error{Code: route.Refused, Text: "There is nothing here."}) {
		t.Errorf("bare ground gave %v", failure)
	}
}

func TestAnAccountMakesRoomOnlyAmongItsOwnThings(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		m := newMemory[int](2*leastCharge, 3*leastCharge)
		kept := func(account int64, ids string) (found string) {
			for _, id := range ids {
				if _, ok := m.get(account, string(id)); ok {
					found += string(id)
				}
			}
			return found
		}
		for account := range int64(3) {
			for _, id := range "abac" {
				m.put(account, string(id), 0, 1)
			}
		}
		if got := []string{kept(0, "abc"), kept(1, "abc"), kept(2, "abc")}; !slices.Equal(got, []string{"ac", "c", ""}) {
			t.Errorf("the accounts have %q", got)
		}
		time.Sleep(forgetAfter + time.Second)
		m.put(2, "d", 0, 2*leastCharge)
		m.put(2, "e", 0, 2*leastCharge+1)
		if got := kept(0, "abc") + kept(2, "de"); got != "d" {
			t.Errorf("after a rest they have %q", got)
		}
	})
}

func TestAnAccountWaitsOnlyForItself(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		turns := newFairTurns(2)
		enter := func(account int64) (func(), error) {
			ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
			defer cancel()
			return turns.take(ctx, account)
		}
		leave, _ := enter(1)
		if _, err := enter(2); err != nil {
			t.Errorf("another account: %v", err)
		}
		if _, err := enter(1); !errors.Is(err, common.ErrBusy) {
			t.Errorf("a second request at once: %v", err)
		}
		time.AfterFunc(time.Second, leave)
		if _, err := enter(1); err != nil {
			t.Errorf("the next request: %v", err)
		}
	})
}
