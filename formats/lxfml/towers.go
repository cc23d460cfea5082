package lxfml

import (
	"cmp"
	"math"
	"math/rand/v2"

	"brickyard/formats/bricks"
)

// TowerSpec describes a made-up build. The same spec always gives the same bytes.
type TowerSpec struct {
	Bricks int
	Models int        // raised to 1 and lowered to Bricks; the first towers take the bricks left over
	Design int32      // of every brick; 0 means 3003, and an unknown design is spaced like that one
	Origin [3]float32 // the towers stand at its height, from the nearest grid lines towards +x and +z
	// Grouped makes each tower of several bricks two rigid systems that only a group holds together.
	Grouped bool
	Seed    uint64 // picks the colours, and which bricks face the other way
}

const defaultTowerDesign = 3003

// Towers makes a build for bots, specs and benchmarks: square towers on the stud grid, in which no
// bricks overlap, and which split into one model each.
func Towers(spec TowerSpec) []byte {
	if spec.Bricks <= 0 {
		return Write(nil, Ties{})
	}
	towers := min(max(spec.Models, 1), spec.Bricks)
	site := newTowerSite(spec, towers)
	members := make([][]int, towers)
	placed := make([]Brick, spec.Bricks)
	// Dealing the bricks out in turn mixes the models in the document, as a builder does.
	for i := range placed {
		tower := i % towers
		placed[i] = site.brick(tower, len(members[tower]))
		members[tower] = append(members[tower], i)
	}
	if !spec.Grouped {
		return Write(placed, Ties{Rigids: members})
	}
	var ties Ties
	for _, tower := range members {
		half := (len(tower) + 1) / 2
		lower, upper := tower[:half], tower[half:]
		ties.Rigids = append(ties.Rigids, lower)
		ties.Groups = append(ties.Groups, Group{Bricks: lower})
		if len(upper) > 0 {
			ties.Rigids = append(ties.Rigids, upper)
			last(ties.Groups).Groups = []Group{{Bricks: upper}}
		}
	}
	return Write(placed, ties)
}

type towerSite struct {
	design int32
	shape  bricks.Design
	corner vector
	side   int // bricks along a tower's wall
	row    int // towers in a row
	colors []bricks.Color
	random *rand.Rand
}

func newTowerSite(spec TowerSpec, towers int) *towerSite {
	design := cmp.Or(spec.Design, defaultTowerDesign)
	shape, known := bricks.ByID(design)
	if !known {
		shape, _ = bricks.ByID(defaultTowerDesign)
	}
	snap := func(at float32) float64 { return math.Round(float64(at)/bricks.Stud) * bricks.Stud }
	return &towerSite{
		design: design,
		shape:  shape,
		corner: vector{snap(spec.Origin[0]), float64(spec.Origin[1]), snap(spec.Origin[2])},
		side:   max(1, int(math.Cbrt(float64(spec.Bricks/towers)/2))),
		row:    int(math.Ceil(math.Sqrt(float64(towers)))),
		colors: bricks.Colors(),
		random: rand.New(rand.NewPCG(spec.Seed, 0)),
	}
}

func (s *towerSite) brick(tower, number int) Brick {
	course := number / (s.side * s.side)
	edge := func(plot, cell, studs int) float64 {
		const gap = 3
		bond := 0 // every other course moves over a stud, to bridge the seams below
		if s.side > 1 && studs > 1 {
			bond = course % 2
		}
		return bricks.Stud * float64(plot*(s.side*studs+gap)+cell*studs+bond)
	}
	x := s.corner[0] + edge(tower%s.row, number%s.side, s.shape.X)
	y := s.corner[1] + bricks.PlateHeight*float64(course*s.shape.H)
	z := s.corner[2] + edge(tower/s.row, number/s.side%s.side, s.shape.Z)

	low, high := s.shape.Box()
	place := At(float32(x-float64(low[0])), float32(y), float32(z-float64(low[2])))
	if s.random.IntN(4) == 0 {
		place = At(float32(x+float64(high[0])), float32(y), float32(z+float64(high[2])))
		place[0], place[8] = -1, -1
	}
	const colorsInTower = 3
	color := s.colors[(tower*colorsInTower+s.random.IntN(colorsInTower))%len(s.colors)]
	brick := NewBrick(s.design, color.ID, place)
	brick.Parts[0].Materials = []int32{color.ID, 0, 0}
	brick.Parts[0].Decoration = []int32{0, 0}
	return brick
}
