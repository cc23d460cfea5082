package sim

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"runtime/metrics"
	"strings"
	"time"

	"brickyard/bindings"
	"brickyard/bindings/spec"
	"brickyard/core/catalog"
)

// verifyLimits keeps a spec's mistake from harming the server in whose process it runs.
type verifyLimits struct {
	time        time.Duration // for each test and hook; short, because the next reload waits
	bytes       int           // allocated by each test and hook
	stringBytes int
	worlds      int
	heap        uint64 // the growth of the whole process, for what worlds hold and what tests pile up together
}

var serverLimits = verifyLimits{time: 5 * time.Second, bytes: 128 << 20, stringBytes: 16 << 20, worlds: 64, heap: 256 << 20}

// Verify runs the specs in an operator's folder, and the built-in specs too if it shadows a built-in script.
// A nil catalogue is the built-in one.
func Verify(ctx context.Context, operator bindings.Files, items *catalog.Catalog) error {
	return serverLimits.verify(ctx, operator, items)
}

func (l verifyLimits) verify(ctx context.Context, operator bindings.Files, items *catalog.Catalog) error {
	files := operator
	for name := range operator {
		if _, shadows := bindings.BuiltIn()[name]; shadows {
			files = operator.Over(bindings.BuiltIn())
		}
	}
	specs := Specs(files)
	if len(specs) == 0 {
		return nil
	}
	var report bytes.Buffer
	reporter, err := spec.NewReporter("TAP", &report, spec.ReportOptions{})
	if err != nil {
		return err
	}
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	go l.watchHeap(ctx, liveHeap(), stop)
	suite := ForFolder(operator)
	suite.MaxWorlds, suite.Catalog = l.worlds, items
	options := suite.Options(spec.Options{
		NoKeepGoing: true, Output: io.Discard, Timeout: l.time, Bytes: l.bytes, StringBytes: l.stringBytes,
	})
	if spec.Run(ctx, specs, options, reporter).ExitCode() == 0 {
		return context.Cause(ctx)
	}
	if _, failure, found := strings.Cut(report.String(), "not ok "); found {
		failure, _, _ = strings.Cut(failure, "\n1..")
		_, failure, _ = strings.Cut(failure, " - ")
		return fmt.Errorf("a spec fails: %s", strings.Join(strings.Fields(strings.ReplaceAll(failure, "\n#", " ")), " "))
	}
	return errors.Join(errors.New("the specs did not finish"), context.Cause(ctx))
}

func (l verifyLimits) watchHeap(ctx context.Context, before uint64, stop context.CancelCauseFunc) {
	tick := time.NewTicker(10 * time.Millisecond)
	defer tick.Stop()
	for {
		select {
		case <-ctx.Done():
			return
		case <-tick.C:
			now := liveHeap()
			if before = min(before, now); now-before > l.heap {
				stop(fmt.Errorf("the specs hold too much memory: over %d MiB", l.heap>>20))
			}
		}
	}
}

// liveHeap is what the last garbage collection found in use.
func liveHeap() uint64 {
	sample := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(sample)
	return sample[0].Value.Uint64()
}
