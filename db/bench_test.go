package db

import (
	"fmt"
	"math/rand/v2"
	"sync/atomic"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"

	"brickyard/core"
	"brickyard/net/wire"
)

const (
	benchZones  = 200
	benchModels = 100 // standing in each zone at the start
)

var batchSizes = []int{1, 10, 100, 200}

// builder is a player alone in their zone.
type builder struct {
	character wire.ObjectID
	property  core.Property
	sequence  int64
	item      wire.ObjectID // what they place next
}

type benchWorld struct {
	store    *Store
	builders []*builder
	lastID   wire.ObjectID
}

func (w *benchWorld) newID() wire.ObjectID {
	w.lastID++
	return 1<<60 | w.lastID
}

// benchBoth runs a benchmark on each kind of database.
func benchBoth(b *testing.B, run func(b *testing.B, openStore func(*testing.B) *Store)) {
	b.Run("SQLite", func(b *testing.B) {
		run(b, func(b *testing.B) *Store { return open(b, Config{Dir: b.TempDir()}) })
	})
	b.Run("PostgreSQL", func(b *testing.B) {
		run(b, func(b *testing.B) *Store { return open(b, Config{URL: postgres.NewDatabase(b)}) })
	})
}

func newBenchWorld(b *testing.B, store *Store) *benchWorld {
	w := &benchWorld{store: store}
	account, err := w.store.CreateAccount(b.Context(), core.Account{Name: "bench"})
	check(b, err)
	for i := range benchZones {
		p := &builder{character: w.newID()}
		zone, err := w.store.OpenZone(b.Context(), core.ZoneKey{Map: 1150, Clone: uint32(i + 1)}, w.newID())
		check(b, err)
		p.property = zone.Property
		p.property.Owner, p.property.Name = p.character, "Block Yard"
		var rows []core.Row
		for range benchModels {
			rows = append(rows, core.Model{ID: w.newID(), Property: p.property.ID}, core.Item{ID: w.newID(), Owner: p.character, Count: 1})
		}
		_, err = w.store.CreateCharacter(b.Context(), core.Identity{ID: p.character, Account: account, Name: fmt.Sprint(i)}, rows)
		check(b, err)
		w.builders = append(w.builders, p)
	}
	return w
}

func (p *builder) next(rows ...core.Row) *core.Commit {
	p.sequence++
	return &core.Commit{Zone: p.property.ID, Epoch: 1, Sequence: p.sequence, Rows: rows}
}

func (w *benchWorld) restock(p *builder) *core.Commit {
	p.item = w.newID()
	return p.next(core.Item{ID: p.item, Owner: p.character, Bag: 5, LOT: 12504, Count: 1})
}

func (w *benchWorld) placement(p *builder) *core.Commit {
	p.property.Changed = time.Now()
	return p.next(
		core.RemovedItem{ID: p.item},
		core.Model{ID: w.newID(), Property: p.property.ID, LOT: 12504, Position: wire.Vec3{X: 1.5, Y: 433.2, Z: -7.1}, PlacedBy: p.character},
		core.LedgerEntry{
			At: p.property.Changed, Zone: p.property.ID, Actor: p.character, Action: "PlacePropertyModel", Reason: "placed", LOT: 12504, Count: 1,
			From: core.Place{Holder: p.character, Bag: 5}, To: core.Place{Holder: p.property.ID},
		},
		p.property,
		core.Version{Property: p.property.ID, Number: p.sequence, At: p.property.Changed, Actor: p.character, Action: "PlacePropertyModel", Placed: 1})
}

// BenchmarkPlacements stores batches in which every commit is from another zone, which shares the fewest pages.
func BenchmarkPlacements(b *testing.B) { benchBoth(b, benchPlacements) }

func benchPlacements(b *testing.B, openStore func(*testing.B) *Store) {
	for _, size := range batchSizes {
		b.Run(fmt.Sprint("batch=", size), func(b *testing.B) {
			w, random := newBenchWorld(b, openStore(b)), rand.New(rand.NewPCG(1, 1))
			var ready []int
			for b.Loop() {
				b.StopTimer()
				var batch []*core.Commit
				if len(ready) == 0 {
					for _, p := range w.builders {
						batch = append(batch, w.restock(p))
					}
					check(b, w.store.Commit(b.Context(), batch))
					batch, ready = nil, random.Perm(benchZones)
				}
				for _, i := range ready[:size] {
					batch = append(batch, w.placement(w.builders[i]))
				}
				ready = ready[size:]
				b.StartTimer()
				check(b, w.store.Commit(b.Context(), batch))
			}
			b.ReportMetric(float64(b.N*size)/b.Elapsed().Seconds(), "commits/s")
		})
	}
}

// BenchmarkNodes has several stores commit placements to one PostgreSQL database at once, each for its own zones.
// The bags are stocked only once, so most placements find no item to delete.
func BenchmarkNodes(b *testing.B) {
	for _, size := range []int{1, 10, 50} {
		for _, nodes := range []int{1, 2, 3} {
			b.Run(fmt.Sprintf("batch=%d/nodes=%d", size, nodes), func(b *testing.B) { benchNodes(b, nodes, size) })
		}
	}
}

func benchNodes(b *testing.B, nodes, size int) {
	config := Config{URL: postgres.NewDatabase(b), Serve: true}
	whole := newBenchWorld(b, open(b, config))
	shares := make([]*benchWorld, nodes)
	for i := range shares {
		shares[i] = &benchWorld{store: open(b, config), lastID: wire.ObjectID(i+1) << 32}
	}
	for i, p := range whole.builders {
		check(b, whole.store.Commit(b.Context(), []*core.Commit{whole.restock(p)}))
		shares[i%nodes].builders = append(shares[i%nodes].builders, p)
	}
	var begun atomic.Int64
	var group errgroup.Group
	b.ResetTimer()
	for _, w := range shares {
		group.Go(func() (err error) {
			for next := 0; err == nil && begun.Add(1) <= int64(b.N); {
				batch := make([]*core.Commit, size)
				for i := range batch {
					batch[i] = w.placement(w.builders[next%len(w.builders)])
					next++
				}
				err = w.store.Commit(b.Context(), batch)
			}
			return err
		})
	}
	check(b, group.Wait())
	b.ReportMetric(float64(b.N*size)/b.Elapsed().Seconds(), "commits/s")
}

// BenchmarkBareUpserts is the baseline: with the same settings and as many stored rows, a commit is
// five upserts of 100 bytes on random keys, in a table with no index or constraint.
func BenchmarkBareUpserts(b *testing.B) { benchBoth(b, benchBareUpserts) }

func benchBareUpserts(b *testing.B, openStore func(*testing.B) *Store) {
	const stored = 2 * benchZones * benchModels
	for _, size := range batchSizes {
		b.Run(fmt.Sprint("batch=", size), func(b *testing.B) {
			db := openStore(b).writer.db
			execute(b, db, `CREATE TABLE bare (id INTEGER PRIMARY KEY, value TEXT)`)
			upsert, err := db.Prepare(upsertInto("bare", "id", "value"))
			check(b, err)
			random := rand.New(rand.NewPCG(1, 1))
			write := func(rows int, key func(int) int) {
				tx, err := db.Begin()
				check(b, err)
				stmt, value := tx.Stmt(upsert), fmt.Sprintf("%100d", random.Int())
				for i := range rows {
					if _, err := stmt.Exec(key(i), value); err != nil {
						b.Fatal(err)
					}
				}
				check(b, tx.Commit())
			}
			write(stored, func(i int) int { return i })
			for b.Loop() {
				write(5*size, func(int) int { return random.IntN(stored) })
			}
			b.ReportMetric(float64(b.N*size)/b.Elapsed().Seconds(), "commits/s")
		})
	}
}

// BenchmarkOpenZone loads a property of 10,000 brick-built models and checks their 2 KiB blueprints.
func BenchmarkOpenZone(b *testing.B) { benchBoth(b, benchOpenZone) }

func benchOpenZone(b *testing.B, openStore func(*testing.B) *Store) {
	store := openStore(b)
	var rows []core.Row
	for id := range wire.ObjectID(10_000) {
		blueprint, creation := builtRows(10 + id)
		blueprint.Data = make([]byte, 2048)
		rows = append(rows, blueprint, creation, core.Model{ID: creation.ID, Property: yard, Creation: &creation})
	}
	settle(b, store, rows...)
	for b.Loop() {
		_, err := store.OpenZone(b.Context(), yardKey, 0)
		check(b, err)
	}
}
