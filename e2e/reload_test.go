package e2e

import (
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"brickyard/net/wire"

	"brickyard/client"
)

const brokenMod = "local limit = 5\n\nif limit then then end\n"

func TestABrokenScriptIsRefusedAndPlayersGoOn(t *testing.T) {
	t.Parallel()
	f := newFolder(t)
	f.write("scripts/rules.lua", consumeBricks)
	f.addAccount("Ann")
	s := f.serve()
	ann := s.join("Ann")

	f.write("scripts/mods/limit.lua", brokenMod)
	s.awaitLog(`new scripts are refused.*mods/limit\.lua:3`)
	equal(t, "cost by the rules that were live", ann.costOfBuilding(6), 6)

	f.write("scripts/mods/limit.lua", `on.BuildCreated(function(_, event) if event.build.bricks > 5 then refuse "Five at most." end end)`)
	s.awaitLog(`scripts reloaded.*limit\.lua`)
	_, err := ann.Build(patience(t), ann.towers(6, 1))
	equal(t, "the mended mod's refusal", errorOf[*client.RefusedError](t, err).Text, "Five at most.")
}

func TestAScriptThatFailsInASaveIsUndone(t *testing.T) {
	t.Parallel()
	f := newFolder(t)
	f.write("scripts/rules.lua", consumeBricks)
	f.write("scripts/mods/faulty.lua", "after.BBBSaveRequest(function()\n  error 'too late'\nend)\n")
	f.addAccount("Ann")
	s := f.serve()
	ann := s.join("Ann")
	ann.enterBrickMode()
	check(t, ann.TakeBricks(patience(t), brickLOT, 3))
	before := ann.belongings()

	_, err := ann.Save(patience(t), client.PackSD0(ann.towers(3, 1)))
	equal(t, "reason", errorOf[*client.RefusedError](t, err).Code, 11)
	s.awaitLog(`mods/faulty\.lua:2: too late`)
	equal(t, "after the failure", ann.belongings(), before)
}

func TestSIGHUPReloads(t *testing.T) {
	t.Parallel()
	_, s := serveFor(t, "Ann")
	ann := s.join("Ann")
	s.signal(syscall.SIGHUP) // no file has changed, so the watcher cannot be what reloads
	s.awaitLog(`scripts reloaded.*changes=none`)
	equal(t, "cost", ann.costOfBuilding(2), 0)
}

func TestAGMReloadsAndAsksWhatIsLive(t *testing.T) {
	t.Parallel()
	f := newFolder(t)
	f.addAccount("Gem", "--gm")
	s := f.serve()
	gem := s.join("Gem")

	f.write("scripts/rules.lua", consumeBricks)
	if answer := gem.command("/reload"); !strings.Contains(answer, "is live") {
		t.Errorf("/reload said %q", answer)
	}
	f.write("scripts/mods/broken.lua", "\nif then")
	gem.command("/reload")
	answer := gem.command("/rules")
	for _, part := range []string{"bbb.consume_bricks: false -> true", "Last reload: Refused: mods/broken.lua:2:"} {
		if !strings.Contains(answer, part) {
			t.Errorf("/rules said %q, without %q", answer, part)
		}
	}
}

func TestAScriptCanStopTheServerEvenWhileAnotherRunsAway(t *testing.T) {
	t.Parallel()
	f := newFolder(t)
	f.addAccount("Ann")
	f.write("scripts/mods/a.lua", `
		every("spin", 0.1, function() while true do pcall(function() while true do end end) end end)
		command("stop", function() server.shut_down(0.1) end)`)
	s := f.serve()
	ann := s.join("Ann")
	s.awaitLog(`ran too long`)
	equal(t, "cost", ann.costOfBuilding(2), 0)
	check(t, ann.Send(&wire.ParseChatMessage{Text: "/stop"}))
	equal(t, "exit status", s.wait(), 0)
	s.awaitLog(`everything is stored`)
}

func TestWatchedSpecsRunAgainWhenAFileIsSaved(t *testing.T) {
	t.Parallel()
	f := newFolder(t)
	f.write("scripts/mods/cost_spec.lua", `it("costs", function()
		local ann = sim.world():join "Ann"
		ann:builds(sim.build { bricks = 3 })
		assert.equal(97, ann.bags.BRICKS:count(31))
	end)`)
	p := f.start("test", "--watch")
	p.await(&p.out, `0 successes / 1 failure`)
	f.write("scripts/rules.lua", consumeBricks)
	p.await(&p.out, `1 success / 0 failures`)
}

func TestReloadNever(t *testing.T) {
	t.Parallel()
	f := newFolder(t)
	f.write("scripts/rules.lua", freeBricks)
	f.addAccount("Ann")
	s := f.serve("--reload=never")
	// A second server on the same scripts shows when one that watches has reloaded.
	watching := newFolder(t).serve("--scripts", filepath.Join(f.path, "scripts"))

	f.write("scripts/rules.lua", consumeBricks)
	watching.awaitLog(`scripts reloaded.*consume_bricks`)
	ann := s.join("Ann")
	equal(t, "cost after the save", ann.costOfBuilding(2), 0)

	s.signal(syscall.SIGHUP)
	s.awaitLog(`not reloading.*--reload never`)
	equal(t, "cost after SIGHUP", ann.costOfBuilding(2), 0)
}

func TestReloadTested(t *testing.T) {
	t.Parallel()
	greeting := func(text string) string {
		return `command("greet", { help = "Greets." }, function(player) player:tell "` + text + `" end)`
	}
	f := newFolder(t)
	f.write("scripts/mods/greet.lua", greeting("Hello."))
	f.write("scripts/mods/greet_spec.lua", `it("greets politely", function()
  local ann = sim.world():join "Ann"
  ann:types "/greet"
  assert.matches("Hello", ann:heard())
end)`)
	f.addAccount("Ann")
	s := f.serve("--reload=tested")
	ann := s.join("Ann")

	f.write("scripts/mods/greet.lua", greeting("Go away."))
	s.awaitLog(`new scripts are refused.*greet_spec\.lua:4.*Go away`)
	equal(t, "while the spec fails", ann.command("/greet"), "Hello.")

	f.write("scripts/mods/greet.lua", greeting("Hello again."))
	s.awaitLog(`scripts reloaded.*greet\.lua`)
	equal(t, "once it passes", ann.command("/greet"), "Hello again.")
}
