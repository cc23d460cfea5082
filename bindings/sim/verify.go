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

// Report runs the same specs as [Verify], but goes on after a failure. It says whether there were any.
func Report(ctx context.Context, operator bindings.Files, items *catalog.Catalog, reporter spec.Reporter) (found bool) {
	if found = len(specsToVerify(operator)) > 0; found {
		_, _ = serverLimits.run(ctx, operator, items, spec.Options{}, reporter) // the reporter hears of it
	}
	return found
}

func specsToVerify(operator bindings.Files) []spec.File {
	for name := range operator {
		if _, shadows := bindings.BuiltIn()[name]; shadows {
			return Specs(operator.Over(bindings.BuiltIn()))
		}
	}
	return Specs(operator)
}

// run also gives what stopped it early, if anything did.
func (l verifyLimits) run(ctx context.Context, operator bindings.Files, items *catalog.Catalog, options spec.Options, to spec.Reporter) (passed bool, _ error) {
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	go l.watchHeap(ctx, liveHeap(), stop)
	suite := ForFolder(operator)
	suite.MaxWorlds, suite.Catalog = l.worlds, items
	options.Output, options.Timeout, options.Bytes, options.StringBytes = io.Discard, l.time, l.bytes, l.stringBytes
	passed = spec.Run(ctx, specsToVerify(operator), suite.Options(options), to).ExitCode() == 0
	return passed, context.Cause(ctx)
}

func (l verifyLimits) verify(ctx context.Context, operator bindings.Files, items *catalog.Catalog) error {
	if len(specsToVerify(operator)) == 0 {
		return nil
	}
	var report bytes.Buffer
	reporter, err := spec.NewReporter("TAP", &report, spec.ReportOptions{})
	if err != nil {
		return err
	}
	passed, stopped := l.run(ctx, operator, items, spec.Options{NoKeepGoing: true}, reporter)
	if passed {
		return stopped
	}
	if _, failure, found := strings.Cut(report.String(), "not ok "); found {
		failure, _, _ = strings.Cut(failure, "\n1..")
		_, failure, _ = strings.Cut(failure, " - ")
		return fmt.Errorf("a spec fails: %s", strings.Join(strings.Fields(strings.ReplaceAll(failure, "\n#", " ")), " "))
	}
	return errors.Join(errors.New("the specs did not finish"), stopped)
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
