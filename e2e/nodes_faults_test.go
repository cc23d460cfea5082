//go:build unix

package e2e

import (
	"database/sql"
	"errors"
	"flag"
	"fmt"
	"net/http"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/jackc/pgx/v5/pgconn"

	"brickyard/internal/testenv/pgtest"
	"brickyard/net/wire"
)

var nodeRounds = flag.Int("node-rounds", 0, "how many rounds of faults TestNodesOutlastFaults has at the default lease, in place of one at a short lease")

const lockNotAvailable = "55P03"

type faultRun struct {
	*town
	postgres  *pgtest.Cluster
	lease     time.Duration
	newcomers int
}

func TestNodesOutlastFaults(t *testing.T) {
	t.Parallel()
	run, options := faultRun{postgres: pgtest.Start(t), lease: 8 * time.Second}, []string{"--reload=never"}
	if *nodeRounds == 0 {
		run.lease = 2 * time.Second
		options = append(options, fmt.Sprint("--lease=", run.lease))
	}
	f := newFleet(t, run.postgres.NewDatabase(t), options...)
	f.write("scripts/mods/mail.lua", mailMod)
	for range 3 {
		f.add()
	}
	f.awaitAcquaintance()
	run.town = f.settle("Ann", "Bob", "Cat", "Dan", "Eve", "Fay")
	run.carriesOn()

	for round := range max(1, *nodeRounds) {
		woken := run.freezeAndWake(run.residents[round%len(run.residents)])
		run.carriesOn()
		run.killOneBut(woken)
		run.carriesOn()
		run.replaceOne()
		run.restartDatabase()
	}
	run.close()
	run.findsEverythingOnce()
}

// freezeAndWake stops a node in the middle of a commit, with a lock on the zone's row and more requests on their way.
func (r *faultRun) freezeAndWake(owner *resident) *node {
	t := r.t
	r.detain(owner)
	frozen, ghost := r.nodeOf(owner.builder), owner.Client
	owner.Client, owner.atHome, ghost.OnMessage = nil, false, nil
	defer ghost.Close()
	writeStale := func() { check(t, ghost.Send(&wire.ParseChatMessage{Text: "/stale"})) }
	cursor := func(column string) int64 {
		return r.number(`SELECT `+column+` FROM zone_cursors WHERE property_id = $1`, int64(owner.property))
	}
	var epoch, sequence int64
	func() {
		defer owner.turn.Unlock()
		held := r.hold(`SELECT FROM zone_cursors WHERE property_id = $1 FOR UPDATE`, int64(owner.property))
		epoch, sequence = cursor("epoch"), cursor("sequence")
		writeStale()
		frozen.awaitLog("a stale write is under way")
		r.await("the commit waits for the row", func() bool {
			return r.number(`SELECT count(*) FROM pg_stat_activity WHERE wait_event_type = 'Lock'`) > 0
		})
		frozen.down.Store(true)
		frozen.signal(syscall.SIGSTOP)
		r.awaitStopped(frozen)
		check(t, held.Rollback())
		writeStale()
	}()
	r.awaitTakeOver("frozen", frozen, owner, time.Now())
	equal(t, "the zone has a later epoch", cursor("epoch") > epoch, true)
	// Until then the stale commit would be rejected for its sequence number, whatever its epoch.
	const queuedAhead = 20
	r.await("the new epoch has had as many commits", func() bool { return cursor("sequence") > sequence+queuedAhead })

	// While it cannot read that it was reaped or that its player has logged in again, nothing but the epoch keeps its commit out.
	held, logged := r.hold(`LOCK TABLE nodes, letters, session_keys`), len(frozen.log.String())
	frozen.signal(syscall.SIGCONT)
	wantNoConfirmation(t, ghost)
	r.await("the stale commit is rejected", func() bool { return strings.Contains(frozen.log.String()[logged:], "is in epoch") })
	check(t, held.Rollback())

	frozen.down.Store(false)
	r.servesAgain(frozen)
	return frozen
}

// awaitStopped is needed because a signal takes a moment to reach each thread.
func (r *faultRun) awaitStopped(n *node) {
	r.await(n.name+" has stopped", func() bool {
		var status syscall.WaitStatus
		changed, err := syscall.Wait4(n.cmd.Process.Pid, &status, syscall.WUNTRACED|syscall.WNOHANG, nil)
		return err == nil && changed != 0
	})
}

// hold takes locks, which last until the transaction is rolled back. It backs off before a deadlock would be found.
func (r *faultRun) hold(statement string, args ...any) (tx *sql.Tx) {
	r.await(statement, func() bool {
		var err error
		tx, err = r.database.BeginTx(r.t.Context(), nil)
		check(r.t, err)
		_, err = tx.Exec(`SET LOCAL lock_timeout = '200ms'`)
		check(r.t, err)
		_, err = tx.Exec(statement, args...)
		if failure, ok := errors.AsType[*pgconn.PgError](err); ok && failure.Code == lockNotAvailable {
			check(r.t, tx.Rollback())
			return false
		}
		check(r.t, err)
		return true
	})
	return tx
}

func (r *faultRun) awaitTakeOver(how string, lost *node, owner *resident, since time.Time) {
	r.await(owner.name+" is at home on another node", func() bool { return owner.home.Load() != lost })
	r.t.Logf("%s was %s; %s was at home on %s %.1f s later, with a lease of %v",
		lost.name, how, owner.name, owner.home.Load().name, time.Since(since).Seconds(), r.lease)
}

// servesAgain has newcomers log in at a node until one gets a property on it, and builds there.
func (r *faultRun) servesAgain(n *node) {
	n.awaitHealth(http.StatusOK)
	r.await(n.name+" has joined again", func() bool { return r.number(`SELECT count(*) FROM nodes WHERE name = $1`, n.name) == 1 })
	r.awaitAcquaintance()
	r.await("a new zone opens on "+n.name, func() bool { // which it does once it has the fewest players
		r.newcomers++
		b := r.builders(*killSeed, fmt.Sprint("Newcomer", r.newcomers))[0]
		defer b.hangUp()
		check(r.t, n.logIn(patience(r.t), b))
		if r.nodeOf(b) != n {
			return false
		}
		check(r.t, b.act(5))
		return true
	})
}

func (r *faultRun) killOneBut(spared *node) {
	var owner *resident
	for _, resident := range r.residents {
		if resident.home.Load() != spared {
			owner = resident
		}
	}
	if owner == nil {
		owner = r.residents[0]
	}
	killed := owner.home.Load()
	r.await(owner.name+" waits for an answer", func() bool { return owner.waiting.Load() })
	killed.down.Store(true)
	killed.kill()
	r.awaitTakeOver("killed", killed, owner, time.Now())
	r.servesAgain(r.add()) // only now, since a node that starts would reap the dead one early
}

// replaceOne stops a node in the ordinary way, in the middle of its players' actions and transfers.
func (r *faultRun) replaceOne() {
	for _, resident := range r.residents {
		resident.dropped.Store(nil)
	}
	old := r.residents[0].home.Load()
	began := time.Now()
	old.retired.Store(true)
	old.signal(syscall.SIGTERM)
	equal(r.t, "exit status", old.wait(), 0)
	old.down.Store(true)
	r.t.Logf("%s handed its players on in %.1f s", old.name, time.Since(began).Seconds())
	r.add()
	r.carriesOn()
	for _, resident := range r.residents {
		if err := resident.dropped.Load(); err != nil {
			r.t.Errorf("%s was logged out: %v", resident, *err)
		}
	}
}

// restartDatabase keeps it away for longer than a lease.
func (r *faultRun) restartDatabase() {
	newest := r.number(`SELECT max(id) FROM nodes`)
	r.postgres.Crash()
	back := time.Now().Add(r.lease + r.lease/4)
	r.await("a node has noticed", func() bool {
		for _, n := range r.up() {
			if status, _ := fetch(r.t, "http://"+n.http+"/healthz"); status == http.StatusServiceUnavailable {
				return true
			}
		}
		return false
	})
	time.Sleep(time.Until(back))
	r.postgres.Start()
	r.carriesOn()
	r.t.Logf("the database was restarted; %d nodes had to join again", r.number(`SELECT count(*) FROM nodes WHERE id > $1`, newest))
}

// findsEverythingOnce asks a node that has nothing in memory.
func (r *faultRun) findsEverythingOnce() {
	t := r.t
	for _, n := range r.up() {
		n.down.Store(true)
		n.kill()
	}
	last := r.add()
	check(t, together(r.residents, func(resident *resident) error { return resident.comeBack(patience(t), last) }))
	r.hasAllItsMail()
	equal(t, "stale writes in the ledger", r.number(`SELECT count(*) FROM ledger WHERE reason = 'stale'`), 0)
	r.audit()

	var actions, letters, crossings, cutOff int
	for _, resident := range r.residents {
		actions, letters = actions+int(resident.confirmed.Load()), letters+len(resident.letters)
		crossings, cutOff = crossings+resident.crossing, cutOff+resident.cutOff
	}
	t.Logf("%d confirmed actions, %d posts, %d visits to another node; cut off %d times", actions, 3*letters, crossings, cutOff)
	equal(t, "there were visits to another node, and players were cut off", crossings > 0 && cutOff > 0, true)
}
