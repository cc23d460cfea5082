package browsertest

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"brickyard/client"
	"brickyard/core"
	"brickyard/formats/lxfml"
	"brickyard/internal/browser"
	"brickyard/internal/testserver"
	"brickyard/net/wire"
)

// scriptsRig is an operator on the Scripts page, and a player in the game.
type scriptsRig struct {
	*browser.Tab
	t      *testing.T
	server *testserver.Server
	ann    *client.Client
}

func openScripts(t *testing.T, page string) *scriptsRig {
	r := &scriptsRig{t: t, server: testserver.Start(t)}
	var err error
	r.ann, err = client.Play(t.Context(), r.server.Auth, "Ann", r.server.AddAccount("Ann", 0), "Ann")
	r.check(err)
	t.Cleanup(func() { _ = r.ann.Close() })
	r.Tab = visit(t, r.server.Console("Opal", core.OperatorLevel), page)
	return r
}

func (r *scriptsRig) check(err error) {
	r.t.Helper()
	if err != nil {
		r.t.Fatal(err)
	}
}

func (r *scriptsRig) save(name, text string) {
	path := filepath.Join(r.server.Scripts, name)
	r.check(os.MkdirAll(filepath.Dir(path), 0o755))
	r.check(os.WriteFile(path, []byte(text), 0o644))
	r.server.Reload()
}

func (r *scriptsRig) expectCostOfThreeBricks(want int) {
	r.t.Helper()
	held := func() (n int) {
		for _, stack := range r.ann.View().Items(wire.BagBricks) {
			n += int(stack.Count)
		}
		return n
	}
	before := held()
	_, err := r.ann.Build(r.t.Context(), lxfml.Towers(lxfml.TowerSpec{Bricks: 3, Models: 1}))
	if r.check(err); before-held() != want {
		r.t.Errorf("the save cost %d bricks, want %d", before-held(), want)
	}
}

func TestFlippingFreeBricksMakesTheNextSaveCost(t *testing.T) {
	const row = `[data-rule="bbb.consume_bricks"]`
	r := openScripts(t, "/scripts")
	r.save("rules.lua", "return { bbb = { consume_bricks = false, max_bricks = 9000 } }")
	r.Wait(`[data-rule="bbb.max_bricks"] .badge`, "rules.lua")
	r.expectCostOfThreeBricks(0)

	r.Click(row + ` [role=switch]`)
	r.Wait(row, "console_rules.lua", "hides the value in rules.lua")
	r.Wait(row + ` [aria-checked=true]:focus`)
	r.expectCostOfThreeBricks(3)
	r.Screenshot("scripts-rules")

	r.Type(`[data-rule="bbb.max_opened"] input`, "'x'\r")
	r.Wait(`.rule-problem`, "must be a number")
	r.Click(`[data-rule="bags.kept"] .rule-open`)
	r.Type(`dialog textarea`, "{1,2}")
	r.Screenshot("scripts-rule-editor")
	r.Click(`dialog button`, "Save")
	r.Wait(`.rule-open:focus`, "{ 1, 2 }")

	r.Click(`input[name=changed]`)
	r.WaitGone(`[data-rule="bbb.max_opened"]`)
	r.Type(`input[type=search]`, "free bricks")
	r.WaitGone(`[data-rule="bags.kept"]`)
	r.Click(row+` button`, "Reset")
	r.Click(`dialog button`, "Reset")
	r.Wait(`.empty`, "No rule matches")
	r.expectCostOfThreeBricks(0)
}

func TestReadingAScriptErrorAndRunningTheSpecs(t *testing.T) {
	r := openScripts(t, "/scripts/errors")
	r.Wait(`.empty`, "No script has failed")
	r.save("mods/gift.lua", "-- A gift.\ncommand('gift', function(player)\n  local gift = player.state.gift\n  player:tell('<b>' .. gift.name)\nend)\n")
	for range 2 {
		_, err := r.ann.Command(t.Context(), "/gift")
		r.check(err)
	}
	r.Wait(`.script-entry`, "mods/gift.lua:4:", "Ann", "2 times")
	if line := r.Text(`.script-entry mark`); line != "player:tell('<b>' .. gift.name)" {
		t.Errorf("the marked line is %q", line)
	}
	r.Screenshot("scripts-errors")

	r.Click(`.tabs a`, "Specs")
	r.Click(`button`, "Run the specs")
	r.Wait(`.empty`, "has no specs")
	r.Screenshot("scripts-no-specs")
	r.save("mods/gift_spec.lua", "it('adds up', function() end)\n\nit('gives a gift', function()\n  assert.equal(1, 2)\nend)\n")
	r.Click(`button`, "Run the specs")
	r.Wait(`h2`, "1 failed, 1 passed")
	r.Wait(`.spec:first-child mark`, "assert.equal(1, 2)")

	r.save("rules.lua", "return {\n  bbb = { consume_brick = true },\n}")
	r.Wait(`.script-refusal mark`, "consume_brick = true")
	r.Screenshot("scripts-specs")
}

func TestAPromptIsADryRunUntilItIsCommitted(t *testing.T) {
	const source = "players.Ann:earn(7,'gift') return 6*7"
	r := openScripts(t, "/scripts/prompt")
	coins := func() int64 {
		r.check(r.ann.Sync(t.Context()))
		return r.ann.View().Coins()
	}
	r.Click(`.prompt-zone`)
	r.Wait(`dialog button`, "(Ann)")
	r.Screenshot("scripts-zones")
	r.Click(`dialog button`, "(Ann)")
	r.Type(`textarea`, source)
	r.Press("\r", chromedp.ModifierCtrl)
	r.Wait(`.prompt-entry`, "Dry run", "It would change:", "42")
	if got := coins(); got != 0 {
		t.Errorf("a dry run gave %d coins", got)
	}

	r.Click(`button`, "Commit")
	r.Click(`dialog button`, "Commit")
	r.Wait(`.prompt-entry + .prompt-entry`, "Committed")
	if got := coins(); got != 7 {
		t.Errorf("the commit gave %d coins", got)
	}
	r.Press(kb.ArrowUp, chromedp.ModifierCtrl)
	if got := browser.Eval[string](r.Tab, `document.activeElement.value`); strings.TrimSpace(got) != source {
		t.Errorf("recalled %q", got)
	}
	r.Screenshot("scripts-prompt")
}
