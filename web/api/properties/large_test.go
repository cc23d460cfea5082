package properties

import (
	"testing"

	"brickyard/core"
	"brickyard/core/catalog"
	"brickyard/db"
	"brickyard/formats/lxfml"
	"brickyard/formats/sd0"
	"brickyard/internal/export"
	"brickyard/net/wire"
	"brickyard/web/route"
)

const yard = 3

// crowded stores a public property with so many turned towers of so many bricks.
func crowded(t testing.TB, models, bricks int) (*api, bricksQuery) {
	t.Helper()
	must := func(_ any, err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	store, err := db.Open(t.Context(), db.Config{Dir: t.TempDir()})
	must(nil, err)
	t.Cleanup(func() { must(nil, store.Close()) })
	key := core.ZoneKey{Map: 1150, Clone: 1}
	must(store.CreateAccount(t.Context(), core.Account{Name: "ann"}))
	must(store.CreateCharacter(t.Context(), core.Identity{ID: 2, Account: 1, Name: "Ann"}, nil))
	must(store.OpenZone(t.Context(), key, yard))

	rows, all := []core.Row{core.Property{ID: yard, Key: key, Owner: 2, Privacy: core.Public}}, bricksQuery{ID: yard}
	data := sd0.Pack(lxfml.Towers(lxfml.TowerSpec{Bricks: bricks}))
	for i := range models {
		id := wire.ObjectID(100 + i)
		blueprint := core.Blueprint{ID: id, Creator: 2, Origin: core.FromSave, Bricks: bricks, Max: wire.Vec3{X: 2, Y: 2, Z: 2}}
		creation := core.Creation{ID: id, Creator: 2, Blueprint: &blueprint}
		rows = append(rows, core.NewBlueprint{Blueprint: blueprint, Data: data}, creation, core.Model{
			ID: id, Property: yard, Creation: &creation,
			Position: wire.Vec3{X: float32(i%100) * 9, Y: 5, Z: float32(i/100) * 9}, Rotation: wire.Quat{W: 0.8, Y: 0.6},
		})
		all.Blueprints = append(all.Blueprints, route.ID(id))
	}
	must(nil, store.Commit(t.Context(), []*core.Commit{{Zone: yard, Epoch: 1, Sequence: 1, Rows: rows}}))
	return newAPI(Options{Store: store, Catalog: catalog.BuiltIn()}), all
}

func TestAnAnswerEndsOnceItHasEnoughBricks(t *testing.T) {
	t.Parallel()
	a, all := crowded(t, 15, 4000)
	answer, err := a.bricks(t.Context(), route.Caller{}, all)
	if err != nil || len(answer.Models) != 13 {
		t.Errorf("%d models, %v", len(answer.Models), err)
	}
}

func TestAPicturePlacesBricksAsAnExportDoesAndThenBoxes(t *testing.T) {
	t.Parallel()
	a, _ := crowded(t, 3, 5)
	standing, _ := a.Store.Changes(t.Context(), yard, db.NoVersion, db.NoVersion)
	scene, err := a.scene(t.Context(), yard, standing.Added, 12)
	if err != nil || len(scene) != 5+5+1 {
		t.Fatalf("%d bricks, %v", len(scene), err)
	}
	file, _ := export.Property(t.Context(), a.Store, core.Property{ID: yard}, nil)
	xml, _ := file.LXFML()
	exported, _ := lxfml.Bricks(xml)
	for i, brick := range scene[:10] {
		got, want := brick.Parts[0].Bones[0], exported[i].Parts[0].Bones[0]
		for n := range got {
			off := got[n] - want[n]
			if n >= 9 { // an export moves all as one
				off -= scene[0].Parts[0].Bones[0][n] - exported[0].Parts[0].Bones[0][n]
			}
			if max(off, -off) > 1e-3 {
				t.Fatalf("brick %d is at %v, and exported at %v", i, got, want)
			}
		}
	}
}

func TestWhatIsKeptIsBounded(t *testing.T) {
	kept := newLatest[int](3)
	for id := range wire.ObjectID(10) {
		kept.put(id, 1, 7)
	}
	if value, ok := kept.get(9, 1); len(kept.entries) != 3 || !ok || value != 7 {
		t.Errorf("it has %v", kept.entries)
	}
}

// The baseline is what the game does to load the same property.
func BenchmarkTenThousandModels(b *testing.B) {
	a, all := crowded(b, 10_000, 50)
	ctx := b.Context()
	all.Blueprints = all.Blueprints[:1000]
	for name, work := range map[string]func() (any, error){
		"baseline":      func() (any, error) { return a.Store.StandingModels(ctx, yard) },
		"models":        func() (any, error) { return a.models(ctx, route.Caller{}, modelsQuery{ID: yard}) },
		"unchanged":     func() (any, error) { return a.models(ctx, route.Caller{}, modelsQuery{ID: yard, Since: new(int64)}) },
		"50,000 bricks": func() (any, error) { return a.bricks(ctx, route.Caller{}, all) },
		"picture":       func() (any, error) { return a.draw(ctx, yard) },
	} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				if _, err := work(); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
