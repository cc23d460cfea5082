package plan

import (
	"math/bits"
	"math/rand/v2"
	"slices"
	"testing"
)

// octagon is the hut's foundation with its corners cut, walled in and floored.
func octagon(t testing.TB) *Plan {
	p := drawn(t, nil, Stroke{Tool: FoundationTool, From: xy(2, 2), To: &Tile{9, 8}, Set: "stone"})
	for _, corner := range []Tile{{2, 2}, {9, 2}, {2, 8}, {9, 8}} {
		p = drawn(t, p, Stroke{Tool: FoundationTool, From: corner, Whole: true})
	}
	return drawn(t, p.WallItIn("stone"), Stroke{Tool: FloorTool, From: xy(5, 5), Whole: true, Set: "plank"},
		openingStroke(0, 5, 8, South, Door), Stroke{Tool: ChestTool, From: xy(9, 5)}, roofAll)
}

func TestCutCornersCloseARoom(t *testing.T) {
	p := octagon(t)
	wantSound(t, p)
	if rooms := p.Rooms(0); len(rooms) != 1 || rooms[0].Area() != 54 || rooms[0].Cuts[xy(9, 2)] != NorthEast {
		t.Errorf("rooms: %+v", rooms)
	}
	l := p.Layout(nil)
	if l.InsideOfDiagonal(0, xy(2, 2)) != SouthEast || l.InsideOf(0, xy(5, 2), North) != South || l.InsideOf(0, xy(10, 5), West) != West {
		t.Error("the inside is on the wrong side")
	}
	upstairs := piecesByKey(drawn(t, p, roomStroke(1, 2, 2, 9, 8)))
	for _, key := range []string{"0/footing/2/8", "0/floor/2/8", "1/floor/2/8"} {
		if upstairs[key].Cut != SouthWest {
			t.Errorf("%s is %+v", key, upstairs[key])
		}
	}
	for _, leak := range []Diagonal{{xy(2, 2), Falling, Wall, "stone"}, {xy(2, 2), Rising, Low, "stone"}} {
		if p.SetDiagonal(0, leak); len(p.Rooms(0)) != 0 {
			t.Errorf("%+v closes the room", leak)
		}
	}
}

func TestADiagonalDividesARoom(t *testing.T) {
	p := drawn(t, nil, roomStroke(0, 1, 1, 4, 4), wallStroke(5, 1, 1, 5))
	if rooms := p.Rooms(0); len(rooms) != 2 || rooms[0].Area() != 8 || rooms[1].Area() != 8 || piecesByKey(p)["0/floor/4/1"].Cut != "" {
		t.Errorf("rooms: %+v", rooms)
	}
}

func TestACourtyardIsNoRoom(t *testing.T) {
	p := drawn(t, nil, Stroke{Tool: FoundationTool, To: &Tile{6, 6}, Set: "stone"},
		Stroke{Tool: FoundationTool, From: xy(2, 2), To: &Tile{4, 4}, Remove: true}).WallItIn("stone")
	p = drawn(t, p, openingStroke(0, 3, 2, North, Door), roofAll)
	if _, _, exterior := p.Layout(nil).FrontDoor(); len(p.Rooms(0)) != 1 || len(p.Roofs) != 4 || exterior {
		t.Errorf("%d rooms, %d roofs, exterior door %v", len(p.Rooms(0)), len(p.Roofs), exterior)
	}
}

func TestPostsStandWhereWallsMeetTurnOrEnd(t *testing.T) {
	low := wallStroke(4, 2, 6, 2)
	low.Kind = Low
	var got []string
	for _, piece := range drawn(t, nil, roomStroke(0, 0, 0, 3, 3), wallStroke(2, 0, 2, 2), low).Pieces() {
		if piece.Layer == PostLayer {
			got = append(got, piece.Key()+" "+piece.Set+" "+string(piece.Kind))
		}
	}
	want := []string{
		"0/post/0/0 stone wall", "0/post/2/0 stone wall", "0/post/4/0 stone wall", "0/post/2/2 plaster wall",
		"0/post/4/2 stone wall", "0/post/6/2 plaster low", "0/post/0/4 stone wall", "0/post/4/4 stone wall",
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

func TestDiff(t *testing.T) {
	built := hut(t)
	all := len(built.Pieces())
	d := Diff(built, drawn(t, built, openingStroke(0, 4, 2, North, Window)))
	if len(d.Kept) != all-1 || len(d.Removed) != 1 || len(d.Added) != 1 || d.Added[0].Key() != "0/north/4/2" || d.Removed[0].Kind != Wall {
		t.Errorf("removed %v, added %v", d.Removed, d.Added)
	}
	if len(Diff(nil, built).Added) != all || len(Diff(built, nil).Removed) != all {
		t.Error("a nil plan is not empty")
	}
}

// fewestRectangles tries every rectangle at the first tile of a shape, whose bits are its tiles row by row.
func fewestRectangles(shape uint64, w, h int, known map[uint64]int) int {
	if n, ok := known[shape]; ok || shape == 0 {
		return n
	}
	first, best := bits.TrailingZeros64(shape), w*h
	for width := 1; first%w+width <= w; width++ {
		var rectangle uint64
		for row := range h - first/w {
			if rectangle |= (1<<width - 1) << (first + row*w); rectangle&^shape != 0 {
				break
			}
			best = min(best, 1+fewestRectangles(shape&^rectangle, w, h, known))
		}
	}
	known[shape] = best
	return best
}

func TestPartitionAgreesWithBruteForce(t *testing.T) {
	compare := func(shape uint64, w, h int, known map[uint64]int) {
		parts := partition(area{w: w, h: h}, func(t Tile) bool { return shape>>(t.Y*w+t.X)&1 != 0 })
		left := shape
		for _, part := range parts {
			for tile := range part.tiles {
				left ^= 1 << (tile.Y*w + tile.X)
			}
		}
		if want := fewestRectangles(shape, w, h, known); left != 0 || len(parts) != want {
			t.Fatalf("shape %b, %d wide: %v, want a cover by %d", shape, w, parts, want)
		}
	}
	known := map[uint64]int{}
	for shape := range uint64(1 << 12) {
		compare(shape, 4, 3, known)
	}
	random := rand.New(rand.NewPCG(1, 1))
	for range 2000 {
		compare((random.Uint64()|random.Uint64())&(1<<25-1), 5, 5, map[uint64]int{})
	}
	for range 100 {
		compare((random.Uint64()|random.Uint64()|random.Uint64())&(1<<42-1), 6, 7, map[uint64]int{})
	}
}

func TestAutoRoofCoversWellsAndLeavesTerracesOpen(t *testing.T) {
	p := drawn(t, loftedHut(t), roomStroke(0, 10, 2, 12, 8),
		Stroke{Tool: TerraceTool, From: xy(10, 2), To: &Tile{12, 5}, Set: "stone", Floor: "marble"}, roofAll)
	if want := []Roof{{0, xy(10, 6), 3, 3, "slate"}, {1, xy(2, 2), 8, 7, "slate"}}; !slices.Equal(p.Roofs, want) {
		t.Errorf("roofs: %v", p.Roofs)
	}
	if !p.Layout(nil).Walk().Reaches(1, xy(12, 2)) {
		t.Error("the terrace has no door")
	}
}

func TestRefuge(t *testing.T) {
	type spot struct {
		storey int
		Tile
	}
	plain, lofted := hut(t), loftedHut(t)
	barrel := drawn(t, plain, Stroke{Tool: FurnitureTool, From: xy(4, 2), Item: "barrel"})
	closet := drawn(t, plain, roomStroke(0, 2, 2, 2, 2))
	for name, c := range map[string]struct {
		before, after *Plan
		from, want    spot
	}{
		"free floor":           {nil, plain, spot{0, xy(5, 5)}, spot{0, xy(5, 5)}},
		"far off":              {nil, plain, spot{0, xy(-90, 500)}, spot{0, xy(-90, 500)}},
		"inside stays inside":  {plain, barrel, spot{0, xy(4, 2)}, spot{0, xy(3, 2)}},
		"outside goes outside": {nil, barrel, spot{0, xy(4, 2)}, spot{0, xy(4, 1)}},
		"walled in":            {plain, closet, spot{0, xy(2, 2)}, spot{0, xy(3, 2)}},
		"a new stair":          {plain, lofted, spot{0, xy(5, 3)}, spot{0, xy(5, 2)}},
		"the same stair":       {lofted, lofted, spot{0, xy(5, 3)}, spot{0, xy(5, 3)}},
		"the storey is gone":   {lofted, plain, spot{1, xy(5, 5)}, spot{0, xy(5, 5)}},
		"the house is gone":    {lofted, nil, spot{1, xy(5, 5)}, spot{0, xy(5, 5)}},
	} {
		storey, tile, moved := Refuge(c.before, c.after, yard.Catalog, c.from.storey, c.from.Tile)
		if got := (spot{storey, tile}); got != c.want || moved != (c.want != c.from) {
			t.Errorf("%s: got %v, moved %v; want %v", name, got, moved, c.want)
		}
	}
}

func TestOnLot(t *testing.T) {
	p := loftedHut(t)
	for size, want := range map[Tile]Tile{{32, 32}: {2, 2}, {9, 12}: {1, 2}, {8, 7}: {0, 0}} {
		q, err := p.OnLot(size.X, size.Y)
		if err != nil || q.Foundation[0].Tile != want || q.W != size.X || q.H != size.Y {
			t.Fatalf("on %v: %v, %+v", size, err, q)
		}
		wantSound(t, q)
	}
	_, err := p.OnLot(7, 12)
	wantRefusal(t, err, "plan", "8 by 7 tiles and does not fit")
}
