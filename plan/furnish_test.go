package plan_test

import (
	"bytes"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"brickyard/plan"
)

func furnishCatalog() *plan.Catalog {
	standing := func(w, h int, back bool) plan.FurnitureKind {
		return plan.FurnitureKind{W: w, H: h, Blocks: true, Back: back}
	}
	return &plan.Catalog{
		Footings: map[string]plan.Set{"stone": {}}, Floors: map[string]plan.Set{"plank": {}}, Stairs: map[string]plan.Set{"wood": {}},
		Walls: map[string]plan.WallSet{"stone": {}},
		Furniture: map[string]plan.FurnitureKind{
			"bed": standing(1, 2, true), "wardrobe": standing(1, 1, true), "piano": standing(3, 1, true), "hayrick": standing(9, 9, false),
			"table": standing(2, 1, false), "chair": standing(1, 1, false), "anvil": standing(1, 1, false), "mat": {W: 2, H: 1},
		},
		Rooms: map[string][]string{
			"bedsit": {"bed", "lost", "hayrick", "wardrobe", "piano", "table", "chair", "chair"},
			"lumber": slices.Repeat([]string{"anvil", "table", "chair", "mat", "piano", "bed"}, 8),
		},
	}
}

// bareRoom is w by h tiles at (1, 1), with a door to the south, the chest, and windows all along the north and west.
func bareRoom(w, h int) *plan.Plan {
	p := plan.New(12, 12)
	p.Footing = "stone"
	for i := range w * h {
		t := plan.Tile{X: 1 + i%w, Y: 1 + i/w}
		p.SetFoundation(t, "")
		p.SetFloor(0, t, "plank")
		for _, side := range plan.Directions {
			if out := t.Step(side, 1); out.X < 1 || out.X > w || out.Y < 1 || out.Y > h {
				kind := plan.Wall
				if out.Y < 1 && t.X > 1 && t.X < w || out.X < 1 && t.Y > 1 && t.Y < h {
					kind = plan.Window
				}
				p.SetEdge(0, plan.Edge{Tile: t, Side: side, Kind: kind, Set: "stone"})
			}
		}
	}
	p.SetEdge(0, plan.Edge{Tile: plan.Tile{X: 2, Y: h}, Side: plan.South, Kind: plan.Door, Set: "stone"})
	p.Chest = &plan.Chest{Tile: plan.Tile{X: w, Y: h}, Facing: plan.South}
	p.Normalize()
	return p
}

func TestFurnishPlacesAsAPersonWould(t *testing.T) {
	c, bare := furnishCatalog(), bareRoom(6, 6)
	before, layouts := bare.JSON(), map[string]bool{}
	for seed := range uint64(20) {
		p, err := bare.Furnish(0, plan.Tile{X: 3, Y: 3}, "bedsit", c, seed)
		if err != nil {
			t.Fatal(err)
		}
		layouts[string(p.JSON())] = true
		var items []string
		l := p.Layout(c)
		for _, f := range p.Furniture {
			items = append(items, f.Item)
			behind, backed := l.Edge(0, f.Tiles(c)[0], f.Facing.Opposite())
			if !backed {
				behind, backed = l.Edge(0, f.Tiles(c)[len(f.Tiles(c))-1], f.Facing.Opposite())
			}
			atTable := slices.ContainsFunc(p.Furniture, func(o plan.Furniture) bool {
				return o.Item == "table" && slices.Contains(o.Tiles(c), f.Step(f.Facing, 1))
			})
			if c.Furniture[f.Item].Back && !backed || f.Item == "wardrobe" && behind.Kind != plan.Wall || f.Item == "chair" && !atTable {
				t.Errorf("seed %d: %+v is out of place", seed, f)
			}
		}
		slices.Sort(items)
		if got := strings.Join(items, " "); got != "bed chair chair piano table wardrobe" {
			t.Errorf("seed %d placed %s", seed, got)
		}
		if again, _ := p.Furnish(0, plan.Tile{X: 3, Y: 3}, "bedsit", c, seed+1); !bytes.Equal(again.JSON(), p.JSON()) {
			t.Errorf("seed %d: furnishing twice added furniture", seed)
		}
	}
	if len(layouts) < 5 || !bytes.Equal(before, bare.JSON()) {
		t.Errorf("%d layouts from 20 seeds, or the plan was changed", len(layouts))
	}
}

func TestFurnishNeverMakesAProblem(t *testing.T) {
	c, random := furnishCatalog(), rand.New(rand.NewPCG(1, 2))
	rules, tried := plan.Rules{Catalog: c, W: 12, H: 12, Cantilever: 1}, 0
	for seed := range uint64(1200) {
		w, h := 3+random.IntN(6), 2+random.IntN(6)
		p := bareRoom(w, h)
		anywhere := func() plan.Tile { return plan.Tile{X: 1 + random.IntN(w), Y: 1 + random.IntN(h)} }
		for range random.IntN(9) {
			switch at := anywhere(); random.IntN(5) {
			case 0:
				p.SetDiagonal(0, plan.Diagonal{Tile: at, Slant: []plan.Slant{plan.Rising, plan.Falling}[random.IntN(2)], Kind: plan.Wall, Set: "stone"})
			case 1:
				p.Storeys[0].Floors = slices.DeleteFunc(p.Storeys[0].Floors, func(f plan.Floor) bool { return f.Tile == at })
			case 2:
				p.Furniture = append(p.Furniture, plan.Furniture{Tile: at, Item: "wardrobe", Facing: plan.Directions[random.IntN(4)]})
			default:
				p.SetEdge(0, plan.Edge{Tile: at, Side: plan.Directions[random.IntN(4)], Kind: []plan.EdgeKind{plan.Wall, plan.Low}[random.IntN(2)], Set: "stone"})
			}
		}
		if w >= 6 && seed%2 == 0 {
			stair := plan.Stair{Tile: plan.Tile{X: 2, Y: anywhere().Y}, Rises: plan.East, Set: "wood"}
			p.Stairs = append(p.Stairs, stair)
			for _, f := range p.Foundation {
				p.SetFloor(1, f.Tile, "plank")
			}
		}
		p.Normalize()
		if len(p.Check(rules).Problems) > 0 {
			continue
		}
		furnished, err := p.Furnish(random.IntN(len(p.Storeys)), anywhere(), "lumber", c, seed)
		if err != nil {
			continue // the tile has no floor
		}
		if problems := furnished.Check(rules).Problems; len(problems) > 0 {
			t.Fatalf("%v in %s", problems, furnished.JSON())
		}
		if len(furnished.Furniture) > len(p.Furniture) {
			tried++
		}
	}
	if tried < 300 {
		t.Errorf("only %d rooms were furnished", tried)
	}
}

func TestFurnishSaysWhatIsWrong(t *testing.T) {
	for _, test := range []struct {
		storey, x  int
		kind, want string
	}{
		{0, 2, "bedsitt", `there is no kind of room "bedsitt"; did you mean "bedsit"?`},
		{0, 900, "bedsit", "there is no floor to furnish at (900, 2) on storey 0"},
		{-1, 2, "bedsit", "there is no floor to furnish at (2, 2) on storey -1"},
	} {
		if _, err := bareRoom(4, 4).Furnish(test.storey, plan.Tile{X: test.x, Y: 2}, test.kind, furnishCatalog(), 1); err == nil || err.Error() != test.want {
			t.Errorf("got %v, want %s", err, test.want)
		}
	}
}
