package render

import (
	"image"
	"image/color"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"brickyard/formats/bricks"
	"brickyard/formats/lxfml"
)

const red, blue, clearBlue = 21, 23, 43

func at(design, material int32, x, y, z float32) lxfml.Brick {
	return lxfml.NewBrick(design, material, lxfml.At(x, y, z))
}

func drawn(t testing.TB, options Options, model ...lxfml.Brick) *image.NRGBA {
	t.Helper()
	picture, err := Draw(model, options)
	if err != nil {
		t.Fatal(err)
	}
	return picture
}

func isRed(c color.NRGBA) bool  { return c.A == 255 && c.R/2 > c.B }
func isBlue(c color.NRGBA) bool { return c.A == 255 && c.B/2 > c.R }

func covered(picture *image.NRGBA) (box image.Rectangle) {
	side := picture.Rect.Dx()
	for i := range side * side {
		if x, y := i%side, i/side; picture.NRGBAAt(x, y).A > 0 {
			box = box.Union(image.Rect(x, y, x+1, y+1))
		}
	}
	return box
}

func TestAModelIsFittedWhereverItStands(t *testing.T) {
	for _, design := range []int32{3068, 999999} {
		for _, x := range []float32{0, -9000} {
			picture := drawn(t, ThreeQuarter(100), at(design, red, x, 455, x))
			if box := covered(picture); max(box.Dx(), box.Dy()) < 92 || !box.In(image.Rect(2, 2, 98, 98)) || !isRed(picture.NRGBAAt(45, 45)) {
				t.Errorf("design %d at %v covers %v, and is %v", design, x, box, picture.NRGBAAt(45, 45))
			}
		}
	}
	if box := covered(drawn(t, ThreeQuarter(32))); !box.Empty() {
		t.Errorf("no bricks cover %v", box)
	}
}

func TestUpIsUpAndRightIsRight(t *testing.T) {
	picture := drawn(t, Options{Size: 64}, at(3005, red, 0, 0, 0), at(3005, blue, 1.6, 1.6, 0))
	if !isRed(picture.NRGBAAt(14, 52)) || !isBlue(picture.NRGBAAt(50, 16)) {
		t.Errorf("bottom left %v, top right %v", picture.NRGBAAt(14, 52), picture.NRGBAAt(50, 16))
	}
}

func TestTheNearerSurfaceShows(t *testing.T) {
	// The long brick's middle is further off, but its end is nearer.
	long := lxfml.NewBrick(3008, red, lxfml.Transformation{0, 0, -1, 0, 1, 0, 1, 0, 0, 0, 0, 1})
	if c := drawn(t, Options{Size: 32}, at(3005, blue, 0, 0, 0), long).NRGBAAt(16, 20); !isRed(c) {
		t.Errorf("got %v", c)
	}
	pair := []lxfml.Brick{at(3005, red, 0, 0, 1), at(3005, blue, 0, 0, 0)}
	if front, back := drawn(t, Options{Size: 32}, pair...), drawn(t, Options{Size: 32, Yaw: 180}, pair...); !isRed(front.NRGBAAt(16, 20)) || !isBlue(back.NRGBAAt(16, 20)) {
		t.Errorf("front %v, back %v", front.NRGBAAt(16, 20), back.NRGBAAt(16, 20))
	}
}

func TestClearBricksShowWhatIsBehind(t *testing.T) {
	middle := func(model ...lxfml.Brick) color.NRGBA { return drawn(t, Options{Size: 32}, model...).NRGBAAt(16, 20) }
	glass := at(3005, clearBlue, 0, 0, 0)
	alone, before, behind := middle(glass), middle(glass, at(3005, red, 0, 0, -1)), middle(glass, at(3005, red, 0, 0, 1))
	if alone.A != 150 || before.A != 255 || before.R < alone.R+50 || isRed(before) || !isRed(behind) {
		t.Errorf("alone %v, before red %v, behind red %v", alone, before, behind)
	}
}

func TestASeamShowsBetweenBricksOfOneColour(t *testing.T) {
	darkest := func(model ...lxfml.Brick) uint8 {
		picture := drawn(t, Options{Size: 64}, model...)
		return min(picture.NRGBAAt(31, 36).R, picture.NRGBAAt(32, 36).R)
	}
	if one, two := darkest(at(3004, red, 0, 0, 0)), darkest(at(3005, red, 0, 0, 0), at(3005, red, 0.8, 0, 0)); two+30 > one {
		t.Errorf("the middle is %d of one brick and %d of two", one, two)
	}
}

// ownSource has one design, of two pieces side by side, and one colour.
type ownSource struct{}

func (ownSource) Mesh(design int32) ([]bricks.Mesh, bool) {
	bare := bricks.Block([3]float32{1, 0, 0}, [3]float32{2, 1, 1})
	bare.Normals, bare.Indices = nil, append(bare.Indices, 0, 1, 999)
	return []bricks.Mesh{bricks.Block([3]float32{}, [3]float32{1, 1, 1}), bare}, design == 3005
}

func (ownSource) Color(material int32) (bricks.Color, bool) {
	return bricks.Color{RGB: 0x0000FF}, material == 7
}

func TestASourceGivesShapesAndColours(t *testing.T) {
	brick, options := at(3005, red, 0, 0, 0), Options{Size: 64, Source: ownSource{}}
	for second, is := range map[int32]func(color.NRGBA) bool{7: isBlue, 0: isRed} {
		brick.Parts[0].Materials = []int32{red, second}
		if picture := drawn(t, options, brick); !isRed(picture.NRGBAAt(8, 32)) || !is(picture.NRGBAAt(56, 32)) {
			t.Errorf("second material %d: %v and %v", second, picture.NRGBAAt(8, 32), picture.NRGBAAt(56, 32))
		}
	}
	other := at(3001, red, 0, 0, 0)
	if !slices.Equal(drawn(t, options, other).Pix, drawn(t, Options{Size: 64}, other).Pix) {
		t.Error("a design that the source lacks is not the built-in one")
	}
}

func TestWorkIsBoundedForAHeapInOnePlace(t *testing.T) {
	const size, side = MinSize, 4 * MinSize
	picture, cost := draw(slices.Repeat([]lxfml.Brick{at(3001, red, 0, 0, 0)}, lxfml.MaxBricks), ThreeQuarter(size))
	if cost.samples > (maxOverdraw+4)*side*side || cost.triangles > maxTriangles || !isRed(picture.NRGBAAt(size/2, size/2)) {
		t.Errorf("cost %+v, colour %v", cost, picture.NRGBAAt(size/2, size/2))
	}
}

func TestAnyFiniteTransformationIsDrawnAlikeEachTime(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	values := []float32{0, 0, 1, -1, 0.3, 1e-38, 1e9, math.MaxFloat32, -math.MaxFloat32}
	for range 300 {
		model := make([]lxfml.Brick, 1+random.IntN(3))
		for i := range model {
			var place lxfml.Transformation
			for j := range place {
				place[j] = values[random.IntN(len(values))]
			}
			model[i] = lxfml.NewBrick(3039, clearBlue-int32(i), place)
		}
		if !slices.Equal(drawn(t, ThreeQuarter(MinSize), model...).Pix, drawn(t, ThreeQuarter(MinSize), model...).Pix) {
			t.Fatalf("two pictures of %v differ", model)
		}
	}
}

func TestBadOptionsAreRefused(t *testing.T) {
	for _, options := range []Options{{}, {Size: MaxSize + 1}, {Size: 64, Yaw: math.NaN()}, {Size: 64, Pitch: 91}} {
		if _, err := Draw(nil, options); err == nil {
			t.Errorf("%+v was taken", options)
		}
	}
}

func BenchmarkIcon(b *testing.B) {
	for name, count := range map[string]int{"1 brick, the baseline": 1, "1,000": 1000, "200,000": lxfml.MaxBricks} {
		model, side := make([]lxfml.Brick, count), int(math.Ceil(math.Cbrt(float64(count))))
		for i := range model {
			model[i] = at(3003, red, 1.6*float32(i%side), 0.96*float32(i/side/side), 1.6*float32(i/side%side))
		}
		b.Run(name, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				drawn(b, ThreeQuarter(128), model...)
			}
		})
	}
}
