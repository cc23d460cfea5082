package doctor

import (
	"context"
	"testing"

	"brickyard/core/catalog"
	"brickyard/internal/server"
)

func TestScripts(t *testing.T) {
	in := installation(t)
	scripts := func(ctx context.Context, found topic) { in.checkScripts(ctx, found, catalog.BuiltIn()) }
	finds(t, scripts, OK, "has no scripts")
	in.Scripts.Optional = false
	finds(t, scripts, Failure, "--scripts")

	write(t, in.Scripts.Path, "mods/sum_spec.lua", "it('adds', function()\n  assert.equal(3, 1 + 1)\nend)")
	finds(t, scripts, OK, "loads as version")
	in.Reload = server.ReloadTested
	finds(t, scripts, Failure, "mods/sum_spec.lua:2", "brickyard test")
	in.Reload = server.ReloadAlways

	write(t, in.Scripts.Path, "mods/shop.lua.txt", "")
	finds(t, scripts, Warning, "shop.lua.txt is ignored")
	write(t, in.Scripts.Path, "mods/limit.lua", "\nif then")
	finds(t, scripts, Failure, "mods/limit.lua:2", "brickyard check")
}
