package main

import (
	"os"
	"strings"
	"testing"
)

const costSpec = `describe("a save", function()
  it("costs its bricks", function()
    local ann = sim.world():join "Ann"
    ann:builds(sim.build { bricks = 3, lot = 31 })
    assert.equal(97, ann.bags.BRICKS:count(31))
  end)
  it("adds up #quick", function() assert.equal(2, 1 + 1) end)
end)
`

func TestSpecsPlayTheFolderTheyAreIn(t *testing.T) {
	inEmptyFolder(t)
	write(t, "scripts/rules.lua", consumeBricks)
	write(t, "scripts/mods/cost_spec.lua", costSpec)
	for _, line := range []string{"test", "test scripts", "test scripts/mods/cost_spec.lua"} {
		brickyard(t, line).prints(0, "2 successes / 0 failures / 0 errors")
	}
}

func TestAFailingSpecShowsItsLineAndBothValues(t *testing.T) {
	inEmptyFolder(t)
	write(t, "mine/mods/cost_spec.lua", costSpec)
	brickyard(t, "test mine").prints(1, "1 success / 1 failure", "a save costs its bricks", "cost_spec.lua:5:", "expected: 97", "actual: 100")
	brickyard(t, "test mine --output TAP").prints(1, "not ok 1 - a save costs its bricks", "\nok 2")

	write(t, "other/rules.lua", consumeBricks)
	brickyard(t, "test mine --scripts other").prints(0, "2 successes")
}

func TestChoosingSpecs(t *testing.T) {
	inEmptyFolder(t)
	write(t, "mine/mods/cost_spec.lua", costSpec)
	write(t, ".busted", `return { quick = { tags = { "quick" } } }`)
	for _, flags := range []string{"--tags quick", "--filter adds", "--filter-out costs", "--run quick"} {
		brickyard(t, "test mine "+flags).prints(0, "1 success / 0 failures")
	}
	brickyard(t, "test mine --list").prints(0, "a save costs its bricks", "a save adds up")
}

func TestNothingToTestIsAFailure(t *testing.T) {
	inEmptyFolder(t)
	check(t, os.Mkdir("empty", 0o755))
	brickyard(t, "test empty").prints(1, "no spec files were found")
	brickyard(t, "test missing").complains(1, "missing")
}

func TestASpecThatDoesNotCompileFails(t *testing.T) {
	inEmptyFolder(t)
	write(t, "broken_spec.lua", "\nif then")
	brickyard(t, "test broken_spec.lua").prints(1, "1 error", "broken_spec.lua:2")
}

func TestWithoutSpecsTheBuiltInOnesRun(t *testing.T) {
	inEmptyFolder(t)
	brickyard(t, "test --output TAP --filter gives.the.bricks.back.by.default").prints(0, "ok 1 - a save gives the bricks back by default")
}

func TestCoverageCountsTheOperatorsLines(t *testing.T) {
	inEmptyFolder(t)
	write(t, "scripts/rules.lua", consumeBricks)
	write(t, "scripts/mods/cost_spec.lua", costSpec)
	write(t, "scripts/mods/cheer.lua", "on.BuildCreated(function(player)\n  player:tell 'Well built.'\nend)\n")
	brickyard(t, "test --coverage").prints(0, "mods/cheer.lua")
	lcov, err := os.ReadFile("lcov.info")
	check(t, err)
	contains(t, string(lcov), "SF:scripts/mods/cheer.lua\n", "DA:2,1\n")
	equal(t, "built-in scripts are counted", strings.Contains(string(lcov), "bbb/save.lua"), false)
}

func TestScriptsThatDoNotLoadFailEvenWithNoSpecOfTheirOwn(t *testing.T) {
	inEmptyFolder(t)
	write(t, "scripts/mods/bad.lua", "on.BuildCreated(function(")
	brickyard(t, "test").complains(1, "mods/bad.lua:1")
}

func TestAFolderThatOnlyReplacesAScriptIsPlayed(t *testing.T) {
	inEmptyFolder(t)
	write(t, "mine/chat/help.lua", `command("help", function(player) player:tell "Mine." end)`)
	write(t, "mine/help_spec.lua", `it("helps", function()
		local ann = sim.world():join "Ann"
		ann:types "/help"
		assert.equal("Mine.", ann:heard())
	end)`)
	brickyard(t, "test mine").prints(0, "1 success")
}

const passingSpec = `it("passes", function() end)`

func TestSpecsInBustedsFolderRunToo(t *testing.T) {
	inEmptyFolder(t)
	write(t, "spec/a_spec.lua", `it("fails", function() assert(false) end)`)
	brickyard(t, "test --filter fails$").prints(1, "0 successes / 1 failure")
	write(t, "scripts/mods/b_spec.lua", passingSpec)
	brickyard(t, "test").prints(1, "1 success / 1 failure")
}

func TestAScriptsFolderWithoutSpecsDoesNotPass(t *testing.T) {
	inEmptyFolder(t)
	write(t, "scripts/rules.lua", consumeBricks)
	const one = " --filter gives.the.bricks.back.by.default"
	brickyard(t, "test"+one).complains(1, "no spec files were found in scripts", "brickyard test --built-in")
	brickyard(t, "test --built-in"+one).prints(0, "1 success")
	brickyard(t, "test --built-in scripts").complains(2, "--scripts")
}

func TestCoverageNamesEveryFileByItsPath(t *testing.T) {
	inEmptyFolder(t)
	write(t, "all/a/mods/m.lua", "local _ = 1")
	write(t, "all/a/mods/m_spec.lua", `it("starts", function() sim.world { mods = { inline = "local _" } } end)`)
	write(t, "all/b/mods/m.lua", "local _ = 1")
	write(t, "all/b/lib/used.lua", "return 1")
	write(t, "all/b/lib/unused.lua", "return 1")
	write(t, "all/b/mods/m_spec.lua", `it("requires", function() require "lib.used" pcall(require, "defaults") end)`)
	brickyard(t, "test --coverage all").prints(0, "50.0%")
	lcov, err := os.ReadFile("lcov.info")
	check(t, err)
	contains(t, string(lcov), "SF:all/a/mods/m.lua\nDA:1,1\n", "SF:all/b/mods/m.lua\nDA:1,0\n",
		"SF:all/b/lib/used.lua\nDA:1,1\n", "SF:all/b/lib/unused.lua\nDA:1,0\n")
	equal(t, "files", strings.Count(string(lcov), "SF:"), 4)
}

func TestBustedsOtherFlags(t *testing.T) {
	inEmptyFolder(t)
	write(t, "project/.busted", `return { default = { shuffle = true, ["keep-going"] = false } }`)
	write(t, "project/spec/a_spec.lua", `it("fails", function() assert(false) end) pending "later" `+passingSpec)
	write(t, "project/spec/deep/b_spec.lua", passingSpec)
	brickyard(t, "test -C project --no-shuffle").prints(1, "0 successes / 1 failure")
	brickyard(t, "test --keep-going --defer-print").prints(1, "2 successes / 1 failure", "Pending ->", "Shuffled")
	brickyard(t, "test -k --no-recursive").prints(1, "1 success / 1 failure")
	out := brickyard(t, "test -k --suppress-pending").prints(1, "1 pending")
	equal(t, "pending tests are listed", strings.Contains(out, "Pending ->"), false)

	check(t, os.Remove(".busted"))
	brickyard(t, "test --shuffle-tests").prints(1, "Shuffled")
	brickyard(t, "test --no-keep-going").prints(1, "0 successes / 1 failure")
}
