package doctor

import (
	"context"
	"fmt"
	"log/slog"

	"brickyard/bindings"
	"brickyard/bindings/sim"
	"brickyard/core/catalog"
	"brickyard/internal/server"
)

func (in Installation) checkScripts(ctx context.Context, found topic, items *catalog.Catalog) {
	folder := in.Scripts.Path
	files, err := in.Scripts.Read()
	if err != nil {
		found.fail(err.Error(), "name a folder that this user can read with --scripts; `brickyard init` writes one")
		return
	}
	set, err := bindings.Load(files, bindings.Options{Catalog: items, Log: slog.New(slog.DiscardHandler)})
	if err != nil {
		found.fail(err.Error(), fmt.Sprintf("correct that file in %s; `brickyard check %[1]s` tries it", folder))
		return
	}
	if len(files) == 0 {
		found.ok(fmt.Sprintf("%s has no scripts, and the built-in ones load as version %s", folder, set.Version))
	} else {
		found.ok(fmt.Sprintf("%s loads as version %s", folder, set.Version))
	}
	for _, warning := range set.Warnings {
		found.warn(warning, "correct that file in "+folder)
	}
	if in.Reload != server.ReloadTested {
		return
	}
	if err := sim.Verify(ctx, files, items); err != nil {
		found.fail("with --reload tested, the specs must pass: "+err.Error(), fmt.Sprintf("correct the rule or its spec; `brickyard test %s` runs them", folder))
	} else {
		found.ok("the specs pass")
	}
}
