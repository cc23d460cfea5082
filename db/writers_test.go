package db

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"

	"brickyard/core"
	"brickyard/net/wire"
)

// writerNode is a server with a zone of its own, where a character of its own plays.
type writerNode struct {
	*Store
	key             core.ZoneKey
	zone, character wire.ObjectID
	lastID          wire.ObjectID
	sequence        int64
}

func (n *writerNode) commit(ctx context.Context, rows ...core.Row) error {
	err := n.Commit(ctx, []*core.Commit{{Zone: n.zone, Epoch: 1, Sequence: n.sequence + 1, Rows: rows}})
	if err == nil {
		n.sequence++
	}
	return err
}

// writerNodes are several servers on one database.
type writerNodes struct {
	*testing.T
	config  Config
	outside *sql.Conn // not a pool, which would drop it in mid-transaction
	nodes   []*writerNode
}

func newWriterNodes(t *testing.T, count int) *writerNodes {
	t.Parallel()
	w := &writerNodes{T: t, config: Config{URL: postgres.NewDatabase(t), Serve: true}}
	var err error
	w.outside, err = postgresOutsider(t, w.config.URL).Conn(t.Context())
	check(t, err)
	t.Cleanup(func() { check(t, w.outside.Close()) })
	for i := range count {
		first := wire.ObjectID(i+1) * 1_000_000
		n := &writerNode{Store: open(t, w.config), zone: first, character: first + 1, lastID: first + 1}
		account, err := n.CreateAccount(t.Context(), core.Account{Name: fmt.Sprint("family", i)})
		check(t, err)
		clone, err := n.CreateCharacter(t.Context(), core.Identity{ID: n.character, Account: account, Name: fmt.Sprint("Ann", i)}, nil)
		check(t, err)
		n.key = core.ZoneKey{Map: 1150, Clone: clone}
		_, err = n.OpenZone(t.Context(), n.key, n.zone)
		check(t, err)
		w.nodes = append(w.nodes, n)
	}
	return w
}

func (w *writerNodes) execute(text string) {
	w.Helper()
	_, err := w.outside.ExecContext(w.Context(), text)
	check(w, err)
}

// blocked starts work, and returns once it waits for a lock. The result waits for its end.
func (w *writerNodes) blocked(work func() error) (result func() error) {
	w.Helper()
	waiting := func() (count int) {
		check(w, w.nodes[0].readers.db.QueryRow(
			`SELECT COUNT(*) FROM pg_stat_activity WHERE datname = current_database() AND wait_event_type = 'Lock'`).Scan(&count))
		return count
	}
	before, done := waiting(), make(chan error, 1)
	go func() { done <- work() }()
	eventually(w.T, "the work to be held up", func() bool {
		if len(done) > 0 {
			w.Fatalf("the work did not wait, and gave %v", <-done)
		}
		return waiting() > before
	})
	return func() error { return <-done }
}

// midCommit leaves a node's commit under way with the rows written, until finish is called.
func (w *writerNodes) midCommit(n *writerNode, rows ...core.Row) (finish func() error) {
	w.Helper()
	w.execute(`BEGIN; INSERT INTO posts (id, target_id, name, data, allowance) VALUES (999, 0, '', '', 0)`)
	result := w.blocked(func() error { return n.commit(w.Context(), append(rows, core.Post{ID: 999})...) })
	return func() error {
		w.execute(`ROLLBACK`)
		return result()
	}
}

func wantRejected(t *testing.T, what string, err error) {
	t.Helper()
	if !errors.Is(err, core.ErrRejected) {
		t.Errorf("%s: got %v, want a rejection", what, err)
	}
}

func TestWhatNeedsNoServerIsRefusedWhileAnyRuns(t *testing.T) {
	config := Config{URL: postgres.NewDatabase(t), Serve: true}
	first, last := open(t, config), open(t, config)
	same(t, "which are shared", []bool{first.IsShared(), open(t, Config{Dir: t.TempDir()}).IsShared()}, []bool{true, false})
	check(t, first.Close())
	restoreRefused(t, config, firstBackup, "a server is running")
	_, err := OpenImporter(t.Context(), "", config.URL, "old.sqlite", false)
	wantPhrase(t, err, "server is running")

	check(t, last.Close())
	importer, err := OpenImporter(t.Context(), "", config.URL, "old.sqlite", false)
	check(t, err)
	refused(t, config, "an import is running", "wait")
	check(t, importer.Close())
}

func TestAServerThatMissedAnUpgradeWritesNothing(t *testing.T) {
	w := newWriterNodes(t, 1)
	n := w.nodes[0]
	w.execute(`INSERT INTO schema_versions (version_id, is_applied) VALUES (999, TRUE)`)
	w.execute(`SELECT pg_terminate_backend(` + queryText(t, n.writer.db, `SELECT pg_backend_pid()`) + `, 5000)`)
	wantRejected(t, "a commit", n.commit(t.Context()))
	select {
	case <-n.Outdated():
	default:
		t.Error("the server is not told to stop")
	}
	seat, err := n.TakeSeat(time.Hour, nil)
	check(t, err)
	defer seat.Close()
	if err := seat.Join(t.Context(), core.Node{}, ""); !errors.Is(err, ErrOutdated) {
		t.Errorf("joining gave %v, want %v", err, ErrOutdated)
	}
}

func TestOtherNodesWriteWhileOneIsInMidCommit(t *testing.T) {
	w := newWriterNodes(t, 2)
	rows := func(n *writerNode, id wire.ObjectID) []core.Row {
		return []core.Row{core.LedgerEntry{Count: int64(id)}, core.Post{ID: id, Target: 7}, core.Rescue{ID: id, Character: n.character}}
	}
	a, b := w.nodes[0], w.nodes[1]
	finish := w.midCommit(a, rows(a, 21)...)
	check(t, b.commit(t.Context(), rows(b, 22)...))
	_, err := b.ReserveIDs(t.Context(), 1, 1)
	check(t, err)
	check(t, finish())
	check(t, b.commit(t.Context(), rows(b, 20)...))
	same(t, "the ledger", ledgerOf(t, a), []core.LedgerEntry{{Count: 21}, {Count: 22}, {Count: 20}})
	posts, err := a.Posts(t.Context(), 7)
	check(t, err)
	same(t, "the posts", posts, []core.Post{{ID: 21, Target: 7}, {ID: 22, Target: 7}, {ID: 20, Target: 7}})
}

func TestOfTwoRacingCommitsOneIsRejected(t *testing.T) {
	blueprint, creation := builtRows(10)
	inBag := core.Item{ID: 11, Owner: 1_000_001, Count: 1, Creation: &creation}
	placed := core.Model{ID: 12, Property: 2_000_000, Creation: &creation}
	w := newWriterNodes(t, 2)
	a, b := w.nodes[0], w.nodes[1]
	check(t, a.commit(t.Context(), blueprint, creation, core.Post{ID: 20}))
	for what, race := range map[string][2]core.Row{
		"a post handled twice": {core.HandledPost{ID: 20}, core.HandledPost{ID: 20}},
		"an item placed":       {inBag, placed},
		"a model bagged":       {placed, inBag},
	} {
		finish := w.midCommit(a, race[0])
		second := w.blocked(func() error { return b.commit(t.Context(), race[1]) })
		check(t, finish())
		wantRejected(t, what, second())
		check(t, a.commit(t.Context(), core.RemovedItem{ID: inBag.ID}, core.RemovedModel{ID: placed.ID}, core.HandledPost{ID: 999}))
	}
}

func TestAnEpochEndsWhollyBeforeOrAfterACommit(t *testing.T) {
	w := newWriterNodes(t, 2)
	a, b := w.nodes[0], w.nodes[1]

	finish := w.midCommit(a, core.Model{ID: 10, Property: a.zone})
	var zone *core.StoredZone
	opened := w.blocked(func() (err error) {
		zone, err = b.OpenZone(t.Context(), a.key, 0)
		return err
	})
	check(t, finish())
	check(t, opened())
	same(t, "what the next holder loads", zone.Models, []core.Model{{ID: 10, Property: a.zone}})
	wantRejected(t, "the next commit", a.commit(t.Context()))

	w.execute(fmt.Sprintf(`BEGIN; UPDATE zone_cursors SET epoch = 2 WHERE property_id = %d`, b.zone))
	late := w.blocked(func() error { return b.commit(t.Context(), core.LedgerEntry{Count: 1}) })
	w.execute(`COMMIT`)
	wantRejected(t, "a commit that began as its epoch ended", late())
	same(t, "the ledger", ledgerOf(t, a), nil)
}

func TestALoginDoesNotOutlastABanOnAnotherNode(t *testing.T) {
	w := newWriterNodes(t, 2)
	finish := w.midCommit(w.nodes[0], core.BannedAccount{ID: 2})
	login := w.blocked(func() error {
		return w.nodes[1].StartSession(t.Context(), "hash", core.Account{ID: 2}, 0, day(0), day(1))
	})
	check(t, finish())
	if err := login(); !errors.Is(err, core.ErrNotFound) {
		t.Errorf("got %v, want the account not to be found", err)
	}
}

func TestARescueCopyThatWasRecoveredBetweenTwoTriesStaysGone(t *testing.T) {
	w := newWriterNodes(t, 2)
	late, home := w.nodes[0], w.nodes[1]
	add := func(id wire.ObjectID) {
		rescue := core.Rescue{ID: id, Character: home.character, Origin: core.FromSave, Data: []byte("bricks")}
		check(t, late.AddRescue(t.Context(), rescue, core.Post{ID: id + 1, Target: home.character}))
	}
	add(20) // and its answer is lost
	check(t, home.commit(t.Context(), core.HandledPost{ID: 21}, core.RestoredWork{Character: home.character, ID: 20}))
	seat, err := late.TakeSeat(time.Hour, nil) // with no lease, as after it was reaped
	check(t, err)
	defer seat.Close()
	check(t, seat.Sweep(t.Context()))
	_, err = seat.Collect(t.Context(), 1)
	check(t, err)
	add(20)
	add(30)
	same(t, "the copies and notices", queryText(t, home.readers.db,
		`SELECT string_agg(id::text, ' ' ORDER BY id) FROM (SELECT id FROM rescues UNION ALL SELECT id FROM posts) kept`), "30 31")
}

func TestADeadlockIsNoRejection(t *testing.T) {
	w := newWriterNodes(t, 1)
	n := w.nodes[0]
	// PostgreSQL looks for a deadlock once, soon after a wait begins. So the victim has to be the last to wait.
	w.execute(`BEGIN; LOCK posts`)
	victim := w.blocked(func() error { return n.commit(t.Context(), core.Post{ID: 20}, core.LedgerEntry{Count: 1}) })
	outside := postgresOutsider(t, w.config.URL)
	rival := w.blocked(func() error {
		_, err := outside.Exec(`SET LOCAL deadlock_timeout = '1min'; LOCK ledger; UPDATE zone_cursors SET sequence = sequence`)
		return err
	})
	w.execute(`ROLLBACK`)
	check(t, rival())
	err := victim()
	same(t, "it was a deadlock", hasState(err, "40P01"), true)
	wantPassing(t, err)
	check(t, n.commit(t.Context(), core.LedgerEntry{Count: 1}))
}

func TestPruningWaitsForACommitAndLetsOthersPass(t *testing.T) {
	w := newWriterNodes(t, 3)
	slow, pruner, other := w.nodes[0], w.nodes[1], w.nodes[2]
	check(t, slow.commit(t.Context(), core.LedgerEntry{At: day(0), Count: 1}))
	finish := w.midCommit(slow)
	pruned := w.blocked(func() error {
		_, err := pruner.Prune(t.Context(), day(1))
		return err
	})
	check(t, other.commit(t.Context()))
	same(t, "entries while the commit is under way", len(ledgerOf(t, other)), 1)
	check(t, finish())
	check(t, pruned())
	same(t, "entries afterwards", len(ledgerOf(t, other)), 0)
}

func TestAFrozenWriterLosesItsLocks(t *testing.T) {
	w := newWriterNodes(t, 2)
	frozen := w.nodes[0]
	same(t, "the limit", queryText(t, frozen.writer.db, `SHOW idle_in_transaction_session_timeout`), idleWriterLimit.String())
	execute(t, frozen.writer.db, `SET idle_in_transaction_session_timeout = 300`)
	wantPassing(t, frozen.writeAlone(t.Context(), func(tx *txn) error {
		check(t, w.nodes[1].commit(t.Context()))
		return tx.addLedgerEntry(core.LedgerEntry{Count: 1})
	}))
	check(t, frozen.commit(t.Context()))
	same(t, "the ledger", ledgerOf(t, frozen), nil)
}

// earnAndBuild earns a coin, and places a new creation in the stead of the last.
func (n *writerNode) earnAndBuild(ctx context.Context, last *core.Model) (*core.Model, error) {
	n.lastID++
	version, onLand := n.sequence+1, core.Place{Holder: n.zone}
	blueprint := core.Blueprint{ID: n.lastID, Creator: n.character, Created: day(0), Origin: core.FromSave, Bricks: 3}
	creation := core.Creation{ID: n.lastID, LOT: 6662, Creator: n.character, Blueprint: &blueprint}
	model := core.Model{ID: n.lastID, Property: n.zone, LOT: 6662, Since: version, Creation: &creation}
	rows := []core.Row{
		core.Progress{Character: n.character, Coins: version},
		core.LedgerEntry{At: day(0), LOT: core.Coins, Count: 1, To: core.Place{Holder: n.character}},
		core.NewBlueprint{Blueprint: blueprint, Data: threeBricks}, creation, model,
		core.Version{Property: n.zone, Number: version, At: day(0)},
		core.LedgerEntry{At: day(0), LOT: 6662, Count: 1, Creation: model.ID, To: onLand},
	}
	if last != nil {
		rows = append(rows, core.RemovedModel{ID: last.ID}, core.PastModel{Model: *last, Until: version},
			core.LedgerEntry{At: day(0), LOT: 6662, Count: 1, Creation: last.ID, From: onLand})
	}
	return &model, n.commit(ctx, rows...)
}

func TestAuditsBackupsAndPruningsBesideThreeNodes(t *testing.T) {
	w := newWriterNodes(t, 3)
	var group errgroup.Group
	var over atomic.Bool
	stop := sync.OnceValue(func() error { over.Store(true); return group.Wait() })
	defer stop() //nolint:errcheck // for a test that has failed already
	repeat := func(work func() error) {
		group.Go(func() (err error) {
			for ; err == nil && !over.Load(); time.Sleep(3 * time.Millisecond) {
				err = work()
			}
			return err
		})
	}
	var pruned atomic.Int64
	for i, n := range w.nodes {
		var last *core.Model
		repeat(func() (err error) {
			last, err = n.earnAndBuild(t.Context(), last)
			return err
		})
		repeat(func() error {
			done, err := n.prune(t.Context(), day(1), day(i))
			pruned.Add(done.Creations)
			return err
		})
	}
	findings := func(store *Store) string {
		var lines []string
		_, err := store.Audit(t.Context(), func(f Finding) { lines = append(lines, f.String()) })
		check(t, err)
		return strings.Join(lines, "\n")
	}
	eventually(t, "pruning to delete creations", func() bool {
		same(t, "the findings", findings(w.nodes[0].Store), "")
		return pruned.Load() >= 10 || t.Failed()
	})
	backup := backedUp(t, w.config)
	check(t, stop())
	same(t, "the last findings", findings(w.nodes[0].Store), "")

	restored := Config{Dir: t.TempDir()}
	restoreTo(t, restored, backup)
	same(t, "the backup's findings", findings(open(t, restored)), "")
}
