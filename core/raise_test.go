package core_test

import (
	"errors"
	"slices"
	"testing"

	"brickyard/bindings/sim"
	"brickyard/core"
	"brickyard/net/wire"
	"brickyard/plan"
	"brickyard/plan/masonry"
	"brickyard/plan/templates"
)

// site is a property on which Go raises houses, with no rule in between.
type site struct {
	*game
	owner   *sim.Player
	catalog *masonry.Catalog
	house   *plan.Plan
}

func newSite(t *testing.T, mod string) site {
	g := newGame(t, mod)
	s := site{game: g, owner: g.join("Ann"), catalog: scripts(t, "").PlanCatalog()}
	var err error
	s.house, err = templates.Make("house", "town", 16, 12, 1, s.catalog.Plan())
	must(t, err)
	return s
}

func (s site) raise(house *plan.Plan) error {
	return s.owner.Do(func(tx *core.Tx, p *core.Player) error {
		var next *core.Plan
		if house != nil {
			next = &core.Plan{Plan: house}
		}
		return tx.Raise(p, next, s.catalog, s.owner.View.Spawn())
	})
}

func (s site) standing() (ids []wire.ObjectID) {
	for _, model := range s.Store.Dump().Models {
		ids = append(ids, model.ID)
	}
	return ids
}

func TestARebuildReplacesOnlyTheModelsThatChange(t *testing.T) {
	s := newSite(t, "")
	must(t, s.raise(s.house))
	before := s.standing()
	for _, model := range s.owner.View.Models() {
		_, known := s.owner.View.Blueprint(model.BlueprintID)
		equal(t, "the client has a model's bricks", known, true)
	}
	must(t, s.Crash())
	s.owner.Connect(s.owner.Home())
	must(t, s.raise(s.house))
	equal(t, "the models of the same plan", s.standing(), before)

	changed := s.house.Clone()
	changed.Storeys[0].Floors[0].Set = "rug"
	must(t, s.raise(changed))
	replaced := len(slices.DeleteFunc(s.standing(), func(id wire.ObjectID) bool { return slices.Contains(before, id) }))
	equal(t, "one model of several is new", []any{replaced, len(before) > 2, len(s.standing())}, []any{1, true, len(before)})

	must(t, s.raise(nil))
	lost, err := s.Store.LostWork(t.Context(), s.owner.ID, 100)
	must(t, err)
	equal(t, "models and lost work", len(s.standing())+len(s.owner.View.Models())+len(lost), 0)
}

func TestNoScriptCanTakeAHousesModel(t *testing.T) {
	s := newSite(t, "")
	must(t, s.raise(s.house))
	must(t, s.owner.Do(func(tx *core.Tx, p *core.Player) error {
		model := tx.Zone().Models()[0]
		_, picking := tx.PickUp(model, p, wire.BagModels, core.Change{})
		difference, err := tx.DifferenceFrom(0)
		equal(t, "picked up, named or rolled back", []any{picking == nil, tx.DescribeModel(model, "Mine", "") == nil, len(difference.Extra)}, []any{false, false, 0})
		return err
	}))
}

func TestARuleThatRefusesARaiseLeavesTheOldHouse(t *testing.T) {
	s := newSite(t, `on.BuildCreated(function(player, event) if player.coins > 0 and event.build.origin == "raise" then refuse "No." end end)`)
	must(t, s.raise(s.house))
	before := s.standing()
	must(t, s.owner.Do(func(tx *core.Tx, p *core.Player) error { return tx.AddCoins(p, 1, "test") }))
	tower, err := templates.Make("tower", "town", 16, 12, 1, s.catalog.Plan())
	must(t, err)
	_, refused := errors.AsType[*core.Refusal](s.raise(tower))
	equal(t, "refused", refused, true)
	must(t, s.raise(s.house))
	equal(t, "the models", s.standing(), before)
}

func TestFurnitureStandsOnlyFromAStockpileAndGoesBackToOne(t *testing.T) {
	s := newSite(t, "")
	must(t, s.raise(s.house))
	shell, lot := len(s.standing()), wire.LOT(s.catalog.FurnitureLOT(s.house.Furniture[0].Item))
	spare := func(tx *core.Tx) core.Stockpile { return tx.Zone().Stockpile(core.SpareFurniture) }
	must(t, s.owner.Do(func(tx *core.Tx, p *core.Player) error {
		must(t, tx.Shift(core.Stockpile{}, spare(tx), lot, 1, "test"))
		stood, err := tx.Furnish(p, spare(tx), s.catalog)
		equal(t, "pieces that stood, and that are left", []any{stood, spare(tx).Count(lot)}, []any{1, int64(0)})
		return err
	}))
	must(t, s.raise(s.house))
	equal(t, "models", len(s.standing()), shell+1)

	must(t, s.raise(nil))
	must(t, s.owner.Do(func(tx *core.Tx, _ *core.Player) error {
		equal(t, "spare", spare(tx).Count(lot), 1)
		equal(t, "two were used up", tx.Shift(spare(tx), core.Stockpile{}, lot, 2, "test") == nil, false)
		return nil
	}))
}

func TestADamagedPartOfAHouseIsReplacedByTheNextRaise(t *testing.T) {
	s := newSite(t, "")
	must(t, s.raise(s.house))
	before := s.standing()
	s.store.onZone = func(zone *core.StoredZone) error {
		if len(zone.Models) > 0 {
			zone.Models[0].Creation.Blueprint.Damaged = true
		}
		return nil
	}
	must(t, s.Crash())
	s.owner.Connect(s.owner.Home())
	must(t, s.raise(s.house))
	equal(t, "models stored and seen", []int{len(s.standing()), len(s.owner.View.Models())}, []int{len(before), len(before)})
	equal(t, "the damaged one stays", slices.Contains(s.standing(), before[0]), false)
}
