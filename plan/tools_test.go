package plan

import (
	"maps"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"
)

func TestRemovingUndoesPlacing(t *testing.T) {
	bare := drawn(t, hut(t), Stroke{Tool: AutoRoofTool, Remove: true}, Stroke{Tool: ChestTool, Remove: true})
	lofted := drawn(t, bare, roomStroke(1, 2, 2, 9, 8))
	slab := drawn(t, nil, Stroke{Tool: FoundationTool, To: &Tile{3, 3}, Set: "timber"})
	for _, c := range []struct {
		p *Plan
		s Stroke
	}{
		{bare, Stroke{Tool: FoundationTool, From: xy(11, 1), To: &Tile{13, 3}}},
		{bare, Stroke{Tool: FoundationTool, From: xy(9, 2), Whole: true}},
		{slab, Stroke{Tool: WallItInTool, Set: "log"}},
		{bare, roomStroke(0, 10, 3, 13, 6)},
		{bare, wallStroke(4, 2, 4, 9)},
		{bare, wallStroke(7, 3, 3, 6)},
		{bare, Stroke{Tool: FloorTool, Storey: 1, From: xy(3, 3), To: &Tile{4, 4}, Set: "marble"}},
		{bare, Stroke{Tool: OpeningTool, From: xy(4, 2), Side: North, Kind: Slit, Whole: true}},
		{octagon(t), Stroke{Tool: OpeningTool, From: xy(2, 2), Kind: Window}},
		{lofted, Stroke{Tool: StairTool, From: xy(3, 7), Set: "wood"}},
		{bare, Stroke{Tool: RoofTool, From: xy(3, 3), Whole: true, Set: "thatch"}},
		{bare, Stroke{Tool: TerraceTool, From: xy(3, 3), Whole: true, Set: "stone", Kind: Crenel, Floor: "marble"}},
		{bare, Stroke{Tool: FurnitureTool, From: xy(3, 3), Item: "bed"}},
		{bare, Stroke{Tool: ChestTool, From: xy(3, 3)}},
		{bare, Stroke{Tool: FurnishTool, From: xy(3, 3), Room: "bedroom"}},
		{bare, Stroke{Tool: BrushTool, From: xy(3, 2), Side: North, Whole: true, Face: InsideFace, Set: "log"}},
		{bare, Stroke{Tool: LibraryTool, From: xy(11, 0), Plan: slab}},
	} {
		placed := drawn(t, c.p, c.s)
		c.s.Remove = true
		if back := drawn(t, placed, c.s); reflect.DeepEqual(placed, c.p) || !reflect.DeepEqual(back, c.p) {
			d := Diff(c.p, back)
			t.Errorf("%s did nothing, or removing lost %v and left %v", c.s.Tool, d.Removed, d.Added)
		}
	}
}

func TestToolsRefuseWhatCanNeverStand(t *testing.T) {
	p := drawn(t, loftedHut(t), wallStroke(2, 6, 5, 6))
	for _, c := range []struct {
		s             Stroke
		field, reason string
	}{
		{Stroke{Tool: "wal"}, "tool", `did you mean "wall"?`},
		{roomStroke(0, 12, 0, 16, 3), "to", "off the lot"},
		{roomStroke(4, 2, 2, 3, 3), "storey", "0 to 3"},
		{wallStroke(0, 0, 1<<30, 0), "to", "off the lot"},
		{Stroke{Tool: WallTool, Side: North, Set: "log", Kind: Crenel}, "set", "no crenellations"},
		{Stroke{Tool: FloorTool, Set: "plonk"}, "set", `did you mean "plank"?`},
		{Stroke{Tool: FloorTool, Set: "plank", Whole: true}, "from", "no room"},
		{Stroke{Tool: FoundationTool, From: xy(5, 2), Whole: true}, "from", "not an outer corner"},
		{openingStroke(0, 5, 5, North, Door), "from", "needs a full wall"},
		{openingStroke(0, 2, 2, West, Window), "from", "on a corner"},
		{Stroke{Tool: FrontDoorTool, From: xy(4, 8), Side: South}, "from", "must be a door"},
		{Stroke{Tool: StairTool, From: xy(2, 7), Set: "wood"}, "from", "crosses a wall"},
		{Stroke{Tool: StairTool, From: xy(6, 6), Set: "wood"}, "from", "another stair"},
		{Stroke{Tool: StairTool, Storey: 1, From: xy(9, 7), Set: "wood"}, "from", "to land on"},
		{Stroke{Tool: FurnitureTool, From: xy(5, 7), Item: "bed"}, "from", "doorway"},
		{Stroke{Tool: FurnitureTool, From: xy(9, 7), Item: "bed"}, "from", "overlaps"},
		{Stroke{Tool: ChestTool, From: xy(5, 3)}, "from", "stair"},
		{Stroke{Tool: MoveTool, From: xy(9, 8), To: &Tile{12, 8}}, "from", "no floor"},
		{Stroke{Tool: FurnishTool, From: xy(5, 5), Room: "bedrom"}, "room", "did you mean"},
		{Stroke{Tool: SledgehammerTool}, "from", "nothing here"},
		{Stroke{Tool: LibraryTool, From: xy(9, 0), Plan: p}, "from", "off the lot"},
		{Stroke{Tool: LibraryTool, Plan: &Plan{W: 1, H: 1, Chest: &Chest{Facing: "up"}}}, "plan.chest.facing", "must be one of"},
	} {
		_, err := p.Apply(c.s, yard)
		wantRefusal(t, err, c.field, c.reason)
	}
}

func TestTheFirstDoorIsTheFrontUntilAnotherIsChosen(t *testing.T) {
	p := drawn(t, nil, roomStroke(0, 2, 2, 9, 8), openingStroke(0, 2, 5, West, Door), openingStroke(0, 5, 8, South, Door), openingStroke(0, 9, 5, East, Door))
	if door, out, _ := p.Layout(nil).FrontDoor(); !door.Front || out != West {
		t.Errorf("the front door is %+v", door)
	}
	p = drawn(t, p, Stroke{Tool: FrontDoorTool, From: xy(9, 5), Side: East})
	if door, out, _ := p.Layout(nil).FrontDoor(); !door.Front || out != East {
		t.Errorf("the chosen front door is %+v", door)
	}
}

func TestBrushPaintsOneFace(t *testing.T) {
	p := drawn(t, hut(t), wallStroke(7, 2, 7, 9))
	for face, want := range map[Face][3]string{
		InsideFace: {"stone", "log", "log"}, OutsideFace: {"log", "stone", "plaster"}, "": {"log", "", "log"},
	} {
		pieces := piecesByKey(drawn(t, p, Stroke{Tool: BrushTool, From: xy(3, 1), Side: South, Whole: true, Face: face, Set: "log"}))
		outer, partition, nextDoor := pieces["0/west/2/5"], pieces["0/west/7/5"], pieces["0/west/10/5"]
		if got := [3]string{outer.Set, outer.Inside, partition.Set}; got != want || nextDoor.Set != "stone" || nextDoor.Inside != "" {
			t.Errorf("face %q: got %q, want %q; next door %+v", face, got, want, nextDoor)
		}
	}
	if d := Diff(p, drawn(t, p, Stroke{Tool: BrushTool, From: xy(8, 4), Whole: true, Set: "marble"})); len(d.Added) != 3*7 {
		t.Errorf("painting a room's floor added %v", d.Added)
	}
}

func TestMoveTurnsFurniture(t *testing.T) {
	p := drawn(t, hut(t), Stroke{Tool: FurnitureTool, From: xy(3, 3), Item: "bed"}, Stroke{Tool: MoveTool, From: xy(3, 4), To: &Tile{4, 4}, Turns: 1})
	if f := p.Furniture; len(f) != 1 || f[0].Facing != West || !slices.Equal(f[0].Tiles(yard.Catalog), []Tile{{4, 3}, {5, 3}}) {
		t.Errorf("furniture: %v", f)
	}
}

func TestTheEyedropperRemakesWhatTheSledgehammerBreaks(t *testing.T) {
	p, err := Read(version1(t))
	if err != nil {
		t.Fatal(err)
	}
	for _, piece := range p.Pieces() {
		if piece.Layer == PostLayer || piece.Kind != "" && piece.Kind.isOpening() {
			continue // a post is not drawn, and an opening needs its wall back first
		}
		click := Stroke{Tool: SledgehammerTool, Storey: piece.Storey, From: piece.Tile, Layer: piece.Layer}
		picked, err := p.Eyedropper(click, yard)
		broken := drawn(t, p, click)
		if err != nil || broken.entryCount() != p.entryCount()-1 {
			t.Fatalf("%s: %v, and %d entries of %d are left", piece.Key(), err, broken.entryCount(), p.entryCount())
		}
		if piece.Cut == "" {
			wantSamePlan(t, drawn(t, broken, picked), p)
		}
	}
	for storey := range 2 {
		p = drawn(t, p, Stroke{Tool: SledgehammerTool, Storey: storey, From: xy(-5, -5), To: &Tile{20, 20}, Remove: true})
	}
	wantSamePlan(t, p, New(16, 12))
}

func TestALibraryPlanTurnsWhole(t *testing.T) {
	house, err := Read(version1(t))
	if err != nil {
		t.Fatal(err)
	}
	p := house
	for turn := range 4 {
		p = drawn(t, nil, Stroke{Tool: LibraryTool, From: xy(3, 2), Turns: 1, Plan: p})
		_, out, _ := p.Layout(nil).FrontDoor()
		if report := p.Check(yard); len(report.Problems) > 0 || report.Pieces != house.Check(yard).Pieces || out != South.Turn(turn+1) {
			t.Errorf("after %d turns the door faces %s: %+v", turn+1, out, report)
		}
	}
	wantSamePlan(t, p.Excerpt(xy(3, 2), xy(18, 13), yard.Catalog), house)
	pair := drawn(t, house, Stroke{Tool: LibraryTool, From: xy(8, 0), Plan: house})
	if wantSound(t, pair); len(pair.Rooms(1)) != 2 || *pair.Chest != *house.Chest {
		t.Errorf("%d rooms upstairs, and the chest at %v", len(pair.Rooms(1)), pair.Chest)
	}
}

func pickOne[T any](random *rand.Rand, choices ...T) T { return choices[random.IntN(len(choices))] }

func randomStroke(random *rand.Rand, library *Plan) Stroke {
	tile := func() Tile { return xy(random.IntN(18)-1, random.IntN(14)-1) }
	s := Stroke{
		Tool: pickOne(random, slices.Sorted(maps.Keys(tools))...), Storey: pickOne(random, 0, 0, 0, 1, 1, 2, 3), From: tile(),
		Remove: random.IntN(5) == 0, Whole: random.IntN(4) == 0, Side: pickOne(random, "", "", "", North, East, South, West),
		Face: pickOne(random, "", InsideFace, OutsideFace), Set: pickOne(random, "stone", "stone", "log", "plank", "slate"),
		Inside: pickOne(random, "", "log"), Floor: "plank", Footing: "stone", Item: "bed", Room: "bedroom",
		Facing: pickOne(random, Directions[:]...), Turns: random.IntN(9) - 4, Plan: library,
	}
	if random.IntN(2) == 0 {
		s.To = new(tile())
	}
	if random.IntN(2) == 0 {
		s.Kind = pickOne(random, edgeKinds...)
	}
	if random.IntN(5) == 0 {
		s.Layer = pickOne(random, layerOrder...)
	}
	return s
}

func TestAnyStrokesLeaveTheirInputAndReadBack(t *testing.T) {
	library, taken := octagon(t), map[Tool]bool{}
	for seed := range uint64(25) {
		random, p := rand.New(rand.NewPCG(seed, 0)), loftedHut(t)
		for range 100 {
			s, before := randomStroke(random, library), p.Clone()
			q, err := p.Apply(s, yard)
			if !reflect.DeepEqual(p, before) {
				t.Fatalf("seed %d: %+v changed its input", seed, s)
			}
			if err != nil {
				continue
			}
			read, err := Read(q.JSON())
			if err := firstError(err, q.Admit(yard)); err != nil || !reflect.DeepEqual(read, q) {
				t.Fatalf("seed %d: after %+v the plan does not read back: %v", seed, s, err)
			}
			p, taken[s.Tool] = q, true
		}
		p.Check(yard)
	}
	if wantSamePlan(t, library, octagon(t)); len(taken) != len(tools) {
		t.Errorf("only these tools were tried: %v", taken)
	}
}

func TestTheOrderOfDrawingDoesNotMatter(t *testing.T) {
	for seed := range uint64(30) {
		random := rand.New(rand.NewPCG(seed, 1))
		var strokes []Stroke
		for range 10 {
			s := roomStroke(random.IntN(3), random.IntN(16), random.IntN(12), random.IntN(16), random.IntN(12))
			if random.IntN(3) == 0 { // a straight wall
				s.Tool, s.To.X = WallTool, s.From.X
			}
			strokes = append(strokes, s)
		}
		first := drawn(t, nil, strokes...)
		random.Shuffle(len(strokes), reflect.Swapper(strokes))
		second := drawn(t, nil, strokes...)
		for _, s := range second.Storeys {
			random.Shuffle(len(s.Edges), reflect.Swapper(s.Edges))
		}
		wantSamePlan(t, second, first)
		if !slices.Equal(first.Pieces(), second.Pieces()) || !reflect.DeepEqual(first.Check(yard), second.Check(yard)) {
			t.Fatalf("seed %d: the pieces or the reports differ", seed)
		}
	}
}
