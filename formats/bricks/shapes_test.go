package bricks

import (
	"math"
	"slices"
	"testing"
)

// volume is positive and exact for a closed mesh whose triangles face outwards.
func volume(t *testing.T, m Mesh) (total float64) {
	t.Helper()
	for corners := range slices.Chunk(m.Indices, 3) {
		a, b, c := m.Positions[corners[0]], m.Positions[corners[1]], m.Positions[corners[2]]
		var agreement float32
		for x := range 3 {
			y, z := (x+1)%3, (x+2)%3
			face := (b[y]-a[y])*(c[z]-a[z]) - (b[z]-a[z])*(c[y]-a[y])
			total += float64(face*a[x]) / 6
			agreement += face * m.Normals[corners[0]][x]
		}
		if agreement <= 0 {
			t.Errorf("the triangle %v %v %v runs against its normal", a, b, c)
		}
	}
	return total
}

func TestBodiesFillTheirShareOfTheirBoxes(t *testing.T) {
	for _, d := range slices.Concat(designs, lookalikes) {
		low, high := d.Box()
		body := Body(d.ID)
		for _, p := range body.Positions {
			for axis := range p {
				if p[axis] < low[axis]-1e-4 || p[axis] > high[axis]+1e-4 {
					t.Fatalf("%d: %v is outside its box", d.ID, p)
				}
			}
		}
		least, most := 0.5, 0.85
		if d.Kind == Brick || d.Kind == Plate || d.Kind == Tile {
			least, most = 0.999, 1.001
		}
		if share := volume(t, body) / float64((high[0]-low[0])*high[1]*(high[2]-low[2])); share < least || share > most {
			t.Errorf("%d fills %.3f of its box", d.ID, share)
		}
		if _, isItem := ByID(d.ID); isItem && d.LOT == 0 {
			t.Errorf("%d is listed twice", d.ID)
		}
	}
}

func TestStudsStandOnTheFlatTop(t *testing.T) {
	for id, want := range map[int32]int{3001: 8, 3024: 1, 3068: 0, 3062: 1, 3039: 2, 3298: 2, 3660: 4, 3043: 0, 999999: 0} {
		shape, known := Shape(id)
		volume(t, shape)
		d, _ := drawn(id)
		low, high := d.Box()
		tops := 0
		for i, p := range shape.Positions {
			if p[1] > high[1] && shape.Normals[i][1] == 1 {
				tops++
				if p[2] < low[2] || p[2] > high[2] || d.Kind == Slope45 && math.Abs(float64(p[2])) > Stud/2 {
					t.Errorf("%d has a stud over nothing, at %v", id, p)
				}
			}
		}
		if tops != want*roundSides || known != (id != 999999) {
			t.Errorf("%d: %d studs, known %v; want %d", id, tops/roundSides, known, want)
		}
	}
}

func TestEveryMaterialHasAPaint(t *testing.T) {
	for id, want := range map[int32]string{21: "red", 48: "clear green", -5: "unknown"} {
		if got := Paint(id); got.Name != want || got.RGB == 0 {
			t.Errorf("%d: got %+v, want %s", id, got, want)
		}
	}
}
