package lxfml_test

import (
	"bytes"
	"fmt"
	"math"
	"slices"
	"testing"

	"brickyard/formats/bricks"
	"brickyard/formats/lxfml"
)

func TestTowersSplitAsAsked(t *testing.T) {
	for _, c := range []struct {
		spec lxfml.TowerSpec
		want []int
	}{
		{lxfml.TowerSpec{}, nil},
		{lxfml.TowerSpec{Bricks: 3}, []int{3}},
		{lxfml.TowerSpec{Bricks: 2, Models: 5, Grouped: true}, []int{1, 1}},
		{lxfml.TowerSpec{Bricks: 11, Models: 3, Design: 99999}, []int{4, 4, 3}},
		{lxfml.TowerSpec{Bricks: 11, Models: 3, Grouped: true}, []int{4, 4, 3}},
	} {
		text := lxfml.Towers(c.spec)
		build := split(t, text)
		if !slices.Equal(sizes(build), c.want) {
			t.Errorf("%+v: models of %v bricks", c.spec, sizes(build))
		}
		checkAgainstReference(t, text, build)
	}
}

func TestOnlyItsGroupHoldsAGroupedTower(t *testing.T) {
	doc := decode(t, lxfml.Towers(lxfml.TowerSpec{Bricks: 11, Models: 3, Grouped: true}))
	doc.Groups = nil
	if got := len(doc.models()); got != 6 {
		t.Errorf("%d models without the groups", got)
	}
}

func TestTowersFollowTheirSeed(t *testing.T) {
	with := func(seed uint64) []byte { return lxfml.Towers(lxfml.TowerSpec{Bricks: 20, Seed: seed}) }
	if first := with(1); !bytes.Equal(first, with(1)) || bytes.Equal(first, with(2)) {
		t.Error("the seed does not decide the build")
	}
}

func TestTowersStandOnTheGridWithoutOverlap(t *testing.T) {
	for _, design := range bricks.All() {
		t.Run(fmt.Sprint(design.ID), func(t *testing.T) {
			taken := map[[3]int]bool{}
			for _, brick := range bricksOf(t, lxfml.Towers(lxfml.TowerSpec{Bricks: 80, Models: 4, Design: design.ID, Origin: [3]float32{-7.9, 32, 100.1}})) {
				low, high := design.Box()
				place := brick.Parts[0].Bones[0]
				a, b := gridPoint(t, place.Apply(low)), gridPoint(t, place.Apply(high))
				for n := range design.X * design.H * design.Z {
					cell := [3]int{min(a[0], b[0]) + n%design.X, a[1] + n/design.X%design.H, min(a[2], b[2]) + n/design.X/design.H}
					if taken[cell] || brick.Design != design.ID {
						t.Fatalf("design %d at %v, taken: %v", brick.Design, cell, taken[cell])
					}
					taken[cell] = true
				}
			}
			if !taken[[3]int{-10, 100, 125}] {
				t.Error("no brick stands at the origin")
			}
		})
	}
}

func gridPoint(t *testing.T, point [3]float32) (steps [3]int) {
	t.Helper()
	for axis, pitch := range []float64{bricks.Stud, bricks.PlateHeight, bricks.Stud} {
		steps[axis] = int(math.Round(float64(point[axis]) / pitch))
		if !near(float64(steps[axis])*pitch, float64(point[axis])) {
			t.Fatalf("%v is off the grid", point)
		}
	}
	return steps
}
