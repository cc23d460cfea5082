package db

import (
	"fmt"
	"strings"
	"testing"

	"brickyard/core"
	"brickyard/net/wire"
	"brickyard/plan"
)

func (g *annsGame) heap(holder wire.ObjectID, which wire.Bag, count int64) {
	place := core.Place{Holder: holder, Bag: which}
	g.add(core.Pile{Place: place, LOT: 31, Count: count})
	g.book(31, count, nil, core.Place{}, place)
}

// raise stands a house of one model.
func (g *annsGame) raise() core.Model {
	c := &core.Creation{ID: g.newID(), LOT: 6662, Creator: ann, Blueprint: g.blueprint(core.Raised)}
	g.add(*c,
		core.HousePart{Property: yard, Name: core.BuiltPart, Data: string(plan.New(4, 4).JSON())},
		core.HousePart{Property: yard, Name: core.StandingPart, Data: fmt.Sprintf(`{"models":{"wall":{"id":"%d"}}}`, c.ID)})
	return g.stand(c)
}

func TestAuditCountsStockpiles(t *testing.T) {
	playOnEachDatabase(t, func(g *annsGame) {
		g.heap(ann, core.FurnitureStock, 2)
		g.heap(yard, core.CratePile, 3)
		g.heap(yard, core.ChestPile, 4)
		g.commit()
		g.auditIsClean()
		for _, folded := range []int64{3, 0} {
			same(g, "the findings", g.findingsAfter(`UPDATE piles SET count = 4`), []string{
				`unbalanced: 4 of LOT 31 in the furniture stock of character "Ann" (2); the ledger says 2`,
				`unbalanced: 4 of LOT 31 in the crate of property 1150/1 of "Ann" (3); the ledger says 3`,
			})
			same(g, "entries folded", g.prune(day(1)).LedgerEntries, folded)
		}
	})
}

func TestAuditFindsADamagedHouse(t *testing.T) {
	const herYard = `property 1150/1 of "Ann" (3)`
	playOnEachDatabase(t, func(g *annsGame) {
		g.raise()                              // creation 100, blueprint 101
		g.stand(g.build())                     // creation 102, blueprint 103
		g.give(annsModels, 6662, 1, g.build()) // creation 104, blueprint 105
		g.commit()
		g.auditIsClean()

		g.dropGuards()
		for damage, want := range map[string][]string{
			`DELETE FROM house_parts`:                               {`detached: raised model 100 stands on ` + herYard + `, but is no part of its house`},
			`UPDATE blueprints SET origin = 'raise' WHERE id = 103`: {`detached: raised model 102 stands on ` + herYard + `, but is no part of its house`},
			`UPDATE blueprints SET origin = 'raise' WHERE id = 105`: {`detached: raised model 104 is in bag 5 of character "Ann" (2)`},
			`UPDATE blueprints SET origin = 'save' WHERE id = 101`:  {`detached: the house on ` + herYard + ` lacks its raised model 100`},
			`INSERT INTO house_parts VALUES (9, 'revision', '1')`:   {`dangling: house 9 of an unknown character or property (9) needs property 9, which is not stored`},
		} {
			same(g, damage, g.findingsAfter(damage), want)
		}
		for damage, want := range map[string]string{
			`UPDATE house_parts SET data = '[' WHERE name = 'built'`:    "the built plan of ",
			`INSERT INTO house_parts VALUES (3, 'draft', '{}')`:         "the draft plan of ",
			`INSERT INTO house_parts VALUES (3, 'project', '7')`:        "the project plan of ",
			`UPDATE house_parts SET data = '[' WHERE name = 'standing'`: "the list of the house's models on ",
		} {
			if got := g.findingsAfter(damage); len(got) != 1 || !strings.HasPrefix(got[0], "unreadable: "+want+herYard) {
				g.Errorf("%s: got %q, want one finding about %q", damage, got, want)
			}
		}
	})
}

func TestPruningTakesATornDownHouse(t *testing.T) {
	playOnEachDatabase(t, func(g *annsGame) {
		g.useUp(g.raise())
		standing := g.raise()
		g.commit()
		g.now = day(2)
		same(g, "creations expired", g.prune(day(1)).Expired, 1)
		g.now = day(3)
		g.prune(day(1))
		same(g, "the creations", queryText(g, g.store.writer.db, `SELECT SUM(id) FROM creations`), fmt.Sprint(int64(standing.ID)))
		same(g, "blueprints", g.rowCounts()["blueprints"], "1")
	})
}
