package scripts_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"brickyard/core"
	"brickyard/db"
	"brickyard/internal/server"
	"brickyard/web/api/players"
	"brickyard/web/api/scripts"
	"brickyard/web/route"
)

func (r *rig) changes(query string) (lines []string, page scripts.RuleChangePage) {
	page = get[scripts.RuleChangePage](r, "/changes"+query)
	for _, c := range page.Changes {
		lines = append(lines, fmt.Sprint(c.By.Name, " ", c.Kind, " ", c.Rule, " ", c.Lua))
	}
	return lines, page
}

func TestAChangeOfRuleIsOnTheLedger(t *testing.T) {
	r := start(t, server.ReloadAlways, "mods/a.lua", `declare_rules("sign", { text = "x" })`)
	r.Send("PUT "+freeBricks, body{"value": true}, nil)
	r.expectRefusal("PUT "+freeBricks, body{"value": 3}, route.BadRequest, "refused")
	bare := r.server.Nobody()
	bare.Send("POST /api/session", body{"account": "bare", "password": r.server.AddAccount("bare", core.OperatorLevel)}, nil)
	bare.Send("DELETE "+freeBricks, nil, nil)
	r.Send("PUT /api/scripts/rules/sign.text", body{"value": " reset to " + strings.Repeat("é", 2000)}, nil)

	latest, page := r.changes("?limit=1")
	if !strings.HasPrefix(latest[0], `Opal set sign.text " reset to éé`) || !strings.HasSuffix(latest[0], "é…") || !page.More {
		t.Errorf("the latest is %q, and more is %v", latest, page.More)
	}
	older, page := r.changes(fmt.Sprint("?before=", page.Changes[0].Serial))
	if !slices.Equal(older, []string{"bare reset bbb.consume_bricks false", "Opal set bbb.consume_bricks true"}) || page.More {
		t.Errorf("before it are %q, and more is %v", older, page.More)
	}
	var own players.LedgerPage
	r.Get(fmt.Sprintf("/api/players/%d/ledger?limit=2", r.Character), &own)
	if entry := own.Entries[1]; entry.Reason != "bbb.consume_bricks set to true" || entry.By.Name != "Opal" || entry.Item != nil {
		t.Errorf("her own ledger has %+v", entry)
	}
}

func TestAChangeThatFailsAfterItsNoteIsTakenBackOnTheLedger(t *testing.T) {
	r := start(t, server.ReloadAlways)
	target := filepath.Join(t.TempDir(), strings.Repeat("x", 255)) // too long for the name of a saved copy
	check(os.WriteFile(target, []byte("return {} -- typed by hand"), 0o600))
	check(os.Symlink(target, filepath.Join(r.dir, "console_rules.lua")))
	r.expectRefusal("PUT "+freeBricks, body{"value": true}, route.Refused, "nothing was changed")
	if lines, _ := r.changes(""); !slices.Equal(lines, []string{"Opal left bbb.consume_bricks false", "Opal set bbb.consume_bricks true"}) {
		t.Errorf("got %q", lines)
	}
}

func TestAuditBackupAndPruningTakeAChangeOfRule(t *testing.T) {
	r, ctx := start(t, server.ReloadAlways), t.Context()
	r.Send("PUT "+freeBricks, body{"value": true}, nil)
	file, copied := filepath.Join(t.TempDir(), "world.backup"), db.Config{Dir: t.TempDir()}
	must(db.Backup(ctx, db.Config{Dir: r.server.Data}, file, func(int64, int64) {}))
	must(db.Restore(ctx, copied, file, func(int64, int64) {}))
	store := must(db.Open(ctx, copied))
	defer store.Close()

	for _, want := range []int{1, 0} {
		if notes := must(store.LedgerPage(ctx, core.RulesID, 1<<62, 10)); len(notes) != want {
			t.Errorf("want %d notes, got %+v", want, notes)
		}
		must(store.Audit(ctx, func(found db.Finding) { t.Error(found.Text) }))
		must(store.Prune(ctx, time.Now().Add(time.Hour)))
	}
}
