//go:build unix

package e2e

import (
	"net/http"
	"os"
	"strings"
	"testing"
	"time"

	"brickyard/client"
	"brickyard/internal/testenv/pgtest"
	"brickyard/net/wire"
)

func TestANodeThatIsCutOffFromTheDatabase(t *testing.T) {
	t.Parallel()
	url := postgres.NewDatabase(t)
	relay, f := pgtest.NewRelay(t, url), newFleet(t, url, "--reload=never", "--lease=2s")
	f.write("scripts/mods/mail.lua", mailMod)
	builders := f.builders(1, "Ann", "Bob")
	ann, bob := builders[0], builders[1]
	direct := f.flags
	f.flags = []string{"--db", relay.URL}
	cutOff := f.add() // alone until the cut, so that a slow machine cannot cost it its lease
	f.flags = direct
	check(t, cutOff.logIn(patience(t), ann))
	check(t, ann.act(5))
	first, ghost := f.number(`SELECT id FROM nodes`), ann.Client
	ann.Client, ghost.OnMessage = nil, nil
	defer ghost.Close()

	relay.Cut()
	began := time.Now()
	check(t, ghost.Send(&wire.ParseChatMessage{Text: "/stale"}))
	cutOff.awaitLog("a stale write is under way")
	other := f.add()
	check(t, other.logIn(patience(t), ann))
	t.Logf("Ann was at home again %.1f s after the cut, the other node's start included", time.Since(began).Seconds())
	equal(t, "her node", f.nodeOf(ann).name, other.name)
	check(t, ann.act(5))

	relay.Resume()
	wantNoConfirmation(t, ghost)
	f.await("it has joined again", func() bool {
		return f.number(`SELECT count(*) FROM nodes WHERE name = $1 AND id > $2`, cutOff.name, first) == 1
	})
	cutOff.awaitHealth(http.StatusOK)
	check(t, ann.Close())
	other.signal(os.Interrupt) // so that whoever logs in gets a zone on the node that was cut off
	equal(t, "exit status", other.wait(), 0)
	for _, b := range []*builder{bob, ann} {
		check(t, cutOff.logIn(patience(t), b))
		equal(t, b.name+"'s node", f.nodeOf(b).name, cutOff.name)
		check(t, b.act(3))
	}
	equal(t, "stale writes in the ledger", f.number(`SELECT count(*) FROM ledger WHERE reason = 'stale'`), 0)
	f.audit()
}

func wantNoConfirmation(t *testing.T, ghost *client.Client) {
	t.Helper()
	for ctx := patience(t); ; {
		line, err := client.Await[*wire.ChatMessage](ctx, ghost)
		if isDropped(err) {
			t.Log("the player on the node that lost its lease:", err)
			return
		}
		check(t, err)
		if strings.Contains(line.Text, "stale write") {
			t.Fatal("a stale write was confirmed")
		}
	}
}

func TestANodeThatMissedAnUpgradeExits(t *testing.T) {
	t.Parallel()
	f := newFleet(t, postgres.NewDatabase(t), "--reload=never")
	f.addAccounts("Ann")
	old := f.add()
	ann := old.join("Ann")
	f.number(`INSERT INTO schema_versions (version_id, is_applied) VALUES (999, TRUE) RETURNING version_id`)
	f.number(`SELECT count(pg_terminate_backend(pid)) FROM pg_stat_activity WHERE datname = current_database() AND application_name LIKE 'brickyard %'`)

	_, err := client.Await[*wire.DisconnectNotify](patience(t), ann.Client)
	_ = errorOf[*client.DisconnectError](t, err)
	equal(t, "exit status", old.wait(), 1)
	contains(t, old.log.String(), "a newer release of Brickyard upgraded the database")
	equal(t, "it says that everything is stored", strings.Contains(old.log.String(), "everything is stored"), false)
}
