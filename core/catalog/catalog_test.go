package catalog_test

import (
	"testing"

	"brickyard/core/catalog"
	"brickyard/net/wire"
)

func TestEveryChoiceOfClothesIsAnItemThatCanBeWorn(t *testing.T) {
	shirts := map[wire.LOT]bool{}
	for color := range uint32(100) {
		if pants := catalog.BuiltIn().Item(catalog.Pants(color)); pants == nil || pants.Worn != "legs" {
			t.Errorf("pants of colour %d are %+v", color, pants)
		}
		for style := range uint32(50) {
			shirt := catalog.BuiltIn().Item(catalog.Shirt(color, style))
			if shirt == nil || shirt.Worn != "chest" {
				t.Fatalf("the shirt of colour %d and style %d is %+v", color, style, shirt)
			}
			shirts[shirt.LOT] = true
		}
	}
	if len(shirts) != 17*40 {
		t.Errorf("17 colours in 40 styles give %d shirts", len(shirts))
	}
}

func TestNoTwoBuiltInItemsShareALOT(t *testing.T) {
	for _, item := range catalog.BuiltIn().Items() {
		if found := catalog.BuiltIn().Item(item.LOT); found != item {
			t.Errorf("LOT %d is both %s and %s", item.LOT, item.Name, found.Name)
		}
	}
}

func TestTheLowerLOTStandsForADesign(t *testing.T) {
	c := catalog.New([]*catalog.Item{{LOT: 5, Kind: catalog.Brick, Design: 1}, {LOT: 9, Kind: catalog.Brick, Design: 1}}, nil)
	if lot := c.Brick(1).LOT; lot != 5 {
		t.Errorf("got LOT %d", lot)
	}
}

func TestContains(t *testing.T) {
	lShaped := &catalog.Map{MaxHeight: 50, Boundary: []wire.Vec3{
		{X: 0, Y: 12}, {X: 20, Y: 10}, {X: 20, Y: 12, Z: 10}, {X: 10, Y: 12, Z: 10}, {X: 10, Y: 12, Z: 20}, {Y: 12, Z: 20},
	}}
	for p, want := range map[wire.Vec3]bool{
		{X: 15, Z: 5}: true, {X: 5, Z: 15}: true, {X: 5, Z: 10}: true, {X: 5, Y: 60, Z: 5}: true,
		{X: 15, Z: 15}: false, {X: -1, Z: 5}: false, {X: 21, Z: 5}: false, {X: 5, Y: 61, Z: 5}: false,
	} {
		if lShaped.Contains(p) != want {
			t.Errorf("Contains(%v) is not %v", p, want)
		}
		if !new(catalog.Map).Contains(p) {
			t.Errorf("a map with no boundary leaves %v out", p)
		}
	}
}
