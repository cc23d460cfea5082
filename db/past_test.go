package db

import (
	"database/sql"
	"io/fs"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/pressly/goose/v3"

	"brickyard/core"
	"brickyard/formats/lxfml"
	"brickyard/formats/sd0"
	"brickyard/net/wire"
)

var (
	firstDay    = time.Date(2026, time.March, 1, 0, 0, 0, 0, time.UTC)
	threeBricks = sd0.Pack(lxfml.Towers(lxfml.TowerSpec{Bricks: 3}))

	annsPurse  = core.Place{Holder: ann}
	annsBricks = core.Place{Holder: ann, Bag: 2}
	annsModels = core.Place{Holder: ann, Bag: 5}
	inTheYard  = core.Place{Holder: yard}
)

func day(n int) time.Time { return firstDay.AddDate(0, 0, n) }

// annsGame writes what a zone would as Ann plays in her yard. Its rows wait for commit.
type annsGame struct {
	testing.TB
	store    *Store
	now      time.Time
	lastID   wire.ObjectID
	sequence int64
	version  int64
	coins    int64
	rows     []core.Row
}

func newAnnsGame(t testing.TB, config Config) *annsGame {
	g := &annsGame{TB: t, store: open(t, config), now: firstDay, lastID: 99, sequence: 1}
	settle(t, g.store, core.Property{ID: yard, Key: yardKey, Owner: ann})
	return g
}

func playOnEachDatabase(t *testing.T, play func(*annsGame)) {
	t.Run("SQLite", func(t *testing.T) { play(newAnnsGame(t, Config{Dir: t.TempDir()})) })
	t.Run("PostgreSQL", func(t *testing.T) { play(newAnnsGame(t, Config{URL: postgres.NewDatabase(t)})) })
}

func (g *annsGame) newID() wire.ObjectID {
	g.lastID++
	return g.lastID
}

func (g *annsGame) add(rows ...core.Row) { g.rows = append(g.rows, rows...) }

func (g *annsGame) commit() {
	g.Helper()
	g.sequence++
	check(g, commitToYard(g.Context(), g.store, g.sequence, g.rows...))
	g.rows = nil
}

func (g *annsGame) book(lot wire.LOT, count int64, c *core.Creation, from, to core.Place) {
	entry := core.LedgerEntry{At: g.now, Zone: yard, Actor: ann, LOT: lot, Count: count, From: from, To: to}
	if c != nil {
		entry.Creation = c.ID
	}
	g.add(entry)
}

func (g *annsGame) earn(coins int64) {
	g.coins += coins
	g.add(core.Progress{Character: ann, Coins: g.coins})
	g.book(core.Coins, coins, nil, core.Place{}, annsPurse)
}

func (g *annsGame) blueprint(origin core.Origin) *core.Blueprint {
	b := core.Blueprint{ID: g.newID(), Creator: ann, Created: g.now, Origin: origin, Bricks: 3}
	g.add(core.NewBlueprint{Blueprint: b, Data: threeBricks})
	return &b
}

func (g *annsGame) build() *core.Creation {
	c := &core.Creation{ID: g.newID(), LOT: 6662, Creator: ann, Blueprint: g.blueprint(core.FromSave)}
	g.add(*c)
	return c
}

func (g *annsGame) give(to core.Place, lot wire.LOT, count uint32, c *core.Creation) {
	id := g.newID()
	g.add(core.Item{ID: id, Owner: ann, Bag: to.Bag, Slot: int32(id), LOT: lot, Count: count, Creation: c})
	g.book(lot, int64(count), c, core.Place{}, to)
}

func (g *annsGame) newVersion() int64 {
	g.version++
	g.add(core.Version{Property: yard, Number: g.version, At: g.now, Actor: ann})
	return g.version
}

// stand places a creation, or a premade model for nil.
func (g *annsGame) stand(c *core.Creation) core.Model {
	m := core.Model{Property: yard, LOT: 12504, Since: g.newVersion(), Creation: c}
	if c != nil {
		m.ID, m.LOT = c.ID, c.LOT
	} else {
		m.ID = g.newID()
	}
	g.add(m)
	g.book(m.LOT, 1, c, core.Place{}, inTheYard)
	return m
}

func (g *annsGame) useUp(m core.Model) {
	g.add(core.RemovedModel{ID: m.ID}, core.PastModel{Model: m, Until: g.newVersion()})
	g.book(m.LOT, 1, m.Creation, inTheYard, core.Place{})
}

func (g *annsGame) auditIsClean() {
	g.Helper()
	_, err := g.store.Audit(g.Context(), func(f Finding) { g.Errorf("the audit found %v", f) })
	check(g, err)
}

func TestModelsFromBeforeHistoryStandAtVersionZero(t *testing.T) {
	dir := t.TempDir()
	old := outsider(t, dir)
	files, err := fs.Sub(migrations, "migrations/sqlite")
	check(t, err)
	provider, err := goose.NewProvider(goose.DialectSQLite3, old, files, goose.WithTableName(versionTable))
	check(t, err)
	_, err = provider.UpTo(t.Context(), 1)
	check(t, err)
	execute(t, old, `
		INSERT INTO properties VALUES (3, 1150, 1, NULL, 0, NULL, NULL, '', '', '', '', '{}', '');
		INSERT INTO placed_models VALUES (3, 7, 12504, 1, 0, 0, 0, 0, 0, 1, 2, NULL)`)

	models, err := open(t, Config{Dir: dir}).ModelsAt(t.Context(), yard, 0)
	check(t, err)
	same(t, "the models", models, []core.Model{{ID: 7, Property: yard, LOT: 12504, Position: wire.Vec3{X: 1}, Rotation: wire.Quat{W: 1}, PlacedBy: ann}})
}

func TestThePastIsFoundByIndex(t *testing.T) {
	store := open(t, Config{Dir: t.TempDir()})
	for _, query := range slices.Concat(selectCreationStocks, []statement{
		selectVersions, selectLatestVersion, selectOldestVersion, selectModelsSince, selectPastModels,
		selectUsedUpModels, selectShelvedBuilds, selectRescueCopies, selectUsedUpModel, selectShelvedBuild, selectRescueCopy, markRestored,
		selectHistories, deleteVersions, selectDepartures, deletePastModels, takeLedgerEntries,
		selectExpiring, insertExpiry, selectDueExpiries, deleteCreation, deleteItsBricks, selectOldRestored, deleteRestored, deleteBlueprint,
	}) {
		text := statementTexts[query]
		rows, err := store.writer.db.QueryContext(t.Context(), "EXPLAIN QUERY PLAN "+text, slices.Repeat([]any{1}, strings.Count(text, "?"))...)
		check(t, err)
		steps, err := collect(rows, func(rows *sql.Rows, step *string) error { return rows.Scan(new(int), new(int), new(int), step) })
		check(t, err)
		for _, step := range steps {
			ofChosenIDs := query == selectUsedUpModels && step == "SCAN holder" || query == selectExpiring && step == "SCAN c"
			if strings.HasPrefix(step, "SCAN") && !ofChosenIDs || strings.Contains(step, "AUTOMATIC") {
				t.Errorf("%s in:\n%s", step, text)
			}
		}
	}
}
