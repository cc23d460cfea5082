package main

import (
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"brickyard/bindings"
	"brickyard/internal/testenv"
)

func textOf(t *testing.T, file string) string {
	t.Helper()
	content, err := os.ReadFile(file)
	check(t, err)
	return string(content)
}

func TestInitWritesAFolderThatLoadsAndPassesItsSpec(t *testing.T) {
	for _, dir := range []string{"", "deep/down"} {
		inEmptyFolder(t)
		brickyard(t, "init "+dir).prints(0, "rules.lua", "greeting_spec.lua", ".luarc.json", ".brickyard", strings.TrimSpace("brickyard test "+dir)+"\n")
		if report := brickyard(t, "check "+dir).prints(0, "loads as version"); strings.Count(report, "\n") != 1 {
			t.Errorf("want no warning and no changed rule, got:\n%s", report)
		}
		brickyard(t, "test "+dir).prints(0, "1 success / 0 failures / 0 errors")
	}
}

func TestInitAgainChangesOnlyTheEditorsFiles(t *testing.T) {
	inEmptyFolder(t)
	brickyard(t, "init").prints(0)
	types := textOf(t, "scripts/.brickyard/types/api.lua")
	own := map[string]string{
		"scripts/rules.lua": "return { broken", "scripts/.luarc.json": "{}", "scripts/mods/greeting.lua": "-- mine", "scripts/.brickyard/notes.txt": "mine",
	}
	for file, content := range own {
		write(t, file, content)
	}
	write(t, "scripts/.brickyard/types/api.lua", "-- an older version's")
	write(t, "scripts/.brickyard/builtin/retired.lua", "-- an older version's")
	check(t, os.Remove("scripts/mods/greeting_spec.lua"))

	brickyard(t, "init").prints(0, "kept  "+filepath.Join("scripts", "rules.lua"))

	for file, content := range own {
		equal(t, file, textOf(t, file), content)
	}
	equal(t, "the types", textOf(t, "scripts/.brickyard/types/api.lua"), types)
	for _, file := range []string{"scripts/.brickyard/builtin/retired.lua", "scripts/mods/greeting_spec.lua"} {
		if _, err := os.Stat(file); !errors.Is(err, fs.ErrNotExist) {
			t.Errorf("%s should be gone: %v", file, err)
		}
	}
}

func TestInitWhereAFileIsInTheWay(t *testing.T) {
	inEmptyFolder(t)
	write(t, "scripts", "")
	brickyard(t, "init").complains(1, "scripts is a file")

	write(t, "other/mods", "")
	r := brickyard(t, "init other")
	r.prints(1)
	contains(t, r.err, "greeting.lua cannot be written")
}

var commentedRule = regexp.MustCompile(`(?m)^( +)-- ((?:\w+|\[\d+\]) = .*)$`)

func TestEachCommentedRuleWorksAlone(t *testing.T) {
	inEmptyFolder(t)
	brickyard(t, "init").prints(0)
	starter := textOf(t, "scripts/rules.lua")
	changes := func(rules string) []string {
		set, err := bindings.Load(bindings.Files{"rules.lua": []byte(rules)}, bindings.Options{})
		check(t, err)
		return set.Changes()
	}
	for _, line := range commentedRule.FindAllString(starter, -1) {
		uncommented := strings.Replace(line, "-- ", "", 1)
		equal(t, "changes by "+line, len(changes(strings.Replace(starter, line, uncommented, 1))), 0)
	}

	_, all, _ := strings.Cut(commentedRule.ReplaceAllString(starter, "$1$2"), "\nreturn {")
	_, defaults, _ := strings.Cut(string(bindings.BuiltIn()["defaults.lua"]), "\nreturn {")
	equal(t, "all rules, uncommented", all, strings.ReplaceAll(defaults, "entries {", "{"))
	equal(t, "one changed rule", changes(strings.Replace(starter, "-- consume_bricks = false", "consume_bricks = true", 1)),
		[]string{"bbb.consume_bricks: false -> true"})
}

// A line that ends in "--> words" is a mistake, which must be reported with those words. No other line may be.
const modWithMistakes = `
local access = require "property.access"
local codes = require "codes"
local rules = require "rules"

---@class Rules
---@field rent { price: integer }

on.BBBSaveRequest(function(player, msg)
  print(msg.localID, msg.build.bricks, player.name .. player.id, player.id < 3, codes.save.OK)
  print(msg.localId) --> localId
  print(player.nickname) --> nickname
  print(rules.bbb.consume_bricks, rules.rent.price)
  print(rules.bbb.consume) --> consume
  access.owns(msg) --> Player
  player:send(wire.PlaceModelResponse { position = { 1, 2, 3 }, rotation = player.rotation })
  player:send(wire.BlueprintSaveResponse { localId = 1 }) --> no_such_field
  player:send(wire.BlueprintSaveResponse { reason = "no" }) --> integer
  player:send(wire.BlueprintSaveResponse { models = { { blueprint = 1 } } }) --> no_such_field
  local item = player:item(1)
  if not item then refuse "No." end
  item:move_to(player.bags.MODELS, { reason = "moved", flyng = true }) --> no_such_field
end)
on.ModelPlaced(function(_, event) print(event.placed) end) --> placed
before.ModelPlaced(function() end) --> ModelPlaced
on.Gift(function(player, gift) player:tell(gift.from) end)
command("hello", function(player) player:tel "Hello." end) --> tel
it("plays", function() sim.world():join("Ann"):bilds() end) --> bilds
`

func TestAnEditorFlagsMistakesAndNothingElse(t *testing.T) {
	program := testenv.Program(t, "lua-language-server")
	inEmptyFolder(t)
	brickyard(t, "init").prints(0)
	write(t, "scripts/mods/mistakes.lua", modWithMistakes)
	rules := commentedRule.ReplaceAllString(textOf(t, "scripts/rules.lua"), "$1$2")
	write(t, "scripts/rules.lua", strings.Replace(rules, "consume_bricks = false,", "consume_brick = false, --> no_such_field", 1))

	found := editorWarnings(t, program, "scripts")
	for _, file := range []string{"mods/mistakes.lua", "rules.lua"} {
		for number, line := range strings.Split(textOf(t, "scripts/"+file), "\n") {
			if _, words, isMistake := strings.Cut(line, "--> "); isMistake {
				at := sourceLine{path.Base(file), number}
				if !slices.ContainsFunc(found[at], func(warning string) bool { return strings.Contains(warning, "`"+words) }) {
					t.Errorf("%s: got %q for: %s", file, found[at], line)
				}
				delete(found, at)
			}
		}
	}
	for at, warnings := range found {
		t.Errorf("%s:%d is right, and got %q", at.file, at.line+1, warnings)
	}
}

type sourceLine struct {
	file string
	line int // from 0
}

func editorWarnings(t *testing.T, program, dir string) map[sourceLine][]string {
	t.Helper()
	dir, err := filepath.Abs(dir)
	check(t, err)
	scratch := t.TempDir()
	report := filepath.Join(scratch, "report.json")
	// It exits with 1 when it finds something, so the report is what tells whether it ran.
	output, _ := exec.CommandContext(t.Context(), program, "--check", dir, "--checklevel", "Warning", "--check_format", "json",
		"--check_out_path", report, "--logpath", scratch, "--metapath", filepath.Join(scratch, "meta")).CombinedOutput()
	content, err := os.ReadFile(report)
	if err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	var byFile map[string][]struct {
		Message string
		Range   struct{ Start struct{ Line int } }
	}
	check(t, json.Unmarshal(content, &byFile))
	found := map[sourceLine][]string{}
	for uri, warnings := range byFile {
		for _, warning := range warnings {
			at := sourceLine{path.Base(uri), warning.Range.Start.Line}
			found[at] = append(found[at], warning.Message)
		}
	}
	return found
}
