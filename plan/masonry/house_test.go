package masonry_test

import (
	"bytes"
	"errors"
	"fmt"
	"maps"
	"math"
	"math/rand/v2"
	"slices"
	"sync"
	"testing"

	"brickyard/bindings"
	"brickyard/formats/bricks"
	"brickyard/formats/lxfml"
	"brickyard/plan"
	"brickyard/plan/masonry"
	"brickyard/plan/templates"
)

var builtInScripts = sync.OnceValues(func() (*bindings.Set, error) { return bindings.Load(nil, bindings.Options{}) })

func builtIn(t testing.TB) *masonry.Catalog {
	t.Helper()
	set, err := builtInScripts()
	if err != nil {
		t.Fatal(err)
	}
	return set.PlanCatalog()
}

// voxel is a stud east, a plate up and a stud south.
type voxel [3]int

// volume has the number, from 1, of the brick whose box fills each voxel.
type volume struct {
	low, high voxel
	numbers   []uint16
}

func (f volume) at(v voxel) *uint16 {
	return &f.numbers[((v[0]-f.low[0])*f.high[1]+v[1])*(f.high[2]-f.low[2])+v[2]-f.low[2]]
}

// solid fails on a brick that is off the grid or in another.
func solid(t *testing.T, h *masonry.House) volume {
	t.Helper()
	filled, number := volume{low: voxel{-20, 0, -20}}, uint16(0)
	for _, p := range h.Pieces {
		for axis, end := range (voxel{5*(p.X+p.W) + 25, 22*p.Storey + 64, 5*(p.Y+p.H) + 25}) {
			filled.high[axis] = max(filled.high[axis], end)
		}
	}
	filled.numbers = make([]uint16, (filled.high[0]+20)*filled.high[1]*(filled.high[2]+20))
	for _, piece := range h.Pieces {
		for _, brick := range piece.Bricks {
			number++
			design, ok := bricks.ByID(brick.Design)
			if _, painted := bricks.ColorByID(brick.Parts[0].Materials[0]); !ok || !painted {
				t.Fatalf("%s has an unknown brick %v", piece.Key(), brick)
			}
			a, b := design.Box()
			a, b = brick.Parts[0].Bones[0].Apply(a), brick.Parts[0].Bones[0].Apply(b)
			var low, high voxel
			for axis, unit := range [...]float64{bricks.Stud, bricks.PlateHeight, bricks.Stud} {
				from, to := float64(min(a[axis], b[axis]))/unit, float64(max(a[axis], b[axis]))/unit
				if math.Abs(from-math.Round(from)) > 0.01 {
					t.Fatalf("%s has a brick off the grid at %v", piece.Key(), a)
				}
				low[axis], high[axis] = int(math.Round(from)), int(math.Round(to))
			}
			for v := range between(low, high) {
				if *filled.at(v) != 0 {
					t.Fatalf("%s overlaps another brick at %v", piece.Key(), v)
				}
				*filled.at(v) = number
			}
		}
	}
	return filled
}

func between(low, high voxel) func(func(voxel) bool) {
	return func(yield func(voxel) bool) {
		for x := low[0]; x < high[0]; x++ {
			for y := low[1]; y < high[1]; y++ {
				for z := low[2]; z < high[2]; z++ {
					if !yield(voxel{x, y, z}) {
						return
					}
				}
			}
		}
	}
}

// room has walls of stone round w by h tiles, a door at the west end of the south wall, and a roof.
func room(w, h int) *plan.Plan {
	p := &plan.Plan{Version: plan.Version, W: w, H: h, Footing: "stone", Storeys: make([]plan.Storey, 1)}
	s := &p.Storeys[0]
	for y := range h + 1 {
		for x := range w + 1 {
			tile := plan.Tile{X: x, Y: y}
			if x < w && y < h {
				p.Foundation = append(p.Foundation, plan.Footprint{Tile: tile})
				s.Floors = append(s.Floors, plan.Floor{Tile: tile, Set: "plank"})
			}
			if x < w && y%h == 0 {
				kind := plan.Wall
				if x == 0 && y == h {
					kind = plan.Door
				}
				s.Edges = append(s.Edges, plan.Edge{Tile: tile, Side: plan.North, Kind: kind, Set: "stone"})
			}
			if y < h && x%w == 0 {
				s.Edges = append(s.Edges, plan.Edge{Tile: tile, Side: plan.West, Kind: plan.Wall, Set: "stone"})
			}
		}
	}
	p.Roofs = []plan.Roof{{W: w, H: h, Set: "slate"}}
	p.Normalize()
	return p
}

// whole checks that nothing which a plan without problems asks for was left out for want of room.
func whole(t *testing.T, c *masonry.Catalog, p *plan.Plan) {
	t.Helper()
	house := c.Build(p)
	filled, bill := solid(t, house), 0
	for _, piece := range house.Pieces {
		x, y, z := 5*piece.X, 2+22*piece.Storey, 5*piece.Y
		for _, count := range piece.Cost {
			bill += count.Count
		}
		switch {
		case piece.Layer == plan.FurnitureLayer:
			alone := c.Build(&plan.Plan{W: 4, H: 4, Furniture: []plan.Furniture{{Item: piece.Set, Facing: plan.South}}})
			if len(piece.Bricks) != len(alone.Pieces[0].Bricks) || piece.Cost != nil {
				t.Errorf("the %s at %s has %d bricks and costs %v", piece.Set, piece.Key(), len(piece.Bricks), piece.Cost)
			}
		case piece.Kind.Passable():
			low, high := voxel{x + 1, y, z}, voxel{x + 5, y + 18, z + 1}
			if piece.Layer == plan.WestLayer {
				low, high = voxel{x, y, z + 1}, voxel{x + 1, y + 18, z + 5}
			}
			for v := range between(low, high) {
				if *filled.at(v) != 0 || *filled.at(voxel{v[0], y + 18, v[2]}) == 0 {
					t.Fatalf("the doorway %s is blocked or has no lintel at %v", piece.Key(), v)
				}
			}
		case piece.Layer == plan.FloorLayer && piece.Cut == "":
			for v := range between(voxel{x, y - 1, z}, voxel{x + 5, y, z + 5}) {
				if *filled.at(v) == 0 {
					t.Fatalf("the floor %s has a hole at %v", piece.Key(), v)
				}
			}
		}
	}
	if bill == 0 {
		t.Error("there is no bill")
	}
}

func TestEveryTemplateIsBuiltWhole(t *testing.T) {
	c := builtIn(t)
	for _, kind := range templates.Kinds {
		t.Run(kind, func(t *testing.T) {
			t.Parallel()
			for style := range c.Plan().Styles {
				for seed, lot := range [][2]int{{16, 12}, {22, 16}, {32, 32}} {
					p, err := templates.Make(kind, style, lot[0], lot[1], uint64(seed), c.Plan())
					if err != nil {
						t.Fatal(err)
					}
					whole(t, c, p)
				}
			}
		})
	}
}

func TestWallsAreInBond(t *testing.T) {
	filled := solid(t, builtIn(t).Build(room(9, 4)))
	for y := 5; y < 20; y += 3 {
		for x := 1; x < 44; x++ {
			joint := func(y int) bool { return *filled.at(voxel{x, y, 0}) != *filled.at(voxel{x + 1, y, 0}) }
			if *filled.at(voxel{x, y, 0}) == 0 || joint(y) && joint(y+3) {
				t.Errorf("a gap, or one joint above another, at stud %d and plate %d", x, y)
			}
		}
		eastwards := func(y int) bool { return *filled.at(voxel{0, y, 0}) == *filled.at(voxel{1, y, 0}) }
		if eastwards(y) == eastwards(y+3) {
			t.Errorf("the corner is not bonded at plate %d", y)
		}
	}
}

func TestASlitIsOpenAndFramed(t *testing.T) {
	c, p := builtIn(t), room(4, 3)
	trimmed := func() (n int) {
		const lightGrey = 208
		for _, piece := range c.Build(p).Pieces {
			for _, brick := range piece.Bricks {
				if brick.Parts[0].Materials[0] == lightGrey {
					n++
				}
			}
		}
		return n
	}
	plain := trimmed()
	p.SetEdge(0, plan.Edge{Tile: plan.Tile{X: 1}, Side: plan.North, Kind: plan.Slit, Set: "stone"})
	if frame := trimmed() - plain; frame != 8 || *solid(t, c.Build(p)).at(voxel{7, 12, 0}) != 0 {
		t.Errorf("the slit is closed, or has a frame of %d bricks", frame)
	}
}

func TestRoofsAreClosedAndLow(t *testing.T) {
	for _, set := range []string{"slate", "thatch", "lost"} {
		for _, size := range [][2]int{{1, 1}, {2, 5}, {3, 3}, {7, 4}, {14, 12}} {
			p := room(size[0], size[1])
			p.Roofs[0].Set = set
			covered, top := map[voxel]bool{}, 0
			filled := solid(t, builtIn(t).Build(p))
			for v := range between(filled.low, filled.high) {
				if v[1] >= 23 && *filled.at(v) != 0 {
					covered[voxel{v[0], 0, v[2]}], top = true, max(top, v[1])
				}
			}
			for v := range between(voxel{-1, 0, -1}, voxel{5*size[0] + 2, 1, 5*size[1] + 2}) {
				if !covered[v] {
					t.Fatalf("%s %v is open at %v", set, size, v)
				}
			}
			if top < 26 || top > 23+36 {
				t.Errorf("%s %v ends at plate %d", set, size, top)
			}
		}
	}
}

func TestStairsClimbToTheirLandings(t *testing.T) {
	for _, rises := range plan.Directions {
		stair := plan.Stair{Tile: plan.Tile{X: 4, Y: 4}, Rises: rises, Set: "wood"}
		filled := solid(t, builtIn(t).Build(&plan.Plan{W: 9, H: 9, Stairs: []plan.Stair{stair}}))
		start := map[plan.Direction]plan.Tile{plan.North: {X: 22, Y: 24}, plan.South: {X: 22, Y: 21}, plan.East: {X: 21, Y: 22}, plan.West: {X: 24, Y: 22}}
		height := 2
		for stud := range 19 {
			at, top := start[rises].Step(rises, stud), 2
			for *filled.at(voxel{at.X, top, at.Y}) != 0 {
				top++
			}
			if top < height || top > height+3 {
				t.Fatalf("rising %s, stud %d goes from plate %d to %d", rises, stud, height, top)
			}
			height = top
		}
		if height != 24 {
			t.Errorf("rising %s, it ends at plate %d", rises, height)
		}
	}
}

func TestFurnitureTurnsItsBackToTheWall(t *testing.T) {
	for facing, back := range map[plan.Direction]voxel{plan.South: {2, 8, 1}, plan.North: {2, 8, 9}, plan.East: {1, 8, 2}, plan.West: {9, 8, 2}} {
		filled := solid(t, builtIn(t).Build(&plan.Plan{W: 2, H: 2, Furniture: []plan.Furniture{{Item: "bed", Facing: facing}}}))
		if *filled.at(back) == 0 {
			t.Errorf("a bed that faces %s has no headboard at %v", facing, back)
		}
	}
}

func TestASmallChangeReplacesOneModel(t *testing.T) {
	c, p := builtIn(t), room(20, 12)
	before := c.Build(p)
	p.Storeys[0].Edges[3].Kind = plan.Window
	after, changed := c.Build(p).Models(), 0
	for i, model := range before.Models() {
		if !bytes.Equal(model.LXFML(), after[i].LXFML()) {
			changed++
		}
	}
	if changed != 1 || len(after) < 6 {
		t.Errorf("%d of %d models changed", changed, len(after))
	}
	split, err := lxfml.Split(before.LXFML())
	if err != nil {
		t.Fatal(err)
	}
	if len(split.Models) != len(after) {
		t.Errorf("the house splits into %d models, not %d", len(split.Models), len(after))
	}
}

func TestModelsNumberStoreysAsProblemsDo(t *testing.T) {
	if title := builtIn(t).Build(room(2, 2)).Models()[0].Title; title != "House, storey 0" {
		t.Errorf("the ground storey is %q", title)
	}
}

func pick[T any](r *rand.Rand, from ...T) T { return from[r.IntN(len(from))] }

func TestRandomEditsAreBuiltWithoutOverlap(t *testing.T) {
	c := builtIn(t)
	rules, sound, broken := plan.Rules{Catalog: c.Plan(), W: 16, H: 12, Cantilever: 1}, 0, 0
	items := slices.Sorted(maps.Keys(c.Plan().Furniture))
	for seed := range uint64(24) {
		r := rand.New(rand.NewPCG(seed, 0))
		p, err := templates.Make(pick(r, templates.Kinds...), "town", 16, 12, seed, c.Plan())
		if err != nil {
			t.Fatal(err)
		}
		for range 1 + seed%2*40 {
			storey, tile, facing := r.IntN(len(p.Storeys)), plan.Tile{X: r.IntN(12), Y: r.IntN(9)}, pick(r, plan.Directions[:]...)
			s := &p.Storeys[storey]
			if len(s.Edges) > 0 {
				s.Edges[r.IntN(len(s.Edges))].Kind = pick(r, plan.Wall, plan.Window, plan.Slit, plan.Door, plan.Arch, plan.Low)
			}
			if seed%2 == 1 {
				s.Diagonals = append(s.Diagonals, plan.Diagonal{Tile: tile, Slant: pick(r, plan.Rising, plan.Falling), Kind: plan.Crenel, Set: "lost"})
				p.Stairs = append(p.Stairs, plan.Stair{Storey: storey, Tile: tile, Rises: facing, Set: "lost"})
				p.Roofs = append(p.Roofs, plan.Roof{Storey: r.IntN(4), Tile: tile, W: 1 + r.IntN(4), H: 1 + r.IntN(3), Set: pick(r, "thatch", "lost")})
				p.Furniture = append(p.Furniture, plan.Furniture{Storey: storey, Tile: tile, Item: pick(r, "lost", pick(r, items...)), Facing: facing})
			}
		}
		p.Normalize()
		if len(p.Check(rules).Problems) == 0 {
			sound++
			whole(t, c, p)
		} else {
			broken++
			solid(t, c.Build(p))
		}
		if seed < 4 && !bytes.Equal(c.Build(p).LXFML(), c.Build(p).LXFML()) {
			t.Fatalf("seed %d is built in two ways", seed)
		}
	}
	if sound < 5 || broken < 5 {
		t.Errorf("%d plans were sound and %d broken", sound, broken)
	}
}

// costliest has the pieces that take the most bricks, under a roof over the whole lot.
func costliest(pieces int) *plan.Plan {
	p := &plan.Plan{W: plan.MaxLot, H: plan.MaxLot, Storeys: make([]plan.Storey, 2)}
	for i := range pieces {
		tile := plan.Tile{X: i % plan.MaxLot, Y: i / plan.MaxLot}
		p.Storeys[0].Diagonals = append(p.Storeys[0].Diagonals, plan.Diagonal{Tile: tile, Slant: plan.Falling, Kind: plan.Window, Set: "timber"})
		if i < pieces*plan.MaxFurniture/plan.MaxPieces {
			p.Furniture = append(p.Furniture, plan.Furniture{Storey: 1, Tile: tile, Item: "bookcase", Facing: plan.South})
		}
	}
	p.Roofs = []plan.Roof{{Storey: 1, W: plan.MaxLot, H: pieces * plan.MaxLot / plan.MaxPieces, Set: "slate"}}
	return p
}

func TestTheCostliestPlanFitsInOneBuild(t *testing.T) {
	total := 0
	for _, piece := range builtIn(t).Build(costliest(plan.MaxPieces)).Pieces {
		total += len(piece.Bricks)
	}
	t.Log(total, "bricks")
	if total < 100_000 || total > lxfml.MaxBricks {
		t.Errorf("it has %d bricks", total)
	}
}

func BenchmarkBuild(b *testing.B) {
	c := builtIn(b)
	cottage, err := templates.Make("cottage", "town", 16, 12, 1, c.Plan())
	inn, other := templates.Make("inn", "town", 16, 12, 1, c.Plan())
	if err := errors.Join(err, other); err != nil {
		b.Fatal(err)
	}
	for _, p := range []*plan.Plan{cottage, inn, costliest(750), costliest(plan.MaxPieces)} {
		b.Run(fmt.Sprint(len(p.Pieces()), "_pieces"), func(b *testing.B) {
			for b.Loop() {
				c.Build(p)
			}
		})
	}
}
