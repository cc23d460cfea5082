package bricks_test

import (
	"testing"

	"brickyard/formats/bricks"
)

func TestDesigns(t *testing.T) {
	for _, want := range []struct {
		id, lot   int32
		name      string
		low, high [3]float32
	}{
		{3003, 31, "Brick 2x2", [3]float32{-0.4, 0, -1.2}, [3]float32{1.2, 0.96, 0.4}},
		{3001, 29, "Brick 2x4", [3]float32{-0.4, 0, -1.2}, [3]float32{2.8, 0.96, 0.4}},
		{3666, 62, "Plate 1x6", [3]float32{-0.4, 0, -0.4}, [3]float32{4.4, 0.32, 0.4}},
		{3298, 113, "Slope 33 3x2", [3]float32{-0.4, 0, -0.4}, [3]float32{1.2, 0.96, 2}},
		{3040, 50, "Slope 45 2x1", [3]float32{-0.4, 0, -0.4}, [3]float32{0.4, 0.96, 1.2}},
		{3665, 111, "Inverted Slope 2x1", [3]float32{-0.4, 0, -0.4}, [3]float32{0.4, 0.96, 1.2}},
		{3041, 872, "Ridge 2x4", [3]float32{-0.4, 0, -1.2}, [3]float32{2.8, 0.96, 0.4}},
	} {
		design, _ := bricks.ByID(want.id)
		low, high := design.Box()
		if design.LOT != want.lot || design.Name() != want.name || low != want.low || high != want.high {
			t.Errorf("got LOT %d, %q, %v to %v; want %+v", design.LOT, design.Name(), low, high, want)
		}
	}
}

func TestEachDesignHasItsOwnIDLOTAndName(t *testing.T) {
	names := map[string]bool{}
	for _, design := range bricks.All() {
		byID, _ := bricks.ByID(design.ID)
		byLOT, _ := bricks.ByLOT(design.LOT)
		if byID != design || byLOT != design || names[design.Name()] {
			t.Errorf("%+v is not the only one: by id %+v, by LOT %+v", design, byID, byLOT)
		}
		names[design.Name()] = true
	}
	if design, ok := bricks.ByID(31); ok {
		t.Errorf("a LOT was taken for the id of %+v", design)
	}
}

func TestColors(t *testing.T) {
	for _, want := range append(bricks.Colors(),
		bricks.Color{ID: 21, Name: "red", RGB: 0xDE000D},
		bricks.Color{ID: 43, Name: "clear blue", RGB: 0x0849A4, Clear: true},
	) {
		if got, ok := bricks.ColorByID(want.ID); !ok || got != want {
			t.Errorf("got %+v, want %+v", got, want)
		}
	}
}
