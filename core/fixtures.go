package core

import (
	"slices"

	"brickyard/core/catalog"
	"brickyard/net/wire"
)

// Fixture is one of the map's own objects, as it stands in a loaded zone.
type Fixture struct {
	catalog.Fixture
	Object  wire.ObjectID
	network uint16
}

// populate spawns what a freshly loaded zone has.
func (z *Zone) populate(models []Model) {
	z.control = z.handles.fresh()
	for _, fixture := range z.terrain.Fixtures {
		if fixture.Role != catalog.Vendor || z.property.Owner == 0 {
			z.fixtures = append(z.fixtures, z.spawnFixture(fixture))
		}
	}
	unknown := map[wire.LOT]bool{}
	for _, model := range models {
		if blueprint := model.Blueprint(); blueprint != nil && blueprint.Damaged {
			z.log.Error("a model's bricks are damaged; it is left out of the zone and kept in storage", "model", model.ID, "blueprint", blueprint.ID)
			z.leftOut = append(z.leftOut, model)
			continue
		}
		if model.Blueprint() == nil && z.world.catalog.ClientLacks(model.LOT) {
			if !unknown[model.LOT] {
				z.log.Warn("the game client has no such model; it is left out of the zone and kept in storage", "lot", model.LOT)
			}
			unknown[model.LOT] = true
			continue
		}
		z.models.insert(len(z.models.list), &PlacedModel{Model: model, Object: z.world.ids.spawned(), network: z.handles.fresh()})
	}
}

func (z *Zone) spawnFixture(fixture catalog.Fixture) *Fixture {
	if fixture.LevelID != 0 {
		return &Fixture{Fixture: fixture, Object: fixture.LevelID}
	}
	return &Fixture{Fixture: fixture, Object: z.world.ids.spawned(), network: z.handles.fresh()}
}

func (tx *Tx) showFixtures(p *Player) {
	for _, fixture := range tx.zone.fixtures {
		if fixture.LevelID == 0 {
			tx.mustSend(p, fixture.construction())
		}
	}
}

func (z *Zone) findFixture(matches func(*Fixture) bool) *Fixture {
	if i := slices.IndexFunc(z.fixtures, matches); i >= 0 {
		return z.fixtures[i]
	}
	return nil
}

// Fixture finds a fixture by its object id, or gives nil.
func (z *Zone) Fixture(id wire.ObjectID) *Fixture {
	return z.findFixture(func(f *Fixture) bool { return f.Object == id })
}

// FixtureFor finds the first fixture with a role, or gives nil.
func (z *Zone) FixtureFor(role catalog.Role) *Fixture {
	return z.findFixture(func(f *Fixture) bool { return f.Role == role })
}

// FixtureID is the object id of the first fixture with a role, or 0.
func (z *Zone) FixtureID(role catalog.Role) wire.ObjectID {
	if fixture := z.FixtureFor(role); fixture != nil {
		return fixture.Object
	}
	return 0
}

// RemoveFixture takes a fixture away until the zone is next loaded.
func (tx *Tx) RemoveFixture(fixture *Fixture) {
	z := tx.zone
	if i := slices.Index(z.fixtures, fixture); i >= 0 {
		set(tx, &z.fixtures, slices.Delete(slices.Clone(z.fixtures), i, i+1))
		if fixture.LevelID == 0 {
			tx.destroy(fixture.network)
		}
	}
}
