package plan

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"
)

func TestEachIssueHasItsPlace(t *testing.T) {
	edge := func(p *Plan, storey, x, y int, side Direction, kind EdgeKind) {
		p.SetEdge(storey, Edge{Tile: xy(x, y), Side: side, Kind: kind, Set: "stone"})
	}
	item := func(p *Plan, name string, storey, x, y int) {
		p.Furniture = append(p.Furniture, Furniture{storey, xy(x, y), name, South})
	}
	// Each case is all the issues of the lofted hut after a change, with warnings marked by "?".
	cases := map[string]func(p *Plan, r *Rules){
		"off_lot 0 16,0":        func(p *Plan, _ *Rules) { p.SetFoundation(xy(16, 0), "") },
		"off_lot 0 -1,3":        func(p *Plan, _ *Rules) { p.SetFoundation(xy(-1, 3), "") },
		"not_in_catalog 0 3,3":  func(p *Plan, _ *Rules) { p.SetFloor(0, xy(3, 3), "lava") },
		"off_foundation 0 12,3": func(p *Plan, _ *Rules) { p.SetFloor(0, xy(12, 3), "plank") },
		"off_foundation 0 10,4": func(p *Plan, _ *Rules) { edge(p, 0, 10, 4, North, Wall) },
		"off_foundation 0 12,5": func(p *Plan, _ *Rules) {
			p.SetFoundation(xy(12, 5), NorthWest)
			p.SetDiagonal(0, Diagonal{xy(12, 5), Falling, Wall, "stone"})
		},
		"unsupported 1 11,5": func(p *Plan, _ *Rules) {
			edge(p, 1, 9, 5, East, Door)
			p.SetFloor(1, xy(10, 5), "plank")
			p.SetFloor(1, xy(11, 5), "plank")
		},
		"unsupported 1 12,7": func(p *Plan, _ *Rules) { edge(p, 1, 12, 7, West, Wall) },
		"unsupported 1 11,2": func(p *Plan, _ *Rules) { p.Roofs[0].W += 2 },
		"no_door 0 2,2":      func(p *Plan, _ *Rules) { edge(p, 0, 5, 8, South, Arch) },
		"cut_off 0 2,2":      func(p *Plan, _ *Rules) { item(p, "barrel", 0, 3, 2); item(p, "barrel", 0, 2, 3) },
		"cut_off 1 2,8":      func(p *Plan, _ *Rules) { item(p, "barrel", 1, 3, 8); item(p, "barrel", 1, 2, 7) },

		"opening_off_wall 0 4,6":  func(p *Plan, _ *Rules) { edge(p, 0, 4, 6, North, Window) },
		"opening_on_corner 0 2,2": func(p *Plan, _ *Rules) { edge(p, 0, 2, 2, North, Slit) },

		"stair_blocked 0 6,3; ?dead_space 1 2,2":  func(p *Plan, _ *Rules) { edge(p, 0, 6, 3, West, Low) },
		"stair_blocked 0 5,3; ?dead_space 1 2,2":  func(p *Plan, _ *Rules) { edge(p, 1, 5, 3, West, Wall) },
		"stair_approach 0 3,3; ?dead_space 1 2,2": func(p *Plan, _ *Rules) { edge(p, 0, 4, 3, West, Wall) },
		"stair_landing 1 8,3; ?dead_space 1 2,2": func(p *Plan, _ *Rules) {
			p.Storeys[1].Floors = slices.DeleteFunc(p.Storeys[1].Floors, func(f Floor) bool { return f.Tile == xy(8, 3) })
		},
		"roof_overlap 1 4,4": func(p *Plan, _ *Rules) { p.Roofs = append(p.Roofs, Roof{1, xy(4, 4), 2, 2, "slate"}) },
		"roof_overlap 0 4,4": func(p *Plan, _ *Rules) { p.Roofs = append(p.Roofs, Roof{0, xy(4, 4), 2, 2, "slate"}) },

		"furniture_misplaced 0 12,3": func(p *Plan, _ *Rules) { item(p, "stool", 0, 12, 3) },
		"furniture_misplaced 1 5,3":  func(p *Plan, _ *Rules) { item(p, "stool", 1, 5, 3) },
		"furniture_misplaced 0 3,6":  func(p *Plan, _ *Rules) { item(p, "bed", 0, 3, 5); edge(p, 0, 3, 6, North, Low) },
		"furniture_overlap 0 3,6; furniture_overlap 0 3,6": func(p *Plan, _ *Rules) {
			item(p, "bed", 0, 3, 5)
			item(p, "stool", 0, 3, 6)
		},
		"furniture_blocks 0 3,3; cut_off 1 2,2": func(p *Plan, _ *Rules) { item(p, "barrel", 0, 3, 3) },
		"furniture_blocks 1 8,3; cut_off 1 2,2": func(p *Plan, _ *Rules) { item(p, "barrel", 1, 8, 3) },
		"furniture_blocks 0 5,8; chest_unreachable 0 9,8; cut_off 0 2,2; cut_off 1 2,2": func(p *Plan, _ *Rules) {
			item(p, "barrel", 0, 5, 8)
		},
		"no_chest 0 2,2":          func(p *Plan, _ *Rules) { p.Chest = nil },
		"chest_unreachable 0 9,8": func(p *Plan, _ *Rules) { item(p, "barrel", 0, 8, 8); edge(p, 0, 9, 8, North, Wall) },

		"too_many_storeys 1 2,2":   func(_ *Plan, r *Rules) { r.Storeys = 1 },
		"too_many_pieces 0 9,8":    func(p *Plan, r *Rules) { r.Pieces = len(p.Pieces()) - 1 },
		"too_much_furniture 0 4,6": func(p *Plan, r *Rules) { item(p, "stool", 0, 3, 6); item(p, "stool", 0, 4, 6); r.Furniture = 1 },

		"?doors_face_away 0 5,2": func(p *Plan, _ *Rules) { edge(p, 0, 5, 8, South, Wall); edge(p, 0, 5, 2, North, Door) },
		"?doors_face_away 0 2,5": func(p *Plan, _ *Rules) { edge(p, 0, 5, 8, South, Wall); edge(p, 0, 2, 5, West, Door) },
		"?dark_room 1 2,2":       func(p *Plan, _ *Rules) { edge(p, 1, 5, 8, South, Wall) },
		"?no_roof 1 9,2":         func(p *Plan, _ *Rules) { p.Roofs[0].W-- },
		"?dead_space 0 4,2":      func(p *Plan, _ *Rules) { edge(p, 0, 4, 2, West, Wall); edge(p, 0, 8, 2, West, Wall) },
		"?dead_space 0 2,2; ?dark_room 0 2,2": func(p *Plan, _ *Rules) {
			p.SetDiagonal(0, Diagonal{xy(2, 2), Rising, Wall, "stone"})
		},
		"?furniture_unobtainable 0 3,6": func(p *Plan, r *Rules) { item(p, "stool", 0, 3, 6); r.Obtainable = map[string]bool{} },
		"?furniture_missing 0 4,6": func(p *Plan, r *Rules) {
			item(p, "stool", 0, 3, 6)
			item(p, "stool", 0, 4, 6)
			r.Available = map[string]int{"stool": 1}
		},
		"": func(p *Plan, r *Rules) { // all that is only just allowed
			item(p, "stool", 0, 5, 8)
			edge(p, 1, 9, 5, East, Door)
			p.SetFloor(1, xy(10, 5), "plank")
			edge(p, 1, 10, 5, East, Low)
			r.Storeys, r.Pieces, r.Furniture, r.Available = 2, len(p.Pieces())-1, 1, map[string]int{"stool": 1}
		},
	}
	manual, err := os.ReadFile("../docs/plan-format.md")
	if err != nil {
		t.Fatal(err)
	}
	for want, change := range cases {
		p, rules := loftedHut(t), yard
		change(p, &rules)
		report := p.Check(rules)
		var got []string
		for i, issue := range slices.Concat(report.Problems, report.Warnings) {
			line := fmt.Sprintf("%s %d %d,%d", issue.Code, issue.Storey, issue.X, issue.Y)
			if i >= len(report.Problems) {
				line = "?" + line
			}
			got = append(got, line)
			if !strings.Contains(string(manual), "`"+issue.Code+"`") {
				t.Errorf("%s is not in the manual", issue.Code)
			}
		}
		if strings.Join(got, "; ") != want {
			t.Errorf("got %q, want %q", strings.Join(got, "; "), want)
		}
	}
}

func TestAnEmptyPlanHasNoIssues(t *testing.T) {
	wantSound(t, nil)
	wantSound(t, New(16, 12))
}

func TestAReportIsBounded(t *testing.T) {
	p := drawn(t, nil, Stroke{Tool: FloorTool, To: &Tile{15, 11}, Set: "plank"})
	if got := len(p.Check(yard).Problems); got != MaxIssues+2 {
		t.Errorf("%d problems, want %d of the floors, no door and no chest", got, MaxIssues)
	}
}

func TestStairsRiseInEveryDirection(t *testing.T) {
	for way, bottom := range map[Direction]Tile{North: {3, 7}, East: {4, 5}, South: {3, 3}, West: {7, 5}} {
		p := drawn(t, hut(t), roomStroke(1, 2, 2, 9, 8), openingStroke(1, 5, 8, South, Window), roofAll)
		if p.Layout(nil).Walk().Reaches(1, xy(9, 2)) {
			t.Fatal("the loft is reached without a stair")
		}
		q := drawn(t, p, Stroke{Tool: StairTool, From: bottom, Facing: way, Set: "wood"})
		wantSound(t, q)
		var well []Tile
		for _, piece := range Diff(p, q).Removed {
			well = append(well, piece.Tile)
		}
		if want := slices.SortedFunc(slices.Values(q.Stairs[0].Tiles()), compareTiles); !slices.Equal(well, want) {
			t.Errorf("rising %s, the well is %v, want %v", way, well, want)
		}
	}
}

// fullHouse has four storeys of rooms, with stairs, doors and windows, and furniture in every third column.
func fullHouse(t testing.TB, w, h int) (*Plan, Rules) {
	rules := yard
	rules.W, rules.H = MaxLot, MaxLot
	p := New(MaxLot, MaxLot)
	apply := func(s Stroke) {
		var err error
		if p, err = p.Apply(s, rules); err != nil {
			t.Fatal(err)
		}
	}
	for s := range MaxStoreys {
		apply(roomStroke(s, 0, 0, 7, h-1))
		apply(roomStroke(s, 8, 0, w-1, h-1))
		apply(openingStroke(s, 8, h-1, West, Door))
		apply(Stroke{Tool: OpeningTool, Storey: s, Side: North, Kind: Window, Whole: true})
		if s > 0 {
			apply(Stroke{Tool: StairTool, Storey: s - 1, From: xy(1, s%2), Facing: East, Set: "wood"})
		}
		for tile := range (area{xy(0, 3), w, h - 4}).tiles {
			if len(p.Furniture) < MaxFurniture && tile.X%3 != 1 && tile.X != 8 {
				p.Furniture = append(p.Furniture, Furniture{s, tile, "barrel", South})
			}
		}
	}
	apply(openingStroke(0, 4, h-1, South, Door))
	apply(Stroke{Tool: ChestTool, From: xy(7, 0)})
	apply(roofAll)
	return p, rules
}

// BenchmarkCheck has writing the same plan as JSON for its baseline. The last plan is at both limits, and
// reaches to the far corner of the largest lot.
func BenchmarkCheck(b *testing.B) {
	for _, size := range []struct {
		w, h   int
		spread bool
	}{{11, 8, false}, {17, 13, false}, {23, 21, false}, {23, 21, true}} {
		p, rules := fullHouse(b, size.w, size.h)
		if size.spread {
			for i := range MaxFurniture - len(p.Furniture) {
				p.Furniture = append(p.Furniture, Furniture{i % MaxStoreys, xy(1+i/MaxStoreys%3*3, 3+i/MaxStoreys/3), "stool", South})
			}
			for i := range MaxPieces - p.Check(rules).Pieces {
				p.SetFoundation(xy(MaxLot-1-i%MaxLot, MaxLot-1-i/MaxLot), "")
			}
		}
		p.Normalize()
		report := p.Check(rules)
		if len(report.Problems) > 0 {
			b.Fatal(report.Problems)
		}
		data := p.JSON()
		run := func(name string, work func()) {
			b.Run(fmt.Sprintf("pieces=%d+%d/%s", report.Pieces, report.Furniture, name), func(b *testing.B) {
				for b.Loop() {
					work()
				}
				b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*(report.Pieces+report.Furniture)), "ns/piece")
			})
		}
		run("check", func() { p.Check(rules) })
		run("baseline", func() { p.JSON() })
		run("read", func() { _, _ = Read(data) })
		run("stroke", func() { _, _ = p.Apply(wallStroke(9, 2, 11, 2), rules) })
	}
}
