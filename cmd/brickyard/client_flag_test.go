package main

import (
	"testing"

	"brickyard/internal/gamefiles/fakeclient"
)

func TestSpecsAndCheckSeeTheClient(t *testing.T) {
	inEmptyFolder(t)
	files := fakeclient.Sample()
	files.AddItem(7001, "Fountain", 21, 5, nil, 42)
	client := " --client " + files.Packed(t)
	write(t, "scripts/rules.lua", "return { character = { items = { [7001] = 2 } } }")
	write(t, "scripts/mods/client_spec.lua", `
it("has the client's items and maps", function()
  local ann = sim.world():join "Ann"
  assert.equal("Fountain", catalog.item(7001).name)
  assert.equal(2, ann.bags.MODELS:count(7001))
  assert.same({ x = 100, y = 20, z = -200 }, ann.zone.map.spawn)
end)
it("builds, places and assembles there", function()
  local ann = sim.world():join "Ann"
  ann:builds(sim.build { bricks = 3, lot = 31 })
  ann:places(7001)
  assert.equal(2, #ann.zone.property.models)
  ann:types "/assemble rocket"
  assert.equal(1, ann.bags.MODELS:count(6416))
end)`)
	brickyard(t, "check").complains(1, "LOT 7001")
	brickyard(t, "check"+client).prints(0, "ok:")
	brickyard(t, "test"+client).prints(0, "2 successes / 0 failures / 0 errors")
}
