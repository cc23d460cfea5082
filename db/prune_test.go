package db

import (
	"errors"
	"fmt"
	"testing"
	"time"

	"brickyard/core"
	"brickyard/formats/lxfml"
	"brickyard/formats/sd0"
	"brickyard/net/wire"
)

func (g *annsGame) prune(before time.Time) Pruned {
	g.Helper()
	done, err := g.store.prune(g.Context(), before, g.now)
	check(g, err)
	g.auditIsClean()
	return done
}

func (g *annsGame) lostIDs() (ids []wire.ObjectID) {
	list, err := g.store.LostWork(g.Context(), ann, 100)
	check(g, err)
	for _, work := range list {
		ids = append(ids, work.ID)
	}
	return ids
}

// states gives what stood at each version that can still be told.
func (g *annsGame) states() map[int64][]core.Model {
	states := map[int64][]core.Model{}
	for version := range g.version + 1 {
		if models, err := g.store.ModelsAt(g.Context(), yard, version); !errors.Is(err, core.ErrNotFound) {
			check(g, err)
			states[version] = models
		}
	}
	return states
}

func (g *annsGame) rowCounts() map[string]string {
	counts := map[string]string{}
	for _, table := range []string{
		"versions", "past_models", "ledger", "ledger_balances", "creations", "expired_creations", "blueprints", "restored_blueprints",
	} {
		counts[table] = queryText(g, g.store.writer.db, "SELECT COUNT(*) FROM "+table)
	}
	return counts
}

func TestPruningKeepsEveryRetainedState(t *testing.T) {
	playOnEachDatabase(t, func(g *annsGame) {
		original := core.Model{ID: g.newID(), Property: yard, LOT: 12504}
		g.book(original.LOT, 1, nil, core.Place{}, inTheYard)
		standing := original
		for n := 1; n <= 6; n++ { // versions 2n-1 and 2n are made on day n
			g.now = day(n)
			g.useUp(standing)
			g.now = g.now.Add(time.Hour)
			standing = g.stand(g.build())
			g.commit()
		}
		want := g.states()
		same(g, "version 0", want[0], []core.Model{original})

		for _, c := range []struct {
			before time.Time
			oldest int64
		}{{day(1), 0}, {day(1).Add(time.Hour), 0}, {day(2), 2}, {day(4).Add(time.Millisecond), 7}, {day(1), 7}, {day(99), 12}} {
			g.prune(c.before)
			for version := range c.oldest {
				delete(want, version)
			}
			same(g, fmt.Sprint("the states after pruning before ", c.before), g.states(), want)
		}
		same(g, "past models", g.rowCounts()["past_models"], "0")
		zone, err := g.store.OpenZone(g.Context(), yardKey, 0)
		check(g, err)
		same(g, "the zone's version", zone.Version, 12)
	})
}

func TestPruningCarriesTheLedgerForward(t *testing.T) {
	playOnEachDatabase(t, func(g *annsGame) {
		tower := g.stand(g.build())
		passing := g.stand(nil)
		for range pruneStep {
			g.earn(2)
		}
		g.useUp(passing)
		g.now = day(2)
		g.earn(7)
		g.now = day(0) // the clock is set back
		g.earn(1)
		g.commit()
		before := ledgerOf(g, g.store)

		same(g, "entries folded", g.prune(day(2)).LedgerEntries, pruneStep+3)
		want := append([]core.LedgerEntry{
			{Reason: "carried forward", LOT: core.Coins, Count: 2 * pruneStep, To: annsPurse},
			{Reason: "carried forward", LOT: 6662, Count: 1, Creation: tower.ID, To: inTheYard},
		}, before[len(before)-2:]...)
		same(g, "the ledger", ledgerOf(g, g.store), want)

		var visited []core.LedgerEntry
		check(g, g.store.Ledger(g.Context(), func(entry core.LedgerEntry) error {
			visited = append(visited, entry)
			g.prune(day(3))
			return nil
		}))
		same(g, "the ledger, read while it is folded", visited, want)
	})
}

func TestNotesUnbalanceNothingAndArePrunedWithoutATrace(t *testing.T) {
	playOnEachDatabase(t, func(g *annsGame) {
		for _, about := range []wire.ObjectID{ann, yard, core.WorldID} {
			g.add(core.LedgerEntry{At: g.now, Zone: yard, Action: "ConsoleBan", Reason: "banned", To: core.Place{Holder: about}})
		}
		g.earn(2)
		g.commit()
		g.auditIsClean()
		page, err := g.store.LedgerPage(g.Context(), ann, 100, 10)
		check(g, err)
		same(g, "her ledger", []any{len(page), page[1].IsNote(), page[1].Reason}, []any{2, true, "banned"})

		same(g, "entries folded", g.prune(day(1)).LedgerEntries, 4)
		same(g, "the ledger", ledgerOf(g, g.store), []core.LedgerEntry{{Reason: "carried forward", LOT: core.Coins, Count: 2, To: annsPurse}})
		g.auditIsClean()
	})
}

func TestPruningLostWork(t *testing.T) {
	playOnEachDatabase(t, func(g *annsGame) {
		lost, rescued, owned, twin := g.build(), g.build(), g.build(), g.build()
		sharing := &core.Creation{ID: g.newID(), LOT: 6662, Creator: ann, Blueprint: twin.Blueprint}
		g.add(*sharing)
		for _, c := range []*core.Creation{lost, rescued, twin} {
			g.useUp(g.stand(c))
		}
		g.give(annsModels, 6662, 1, owned)
		g.give(annsModels, 6662, 1, sharing)
		shelved, restored, rescue := g.blueprint(core.Shelved), g.blueprint(core.Shelved), g.newID()
		g.add(core.RestoredWork{Character: ann, ID: restored.ID}, core.Rescue{ID: rescue, Character: ann, At: g.now, Data: sd0.Pack(lxfml.Towers(lxfml.TowerSpec{Bricks: 1}))})
		g.now = day(5)
		recent, recentlyRestored := g.build(), g.blueprint(core.Shelved)
		g.useUp(g.stand(recent))
		g.add(core.RestoredWork{Character: ann, ID: recentlyRestored.ID})
		g.commit()

		// A zone has read one of the three that now expire, and commits bringing it back only afterwards.
		same(g, "the first pruning", g.prune(day(1)), Pruned{Versions: 5, PastModels: 3, LedgerEntries: 8, Blueprints: 1, Expired: 3})
		same(g, "the lost work", g.lostIDs(), []wire.ObjectID{recent.ID, rescue, shelved.ID})
		_, _, err := g.store.ReadLostWork(g.Context(), ann, lost.ID)
		same(g, "reading what has expired fails", errors.Is(err, core.ErrNotFound), true)
		g.now = g.now.Add(expiryMargin - time.Millisecond)
		same(g, "one within the margin", g.prune(day(1)), Pruned{})
		g.add(*rescued)
		g.useUp(g.stand(rescued))
		g.commit()
		same(g, "the lost work, with what was brought back and used up again", g.lostIDs(), []wire.ObjectID{recent.ID, rescue, shelved.ID, rescued.ID})

		g.now = g.now.Add(time.Millisecond)
		same(g, "one after the margin", g.prune(day(1)), Pruned{Creations: 2, Blueprints: 1})
		for b, kept := range map[*core.Blueprint]bool{
			lost.Blueprint: false, restored: false,
			rescued.Blueprint: true, owned.Blueprint: true, twin.Blueprint: true, recent.Blueprint: true, shelved: true, recentlyRestored: true,
		} {
			_, err := g.store.BlueprintData(g.Context(), b.ID)
			same(g, fmt.Sprintf("blueprint %d is kept", b.ID), err == nil, kept)
		}
	})
}

func TestOnlyTheLatestShelvedBuildsOutlastTheRetentionPeriod(t *testing.T) {
	playOnEachDatabase(t, func(g *annsGame) {
		oldest := g.blueprint(core.Shelved)
		for range keptShelved {
			g.blueprint(core.Shelved)
		}
		g.commit()
		same(g, "within the period", g.prune(g.now), Pruned{})
		same(g, "after it", g.prune(day(1)), Pruned{Blueprints: 1})
		_, _, err := g.store.ReadLostWork(g.Context(), ann, oldest.ID)
		same(g, "the oldest is gone", errors.Is(err, core.ErrNotFound), true)
	})
}

func (g *annsGame) churn(models int) {
	for range models {
		g.useUp(g.stand(g.build()))
		g.earn(1)
	}
	g.add(core.RestoredWork{Character: ann, ID: g.blueprint(core.Shelved).ID})
	g.commit()
}

func TestChurnAndPruningLeaveStorageLevel(t *testing.T) {
	playOnEachDatabase(t, func(g *annsGame) {
		g.stand(g.build())
		var level map[string]string
		for n := range 7 {
			g.now = day(n)
			g.churn(10)
			g.prune(day(n - 1))
			if n <= 3 {
				level = g.rowCounts()
			}
			same(g, fmt.Sprint("rows on day ", n), g.rowCounts(), level)
		}
		same(g, "creations: one that stands, two days retained and one expired", level["creations"], "31")
	})
}

func TestPruningThatIsCutShortResumes(t *testing.T) {
	const n = pruneStep + 1
	g := newAnnsGame(t, Config{Dir: t.TempDir()})
	g.churn(n)
	var total Pruned
	prune := func() error {
		g.now = g.now.Add(expiryMargin)
		done, err := g.store.prune(t.Context(), day(1), g.now)
		total = Pruned{
			total.Versions + done.Versions, total.PastModels + done.PastModels, total.LedgerEntries + done.LedgerEntries,
			total.Creations + done.Creations, total.Blueprints + done.Blueprints, total.Attachments + done.Attachments, total.Expired + done.Expired,
		}
		return err
	}
	// Each fails the last transaction of a stage, when earlier ones have been stored.
	for _, cut := range []string{
		"DELETE ON versions WHEN (SELECT COUNT(*) FROM versions) = 2",
		"DELETE ON past_models WHEN (SELECT COUNT(*) FROM past_models) = 1",
		"UPDATE ON ledger_balances WHEN NOT EXISTS (SELECT 1 FROM ledger)",
		"INSERT ON expired_creations WHEN NEW.creation_id = (SELECT MAX(id) FROM creations)",
		"DELETE ON blueprints WHEN NOT EXISTS (SELECT 1 FROM creations)",
	} {
		execute(t, g.store.writer.db, "CREATE TRIGGER cut BEFORE "+cut+" BEGIN SELECT RAISE(ABORT, 'cut short'); END")
		before := total
		err := prune()
		if err == nil {
			err = prune() // what has just expired is due now
		}
		if err == nil || total == before {
			t.Fatalf("with a cut before %s: pruned %+v after %+v, with the error %v", cut, total, before, err)
		}
		g.auditIsClean()
		execute(t, g.store.writer.db, "DROP TRIGGER cut")
	}
	check(t, prune())
	same(t, "what was pruned", total, Pruned{Versions: 2*n - 1, PastModels: n, LedgerEntries: 3 * n, Creations: n, Blueprints: n + 1, Expired: n})
}
