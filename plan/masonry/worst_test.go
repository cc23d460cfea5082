package masonry_test

import (
	"maps"
	"slices"
	"testing"

	"brickyard/plan"
)

// heaps are drafts that the server admits, and so prices, with n entries of one sort spread over every storey.
func heaps(t testing.TB, n int) map[string]*plan.Plan {
	t.Helper()
	roof := func(p *plan.Plan, storey int, at plan.Tile, w, h, set int) {
		if at.X+w <= plan.MaxLot && at.Y+h <= plan.MaxLot {
			p.Roofs = append(p.Roofs, plan.Roof{Storey: storey, Tile: at, W: w, H: h, Set: []string{"thatch", "slate"}[set%2]})
		}
	}
	plans := map[string]*plan.Plan{}
	for name, add := range map[string]func(p *plan.Plan, storey int, at plan.Tile){
		"diagonals": func(p *plan.Plan, storey int, at plan.Tile) {
			p.Storey(storey).Diagonals = append(p.Storey(storey).Diagonals, plan.Diagonal{Tile: at, Slant: plan.Falling, Kind: plan.Window, Set: "timber"})
		},
		"stairs": func(p *plan.Plan, storey int, at plan.Tile) {
			p.Stairs = append(p.Stairs, plan.Stair{Storey: storey, Tile: plan.Tile{X: at.X, Y: at.Y%15*4 + at.Y/15}, Rises: plan.South, Set: "wood"})
		},
		"furniture": func(p *plan.Plan, storey int, at plan.Tile) {
			p.Furniture = append(p.Furniture, plan.Furniture{Storey: storey, Tile: at, Item: "bookcase", Facing: plan.East})
		},
		"heaped_roofs": func(p *plan.Plan, storey int, at plan.Tile) {
			roof(p, storey, at, plan.MaxLot-at.X, plan.MaxLot-at.Y, 0)
		},
		"small_roofs": func(p *plan.Plan, storey int, at plan.Tile) { roof(p, storey, at, 1, 1, at.X+at.Y) },
		"wider_roofs": func(p *plan.Plan, storey int, at plan.Tile) {
			i := at.Y*plan.MaxLot + at.X
			roof(p, storey, plan.Tile{X: i % 21 * 3, Y: i / 21 * 3}, 3, 3, i)
		},
		"lone_roofs": func(p *plan.Plan, storey int, at plan.Tile) {
			roof(p, storey, plan.Tile{X: at.X % 32 * 2, Y: at.Y*4 + at.X/32*2}, 1, 1, 0)
		},
	} {
		p := plan.New(plan.MaxLot, plan.MaxLot)
		for i := range n {
			add(p, i%plan.MaxStoreys, plan.Tile{X: i / plan.MaxStoreys % plan.MaxLot, Y: i / plan.MaxStoreys / plan.MaxLot})
		}
		p, err := plan.Read(p.JSON())
		if err == nil {
			err = p.Admit(plan.Rules{Catalog: builtIn(t).Plan()})
		}
		if err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		plans[name] = p
	}
	return plans
}

func TestADraftIsBuiltOnlyUpToTheHardLimits(t *testing.T) {
	plans := heaps(t, plan.MaxPieces+200)
	for name, most := range map[string]int{"diagonals": plan.MaxPieces, "furniture": plan.MaxFurniture} {
		if built := len(builtIn(t).Build(plans[name]).Pieces); built != most {
			t.Errorf("%s: %d pieces were built, not %d", name, built, most)
		}
	}
}

func BenchmarkWorstDrafts(b *testing.B) {
	c, plans := builtIn(b), heaps(b, plan.MaxEntries)
	for _, name := range slices.Sorted(maps.Keys(plans)) {
		p := plans[name]
		b.Run(name+"/check", func(b *testing.B) {
			for b.Loop() {
				p.Check(plan.Rules{Catalog: c.Plan()})
				plan.Refuge(p, p, c.Plan(), 1, plan.Tile{})
			}
		})
		b.Run(name+"/build", func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				total := 0
				for _, piece := range c.Build(p).Pieces {
					total += len(piece.Bricks)
				}
				b.ReportMetric(float64(total), "bricks")
			}
		})
	}
}
