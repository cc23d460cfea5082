package scripts

import (
	"context"
	"fmt"
	"io"
	"runtime/metrics"
	"slices"
	"time"

	"brickyard/bindings"
	"brickyard/bindings/sim"
	"brickyard/bindings/spec"
	"brickyard/core/catalog"
)

const maxHeapGrowth = 256 << 20

// runSpecs runs what [sim.Verify] does, within the same limits, but goes on after a failure. It says whether there were any.
func runSpecs(ctx context.Context, operator bindings.Files, items *catalog.Catalog, reporter spec.Reporter) (found bool) {
	files := operator
	if slices.ContainsFunc(operator.Names(), func(name string) bool { return bindings.BuiltIn()[name] != nil }) {
		files = operator.Over(bindings.BuiltIn())
	}
	specs := sim.Specs(files)
	if len(specs) == 0 {
		return false
	}
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	go watchHeap(ctx, stop)
	suite := sim.ForFolder(operator)
	suite.MaxWorlds, suite.Catalog = 64, items
	spec.Run(ctx, specs, suite.Options(spec.Options{Output: io.Discard, Timeout: 5 * time.Second, Bytes: 128 << 20, StringBytes: 16 << 20}), reporter)
	return true
}

func watchHeap(ctx context.Context, stop context.CancelCauseFunc) {
	live, least := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}, ^uint64(0)
	for tick := time.Tick(10 * time.Millisecond); ctx.Err() == nil; <-tick {
		metrics.Read(live)
		if least = min(least, live[0].Value.Uint64()); live[0].Value.Uint64()-least > maxHeapGrowth {
			stop(fmt.Errorf("the specs hold too much memory: over %d MiB", maxHeapGrowth>>20))
		}
	}
}
