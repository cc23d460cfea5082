package bindings_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"brickyard/bindings"
)

const consoleFile = bindings.ConsoleRulesFile

func folderWith(t *testing.T, namesAndTexts ...string) *watched {
	t.Parallel()
	dir := filepath.Join(t.TempDir(), "scripts")
	for file := range slices.Chunk(namesAndTexts, 2) {
		write(dir, file[0], file[1])
	}
	return watch(t, dir, nil)
}

func (w *watched) try(name, lua string) error {
	_, err := w.reloader.Edit(bindings.RuleEdit{Name: name, To: bindings.RuleValue{Lua: lua}, By: "Ann"})
	return err
}

// set resets the rule if lua is empty.
func (w *watched) set(name, lua string) {
	w.t.Helper()
	if err := w.try(name, lua); err != nil {
		w.t.Fatalf("%s = %s: %v", name, lua, err)
	}
}

func (w *watched) rule(name string) bindings.Rule {
	rules := must(w.reloader.Engine.Live().RuleList())
	return rules[slices.IndexFunc(rules, func(rule bindings.Rule) bool { return rule.Name == name })]
}

func (w *watched) file(name string) string {
	text, _ := os.ReadFile(filepath.Join(w.dir, name))
	return string(text)
}

func (w *watched) expectConsoleFile(want string) {
	w.t.Helper()
	if header, got, _ := strings.Cut(w.file(consoleFile), "return "); got != want+"\n" || !strings.Contains(header, "console writes this file") {
		w.t.Errorf("the file is\n%s\nand should return\n%s", w.file(consoleFile), want)
	}
}

func expectText(t *testing.T, got any, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(fmt.Sprint(got), part) {
			t.Errorf("%q is not in: %v", part, got)
		}
	}
}

func TestAnEditMakesTheFolderAndIsLiveAtOnce(t *testing.T) {
	w := folderWith(t)
	w.set("property.reach", "7.5")
	w.set("bbb.consume_bricks", "true")
	w.expectConsoleFile(`{
  bbb = {
    -- Set by "Ann".
    consume_bricks = true,
  },
  property = {
    -- Set by "Ann".
    reach = 7.5,
  },
}`)
	expectText(t, w.logged(), `changes="bbb.consume_bricks: false -> true" by=Ann`)
	if fresh := must(bindings.Load(must(w.reloader.Folder.Read()), bindings.Options{})); fresh.Version != w.version() {
		t.Errorf("a fresh start loads %s, and %s is live", fresh.Version, w.version())
	}
	if left := must(os.ReadDir(w.dir)); len(left) != 1 {
		t.Errorf("the folder holds %v", left)
	}

	w.set("property.reach", "")
	w.set("bbb.consume_bricks", "false")
	w.expectConsoleFile("{}")
}

func TestTheConsoleHidesRulesLuaUntilItIsReset(t *testing.T) {
	const own = "return { bbb = { max_bricks = 5, max_models = 6 } } -- mine"
	w := folderWith(t, "rules.lua", own)
	w.set("bbb.max_bricks", "9")
	w.set("bbb.max_opened", "9")
	if r := w.rule("bbb.max_bricks"); r.File != consoleFile || !r.Hides || r.Value.Lua != "9" || r.Under.Lua != "5" || r.UnderFile != "rules.lua" {
		t.Errorf("got %+v", r)
	}
	if r := w.rule("bbb.max_opened"); r.Hides || r.UnderFile != "defaults.lua" {
		t.Errorf("got %+v", r)
	}
	expectText(t, w.logged(), "console_rules.lua sets bbb.max_bricks to 9, which hides the 5 in rules.lua")

	w.set("bbb.max_bricks", "")
	if r := w.rule("bbb.max_bricks"); r.File != "rules.lua" || r.Hides || r.Value.Lua != "5" || w.file("rules.lua") != own {
		t.Errorf("got %+v, and rules.lua is %q", r, w.file("rules.lua"))
	}
}

func TestABadValueNeverReachesTheDisk(t *testing.T) {
	w := folderWith(t, "mods/a.lua", `assert(require("rules").bbb.max_opened ~= 13, "unlucky")`)
	before := w.version()
	for _, c := range [][3]string{
		{"bbb.max_bricks", `"many"`, "console_rules.lua: bbb.max_bricks must be a number"},
		{"bbb.max_bricks", `1/0`, "Inf"},
		{"bbb.max_bricks", `1,5`, "several values"},
		{"bbb.max_bricks", `nil`, "needs a value"},
		{"bbb.max_bricks", `(function() while true do end end)()`, "ran too long"},
		{"bbb.max_opened", `13`, "mods/a.lua:1: unlucky"},
		{"bags.growing", `{ BRICKS }`, "text goes in quotes"},
		{"bags.kept", `{ 1, "two" }`, "bags.kept[2] must be a number"},
		{"bags.kept", `{ 1`, "value:1:"},
		{"plan.style", `"\255"`, "not UTF-8"},
		{"character.home_map", `7`, "console_rules.lua: character.home_map must be one of"},
		{"modular.recipes", `{ car = { makes = 1 } }`, "not a field of one"},
		{"plan_catalog.footings", `{ mud = { title = "Mud", colors = "muddy", pattern = "mottled", cost = {} } }`, "console_rules.lua: "},
	} {
		err := w.try(c[0], c[1])
		if expectText(t, err, c[2]); !errors.Is(err, bindings.ErrBadValue) {
			t.Errorf("%s = %s: %v", c[0], c[1], err)
		}
	}
	if err := w.try("bbb", "{}"); !errors.Is(err, bindings.ErrNoSuchRule) {
		t.Errorf("a section: %v", err)
	}
	if w.file(consoleFile) != "" || w.version() != before || w.reloader.Last() != nil {
		t.Errorf("something changed: %s", w.file(consoleFile))
	}
}

func TestTextStaysText(t *testing.T) {
	w := folderWith(t, "mods/a.lua", `declare_rules("sign", { text = "x", ["end"] = 1, who = id "1152921504606846977" })`)
	w.set("sign.end", "2")
	w.set("sign.who", `id "1152921504606846978"`)
	for _, text := range []string{"", "true", `", evil = os.exit(), x = "`, "a\\\r\nb\x001\t]]--[[ {", "é🧱\u2028\ufeff"} {
		edit := bindings.RuleEdit{Name: "sign.text", To: bindings.RuleValue{JSON: string(must(json.Marshal(text)))}, By: "A\nerror()"}
		must(w.reloader.Edit(edit))
		var got string
		if check(json.Unmarshal([]byte(w.rule("sign.text").Value.JSON), &got)); got != text {
			t.Errorf("got %q, want %q", got, text)
		}
	}
	expectText(t, w.file(consoleFile), `["end"] = 2`, `who = id "1152921504606846978"`)
	w.expectSaved()
	if n := strings.Count(w.file(consoleFile), "Set by"); n != 3 {
		t.Errorf("%d comments in\n%s", n, w.file(consoleFile))
	}
}

func TestATableKeepsOnlyWhatDiffers(t *testing.T) {
	w := folderWith(t, "rules.lua", `return { plan = { lots = { [1150] = { w = 22 } } }, shop = { prices = { nail = 3 } } }`,
		"mods/shop.lua", `declare_rules("shop", { prices = entries { saw = 1, axe = 2, nail = 1 }, open = { 9, 17 } })`)
	w.set("shop.prices", "{ saw = 5, nail = 3, awl = 7 }")
	w.set("shop.open", "{}")
	w.set("plan.lots", "{ [1150] = { w = 22, h = 20 }, [1250] = { h = 9 } }")
	w.expectConsoleFile(`{
  plan = {
    -- Set by "Ann".
    lots = { [1150] = { h = 20 }, [1250] = { h = 9 } },
  },
  shop = {
    -- Set by "Ann".
    open = {},
    -- Set by "Ann".
    prices = { awl = 7, axe = false, saw = 5 },
  },
}`)
	w.expectSaved()
	if r := w.rule("shop.prices"); r.Value.JSON != `{"awl":7,"nail":3,"saw":5}` || r.Hides {
		t.Errorf("got %+v", r)
	}
	w.set("shop.prices", "{ saw = 1 }")
	if r := w.rule("shop.prices"); r.Value.Lua != "{ saw = 1 }" || !r.Hides {
		t.Errorf("got %+v", r)
	}
}

func TestEveryRuleCanBeWrittenAsItIsShown(t *testing.T) {
	w := folderWith(t)
	var assignments strings.Builder
	for _, rule := range must(w.reloader.Engine.Live().RuleList()) {
		if rule.Explanation == "" && rule.File == "defaults.lua" {
			t.Errorf("%s has no explanation", rule.Name)
		}
		fmt.Fprintf(&assignments, "set(%q, %s)\n", rule.Name, rule.Value.Lua)
	}
	set := must(bindings.Load(bindings.Files{consoleFile: []byte(`local all = {}
		local function set(name, value)
		  local at = all
		  for key in name:gmatch "([^.]+)%." do at[key] = at[key] or {} at = at[key] end
		  at[name:match "[^.]+$"] = value
		end ` + assignments.String() + "return all")}, bindings.Options{}))
	if changes := set.Changes(); len(changes) > 0 {
		t.Errorf("they came back as %v", changes)
	}
}

func TestRulesAreExplainedByTheirComments(t *testing.T) {
	w := folderWith(t, "mods/rent.lua", `local other = { price = 1 } -- not this
		local rent = declare_rules("rent", {
		  -- What a week costs, as in "{".
		  price = 100,
		  late = { fee = 5 }, -- After a week.

		  days = 7,
		})`)
	for name, want := range map[string]string{
		"bbb.max_models": "The most in one save.", "plan.lot.h": "The lot that a house stands on, in tiles: 64 a side at most.",
		"rent.price": `What a week costs, as in "{".`, "rent.late.fee": "After a week.", "rent.days": "",
	} {
		if got := w.rule(name).Explanation; got != want {
			t.Errorf("%s: got %q, want %q", name, got, want)
		}
	}
	if r := w.rule("rent.days"); r.File != "mods/rent.lua" || r.Type != "number" {
		t.Errorf("got %+v", r)
	}
}

func TestAnEditByHandIsKept(t *testing.T) {
	const byHand = "return {\n  bbb = {\n    -- Für das Fest.\n    max_bricks = 2 * 3, -- until Monday\n  },\n}\n"
	for name, text := range map[string]string{
		"plain": byHand, "BOM and CRLF": "\ufeff" + strings.ReplaceAll(byHand, "\n", "\r\n"),
		"UTF-16": must(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(byHand)),
	} {
		t.Run(name, func(t *testing.T) {
			w := folderWith(t)
			write(w.dir, consoleFile, text) // and no wait for the watcher
			w.set("bbb.max_opened", "1")
			if saved := w.file(consoleFile + ".1.bak"); saved != text {
				t.Errorf("saved as %q", saved)
			}
			expectText(t, w.file(consoleFile), "    -- Für das Fest.\n    -- until Monday\n    max_bricks = 6,\n", "max_opened = 1")
		})
	}
}

func (w *watched) expectSaved(want ...string) {
	w.t.Helper()
	var saved []string
	for _, path := range must(filepath.Glob(filepath.Join(w.dir, "*.bak"))) {
		saved = append(saved, w.file(filepath.Base(path)))
	}
	if !slices.Equal(saved, want) {
		w.t.Errorf("saved %q, want %q", saved, want)
	}
}

func TestTheFormerFileIsSavedWheneverTypingWouldBeLost(t *testing.T) {
	w := folderWith(t)
	retype := func(old, typed string) string {
		text := strings.Replace(w.file(consoleFile), old, typed, 1)
		write(w.dir, consoleFile, text)
		return text
	}
	w.set("bbb.max_opened", "1")
	commented := `-- Set by "Ann". For the fair.`
	retype(`-- Set by "Ann".`, commented)
	w.set("bbb.max_opened", "2")
	expectText(t, w.file(consoleFile), commented)
	w.expectSaved()

	first := retype("return {", "-- Ask Bob first.\n\nreturn {")
	w.set("bbb.max_opened", "3")
	second := w.file(consoleFile)
	edited := must(w.reloader.Edit(bindings.RuleEdit{Name: "bbb.max_opened"})) // and so its comment goes
	w.set("bbb.max_opened", "4")
	w.expectSaved(first, second)
	expectText(t, edited.SavedAs, consoleFile+".2.bak")
	expectText(t, w.logged(), "had been edited by hand", consoleFile+".1.bak")
}

func TestAChangeIsLiveOnlyWithItsRecord(t *testing.T) {
	w := folderWith(t, consoleFile, "return { bbb = { max_opened = 7 } }")
	before := w.version()
	var records []string
	edit := bindings.RuleEdit{
		Name: "bbb.max_opened", To: bindings.RuleValue{Lua: "1 + 1"},
		Record:  func(string) error { return os.ErrClosed },
		Retract: func(lua string) { records = append(records, "back to "+lua) },
	}
	if _, err := w.reloader.Edit(edit); !errors.Is(err, bindings.ErrNotRecorded) || w.version() != before || len(must(os.ReadDir(w.dir))) != 1 {
		t.Fatalf("got %v, and the file is %q", err, w.file(consoleFile))
	}

	save := sync.OnceFunc(func() { write(w.dir, consoleFile, costly) })
	edit.Record = func(lua string) error { save(); records = append(records, lua); return nil }
	must(w.reloader.Edit(edit))
	expectText(t, records, "[2 back to 7 2]")
	expectText(t, w.file(consoleFile), "consume_bricks = true", "max_opened = 2")
}

func TestABrokenFolderIsLeftAlone(t *testing.T) {
	w := folderWith(t)
	const typo = "return {\n  bbb = {\n    max_brick = 1,\n  },\n}"
	write(w.dir, consoleFile, typo)
	expectText(t, w.try("bbb.max_opened", "1"), "mend this first: console_rules.lua: there is no rule bbb.max_brick;")
	w.reloader.Reload()
	if source := w.reloader.Last().Source; w.file(consoleFile) != typo || source.File != consoleFile || source.Line != 3 {
		t.Errorf("blamed %+v; the file is %q", source, w.file(consoleFile))
	}
}

func TestEditsAtOnceAreAllKept(t *testing.T) {
	w := folderWith(t)
	names := []string{"bbb.max_bricks", "bbb.max_models", "property.reach", "bags.grow_at"}
	var editing sync.WaitGroup
	for _, name := range names {
		editing.Go(func() { check(w.try(name, "3")) })
	}
	editing.Wait()
	if changes := w.reloader.Engine.Live().Changes(); len(changes) != len(names) {
		t.Errorf("only %v", changes)
	}
}

func TestAFileSavedWhileTheSpecsRunIsNotLost(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	save := sync.OnceFunc(func() { write(dir, consoleFile, costly) })
	w := watch(t, dir, func(bindings.Files) error { save(); return nil })
	w.set("bbb.max_opened", "1")
	expectText(t, w.file(consoleFile), "consume_bricks = true", "max_opened = 1")
}

func TestAFileThatCannotBeWrittenChangesNothing(t *testing.T) {
	w := folderWith(t, consoleFile, "return {}")
	before := w.version()
	check(os.Chmod(filepath.Join(w.dir, consoleFile), 0o444))
	expectText(t, w.try("bbb.max_opened", "1"), "cannot write console_rules.lua in "+w.dir, "read-only")

	if os.Geteuid() > 0 { // root writes anywhere, and Windows has no such mode
		check(os.Chmod(filepath.Join(w.dir, consoleFile), 0o644))
		check(os.Chmod(w.dir, 0o555))
		defer func() { check(os.Chmod(w.dir, 0o755)) }()
		expectText(t, w.try("bbb.max_opened", "1"), "cannot write console_rules.lua in "+w.dir, "permission denied")
	}
	if w.version() != before || w.file(consoleFile) != "return {}" {
		t.Errorf("it changed, to %s", w.file(consoleFile))
	}
}

func TestALinkedFileStaysALink(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("links take a privilege")
	}
	w, elsewhere := folderWith(t, "rules.lua", "return {}"), t.TempDir()
	write(elsewhere, "kept.lua", "return {}")
	check(os.Symlink(filepath.Join(elsewhere, "kept.lua"), filepath.Join(w.dir, consoleFile)))
	w.set("bbb.max_opened", "1")
	expectText(t, string(must(os.ReadFile(filepath.Join(elsewhere, "kept.lua")))), "max_opened = 1")
}

func TestTheConsolesRulesAreNotBuiltIn(t *testing.T) {
	if slices.ContainsFunc(bindings.BuiltIn().Names(), bindings.IsRules) {
		t.Error("the binary holds an operator's rules")
	}
}
