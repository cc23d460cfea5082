package core_test

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"brickyard/bindings"
	"brickyard/core"
)

func (g *game) prompt(where core.ZoneKey, source string, commit bool) bindings.PromptResult {
	g.t.Helper()
	result, err := g.Prompt(bindings.PromptRequest{Where: where, By: operator, Source: source, Commit: commit})
	must(g.t, err)
	return result
}

func effectLines(result bindings.PromptResult) (lines []string) {
	for _, effect := range result.Effects {
		lines = append(lines, effect.Kind+": "+effect.Text)
	}
	return lines
}

const busyPrompt = `
local ann = players.Ann
ann:earn(5, "prize")
zone.property:place(ann.bags.MODELS:find(16248), { x = 1, y = 450, z = 0 }, { x = 0, y = 0, z = 0, w = 1 })
zone.property:describe("Fort", "")
zone.state.round, ann.state.rank = 2, "mason"
post(ann, "Told", { "later" })
ann:tell "now"
server.tell "all"
ann:kick()`

func TestADryRunListsWhatACommitDoesAndLeavesNoTrace(t *testing.T) {
	g := newGame(t, "")
	ann := g.join("Ann")
	commits := len(g.store.batches)
	dry := g.prompt(ann.Home(), busyPrompt+"\nserver.shut_down(0)", false)
	g.Advance(time.Second)
	equal(t, "its error", dry.Error, "")
	for _, want := range []string{
		"ledger: 5 × coin to Ann (prize)", "from Ann's MODELS to the property", "is placed at 1, 450, 0", `to "Fort"`,
		`state: zone.state becomes {"round":2}`, `"rank":"mason"`, `post: Told is posted to Ann: ["later"]`, `message: Ann reads "now"`,
		"Ann is sent SetCurrency", `Everyone reads "all"`, "Ann is disconnected", "The server shuts down",
	} {
		if !strings.Contains(strings.Join(effectLines(dry), "\n"), want) {
			t.Errorf("no effect has %q in %q", want, effectLines(dry))
		}
	}
	equal(t, "commits, messages and the client", []any{len(g.store.batches), len(ann.Received), ann.Connected()}, []any{commits, 0, true})
	equal(t, "what the zone holds", g.prompt(ann.Home(), "players.Ann.coins, zone.property.version, zone.state", false).Values, []string{"0", "0", "{}"})

	wet := g.prompt(ann.Home(), busyPrompt, true)
	equal(t, "the effects", effectLines(wet), slices.DeleteFunc(effectLines(dry), func(line string) bool { return strings.Contains(line, "shuts down") }))
	equal(t, "committed, coins and the client", []any{dry.Committed, wet.Committed, g.coins(ann), ann.Connected()}, []any{false, true, int64(5), false})
	note := g.lastEntry()
	equal(t, "the note", []any{note.IsNote(), note.Action, strings.Contains(note.Reason, "ann:kick()")}, []any{true, "ConsolePrompt by olga", true})
	equal(t, "sources in the log", g.log.count("ann:kick()"), 1)
}

func TestAPromptShowsValuesAndWhatItPrints(t *testing.T) {
	g := newGame(t, "")
	ann := g.join("Ann")
	for source, want := range map[string][]string{
		"1 + 1 -- easy":                                {"2"},
		"#zone.players":                                {"1"},
		"\ufeffnil, 'a\\n'\r\n":                        {"nil", `"a\n"`},
		"x = { 1, a = { true } }; return x":            {"{ 1, a = { true } }"},
		"local t = {}; t[1] = t; return t":             {"{ { { { {…} } } } }"},
		"zone.players":                                 {"{ Player Ann }"},
		`require("rules").upload.allowed`:              {"true"},
		`require("property.access").owns(players.Ann)`: {"true"},
		"server.reload()":                              {`"A dry run does not reload the scripts."`},
		"":                                             nil,
	} {
		result := g.prompt(ann.Home(), source, false)
		equal(t, source, []any{result.Error, result.Values}, []any{"", want})
	}

	result := g.prompt(ann.Home(), `print("a", {1}) for i = 1, 300 do print(("é"):rep(9000)) zone:tell(i) end`, false)
	equal(t, "the output", []any{result.Output[0], len(result.Output[1]) < 5000, result.Output[200]}, []any{"a\t{ 1 }", true, "… and 101 more lines"})
	equal(t, "the effects", []int{len(result.Effects), result.MoreEffects}, []int{core.MaxEffects, 300 - core.MaxEffects})
}

func TestAPromptsMistakeNamesItsLineAndHarmsNothing(t *testing.T) {
	g := newGame(t, `on.ItemsGained(function(player) while player.session.spin do end end)`)
	ann := g.join("Ann")
	const spin = "players.Ann.session.spin = true; players.Ann.bags.BRICKS:add(31, 1, 'x')"
	for _, c := range []struct {
		source, error string
		line          int
	}{
		{"\n\nif then", "prompt:3:", 3},
		{"players.Ann:earn(1, 'x')\nlocal n = nil + 1", "arithmetic", 2},
		{"zone:player()", "player: id", 1},
		{"\nrequire('property.access').owns()\nprint(1)", "property/access.lua", 2},
		{"\nplayers.Ann:pay(9, 'x')\nprint(1)", "Refused. That costs 9 coins", 2},
		{"zone.state.f = print", "zone.state", 0},
		{"while true do end", "too long", 1},
		{"_G.refuse = nil", "cannot change", 1},
		{"require('rules').bbb.max_bricks = 1", "cannot change", 1},
		{"string.rep = nil", "cannot change", 1},
		{"on.PlayerLeft(function() end)", "at the top of a file", 1},
		{"setmetatable({}, { __tostring = function() error 'shy' end })", "shy", 1},
		{strings.Repeat(" ", bindings.MaxPromptBytes+1), "64 KiB", 0},
		{spin, "too long", 0}, {spin, "too long", 0}, {spin, "too long", 0},
	} {
		result := g.prompt(ann.Home(), c.source, true)
		if !strings.Contains(result.Error, c.error) || result.Line != c.line || result.Committed {
			t.Errorf("%.60q gave %q at line %d", c.source, result.Error, result.Line)
		}
	}
	equal(t, "the listener that it kept busy", g.prompt(ann.Home(), "players.Ann.bags.BRICKS:add(31, 1, 'x')", false).Error, "")
	g.prompt(ann.Home(), "left = 1", true)
	equal(t, "a global of an earlier prompt", g.prompt(ann.Home(), "left", false).Values, []string{"nil"})
	equal(t, "coins, and failures in the log", []int{int(g.coins(ann)), g.log.count("level=ERROR")}, []int{0, 0})

	wantRefusal(t, errorOf(g.Prompt(bindings.PromptRequest{By: ann.Author(), Source: "1"})), "Only an operator")
	wantRefusal(t, errorOf(g.Prompt(bindings.PromptRequest{By: operator, Where: core.ZoneKey{Map: 7, Clone: 1}})), "not a property")
}

func TestAPromptRunsInAnEmptyZoneOrTheWorldsOwn(t *testing.T) {
	g := newGame(t, "")
	ann := g.join("Ann")
	ann.Disconnect()
	loads := 0
	g.store.onZone = func(*core.StoredZone) error { loads++; return nil }
	for round := 1; round <= 2; round++ {
		g.Advance(time.Minute)
		want := []string{fmt.Sprint(round)}
		equal(t, "on the property", g.prompt(ann.Home(), "zone.state.n = (zone.state.n or 0) + 1; return zone.state.n", true).Values, want)
		equal(t, "in the world", g.prompt(core.ZoneKey{}, "world.state.n = (world.state.n or 0) + 1; return world.state.n", true).Values, want)
		equal(t, "zones loaded", loads, round)
	}

	g.Advance(time.Minute)
	g.store.onZone = func(*core.StoredZone) error { return errDiskFull }
	wantRefusal(t, errorOf(g.Prompt(bindings.PromptRequest{By: operator, Where: ann.Home()})), "cannot be reached")
	equal(t, "it stops", g.Stop(), true)
}

func TestAPromptIsAnsweredOnlyOnceItIsStored(t *testing.T) {
	g := newGame(t, "")
	ann := g.join("Ann")
	ann.Disconnect()
	g.store.before = always(errDiskFull)
	var answers []error
	post := func(source string) {
		g.PostPrompt(context.Background(), bindings.PromptRequest{Where: ann.Home(), By: operator, Source: source, Commit: true},
			func(_ bindings.PromptResult, err error) { answers = append(answers, err) })
	}
	post("zone.state.n = 1")
	g.Advance(time.Minute)
	equal(t, "answers while the store fails", len(answers), 0)
	post("1")
	g.Settle()
	wantRefusal(t, answers[0], "cannot save just now")
	equal(t, "a dry run meanwhile", len(g.prompt(ann.Home(), "zone.state.n = 2", false).Effects), 1)

	g.store.before = nil
	g.Advance(time.Minute)
	must(t, answers[1])
	must(t, g.Crash())
	equal(t, "the state", g.prompt(ann.Home(), "zone.state.n", false).Values, []string{"1"})
}
