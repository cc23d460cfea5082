package e2e

import (
	"database/sql"
	"encoding/json"
	"strings"
	"testing"
	"time"

	_ "modernc.org/sqlite"

	"brickyard/client"
)

func TestMetricsFollowTheGame(t *testing.T) {
	t.Parallel()
	f := newFolder(t)
	f.addAccount("Ann")
	f.write("scripts/mods/faulty.lua", `command("fail", function() error "on purpose" end)`)
	s := f.serve()
	equal(t, "players before", s.metric("brickyard_players"), 0)

	ann := s.join("Ann")
	ann.costOfBuilding(4)
	ann.command("/fail")
	ann.command("/nonsense")
	for name, want := range map[string]float64{
		`brickyard_players`:      1,
		`brickyard_zones`:        1,
		`brickyard_held_replies`: 0,
		`brickyard_handler_seconds_count{message="BBBSaveRequest"}`:    1,
		`brickyard_handler_errors_total{message="ParseChatMessage"}`:   1,
		`brickyard_handler_refusals_total{message="ParseChatMessage"}`: 1,
		`brickyard_script_version_info{version="[0-9a-f]{8}"}`:         1,
	} {
		equal(t, name, s.metric(name), want)
	}
	batches := s.metric("brickyard_commit_seconds_count")
	equal(t, "batches are counted, each with a transaction", batches > 0 && s.metric("brickyard_commit_batch_size_sum") >= batches, true)

	ann.Close()
	s.eventually("nobody plays", func() bool { return s.metric("brickyard_players") == 0 })
}

func TestEveryLineOfAJSONLogIsAnObject(t *testing.T) {
	t.Parallel()
	f := newFolder(t)
	f.addAccount("Ann")
	f.write("scripts/mods/noisy.lua", `on.PlayerJoined(function() print "two\nlines, \"quoted\" \255" error "on purpose" end)`)
	s := f.serve("--log-format=json")
	s.join("Ann")
	s.awaitLog(`"level":"ERROR".*on purpose`)
	s.kill()
	for line := range strings.Lines(s.log.String()) {
		var entry struct{ Time, Level, Msg string }
		if err := json.Unmarshal([]byte(line), &entry); err != nil || entry.Time == "" || entry.Msg == "" {
			t.Errorf("%q is no entry: %v", line, err)
		}
	}
}

func TestARollbackOutlivesAKillAndOldHistoryIsPruned(t *testing.T) {
	t.Parallel()
	f, s := serveFor(t, "Ann")
	ann := s.join("Ann")
	check(t, ann.StartEditing(patience(t)))
	for _, offset := range []float32{0, 10, 20} {
		ann.placeWall(offset)
	}
	contains(t, ann.command("/rollback 1"), "2 taken down", "/rollback 3 undoes")
	s.kill()

	s = f.serve()
	ann = s.join("Ann")
	contains(t, ann.command("/rollback 3"), "2 put up")
	ann.until("three walls stand", func(v *client.View) bool { return len(v.Models()) == 3 })
	s.kill()

	f.alter(func(db *sql.DB) error {
		month := (30 * 24 * time.Hour).Milliseconds()
		_, err := db.Exec(`UPDATE versions SET happened_at = happened_at - ?1; UPDATE ledger SET happened_at = happened_at - ?1`, month)
		return err
	})

	s = f.serve("--keep-days=29")
	s.awaitLog(`pruned old history.* versions=4 ledger_entries=[1-9]`)
	equal(t, "a rollback to before the retention period", s.join("Ann").command("/rollback 1"), "That version is not kept.")
	contains(t, f.run("audit"), "clean (")
}
