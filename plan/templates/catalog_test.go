package templates_test

import (
	"sync"
	"testing"

	"brickyard/bindings"
	"brickyard/plan"
	"brickyard/plan/masonry"
)

var builtInScripts = sync.OnceValues(func() (*bindings.Set, error) { return bindings.Load(nil, bindings.Options{}) })

func defaultMasonry(t testing.TB) *masonry.Catalog {
	t.Helper()
	set, err := builtInScripts()
	if err != nil {
		t.Fatal(err)
	}
	return set.PlanCatalog()
}

func defaultCatalog(t testing.TB) *plan.Catalog { return defaultMasonry(t).Plan() }

// smallCatalog does not follow the built-in one.
func smallCatalog() *plan.Catalog {
	return &plan.Catalog{
		Footings: map[string]plan.Set{"stone": {}}, Floors: map[string]plan.Set{"plank": {}, "cobble": {}},
		Stairs: map[string]plan.Set{"wood": {}}, Roofs: map[string]plan.Set{"slate": {}},
		Walls: map[string]plan.WallSet{"stone": {Crenellated: true}, "timber": {}},
		Furniture: map[string]plan.FurnitureKind{
			"bed": {W: 1, H: 2, Blocks: true, Back: true}, "table": {W: 2, H: 1, Blocks: true}, "chair": {W: 1, H: 1},
		},
		Rooms: map[string][]string{"bedroom": {"bed"}, "living": {"table", "chair", "chair"}},
		Styles: map[string]plan.Style{"plain": {
			Footing: "stone", Stairs: "wood", Roof: "slate", Walls: "stone", Upper: "timber", Inner: "timber", Tower: "stone",
			Floor: "plank", HardFloor: "cobble", FineFloor: "plank",
		}},
	}
}
