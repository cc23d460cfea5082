package scripts_test

import (
	"testing"

	"brickyard/bindings"
	"brickyard/bindings/sim"
	"brickyard/core/catalog"
	"brickyard/net/wire"
	"brickyard/plan/masonry"
)

// Specs play the built-in maps, which have no boundaries.
func TestTheLotLiesInsideTheBoundaryAndClearOfTheSpawnPoint(t *testing.T) {
	for name, corners := range map[string][][2]float32{
		"a square around the spawn point": {{-100, -100}, {100, -100}, {100, 100}, {-100, 100}},
		"an L whose middle is outside":    {{-20, -20}, {300, -20}, {300, 80}, {80, 80}, {80, 300}, {-20, 300}},
		"far from the spawn point":        {{200, 200}, {290, 200}, {290, 280}, {200, 280}},
	} {
		ground := &catalog.Map{ID: 1150, Facing: wire.Identity, MaxHeight: 128, Spawn: wire.Vec3{Y: 12}}
		for _, corner := range corners {
			ground.Boundary = append(ground.Boundary, wire.Vec3{X: corner[0], Y: 10, Z: corner[1]})
		}
		known := catalog.New(smallCatalog().Items(), []*catalog.Map{ground})
		world := must(sim.NewWorld(sim.Options{Scripts: must(bindings.Load(nil, bindings.Options{Catalog: known})), Catalog: known}))
		lot := must(must(world.Add("Ann", 0)).Ask(&wire.GetHouse{})).Answer.(*wire.House)

		for x := range lot.W + 1 {
			for y := range lot.H + 1 {
				at := wire.Vec3{X: lot.Origin.X + float32(x)*masonry.TileSize, Y: lot.Origin.Y, Z: lot.Origin.Z + float32(y)*masonry.TileSize}
				if !ground.Contains(at) || at.Y != 10 || max(at.X, -at.X, at.Z, -at.Z) < 5 {
					t.Fatalf("%s: the lot reaches %v", name, at)
				}
			}
		}
	}
}
