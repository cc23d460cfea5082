package bench

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"runtime/pprof"
	"strings"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"golang.org/x/sync/errgroup"
)

const (
	mebibyte    = 1 << 20
	cpuMetric   = "process_cpu_seconds_total"
	sampleEvery = 500 * time.Millisecond
)

// phase is one measured stretch of time.
type phase struct {
	took              time.Duration
	waits             []time.Duration
	serverCPU, botCPU float64 // seconds
	resident          float64 // the most that the server was seen to have, in bytes
	before, after     metrics
}

// play is what each bot does in a phase.
type play func(ctx context.Context, b *bot, start, end time.Time) error

// measure has the bots play. It fails if any of them is refused or dropped.
func (t *trial) measure(ctx context.Context, name string, bots []*bot, play play) (p phase, err error) {
	if p.before, err = t.servers.metrics(ctx); err != nil {
		return p, err
	}
	// A collection among the bots would pass for the server's slowness.
	runtime.GC()
	defer debug.SetGCPercent(debug.SetGCPercent(400))
	botCPU, start := ownCPU(), time.Now()
	end := start.Add(t.Duration)
	limited, cancel := context.WithDeadline(ctx, end.Add(answerLimit))
	defer cancel()
	group, playing := errgroup.WithContext(limited)
	for _, b := range bots {
		group.Go(func() error { return play(playing, b, start, end) })
	}
	group.Go(func() error { return t.watch(playing, name, &p, start, end) })
	if t.Profiles != "" {
		group.Go(func() error { return t.writeProfiles(playing, name) })
	}
	if err := group.Wait(); err != nil {
		return p, err
	}

	p.took, p.botCPU = time.Since(start), ownCPU()-botCPU
	p.after, err = t.servers.metrics(ctx)
	p.serverCPU = p.grew(cpuMetric)
	for _, b := range bots {
		p.waits, b.waits = append(p.waits, b.waits...), nil
	}
	return p, err
}

func (p phase) grew(metric string) float64 { return p.after[metric] - p.before[metric] }

func (t *trial) watch(ctx context.Context, name string, p *phase, start, end time.Time) error {
	for time.Now().Before(end) {
		t.showTime(name, start)
		if err := sleepUntil(ctx, time.Now().Add(min(sampleEvery, time.Until(end)))); err != nil {
			return err
		}
		now, err := t.servers.metrics(ctx)
		if err != nil {
			return err
		}
		p.resident = max(p.resident, now["process_resident_memory_bytes"])
	}
	return nil
}

func (t *trial) showTime(step string, start time.Time) {
	t.Progress(step, int(min(time.Since(start), t.Duration).Milliseconds()), int(t.Duration.Milliseconds()))
}

func (t *trial) writeProfiles(ctx context.Context, phase string) error {
	var server, bots bytes.Buffer
	if err := pprof.StartCPUProfile(&bots); err != nil {
		return err
	}
	seconds := max(1, int(t.Duration.Seconds())-1) // writing it takes a moment, which must not lengthen the phase
	err := t.servers[0].profile(ctx, fmt.Sprint("profile?seconds=", seconds), &server)
	pprof.StopCPUProfile()
	return errors.Join(err, t.keepProfile(phase, server.Bytes()), t.keepProfile(phase+".bots", bots.Bytes()))
}

func (t *trial) keepProfile(name string, profile []byte) error {
	if t.Profiles == "" {
		return nil
	}
	if err := os.MkdirAll(t.Profiles, 0o755); err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(t.Profiles, t.Name+"-"+strings.ReplaceAll(name, " ", "-")+".pprof"), profile, 0o644)
}

func (t *trial) reportCPU(p phase) {
	t.figure("server CPU", p.serverCPU/p.took.Seconds(), "cores")
	t.figure("bots' CPU", p.botCPU/p.took.Seconds(), "cores")
}

// ownCPU is the seconds that this process has used, read as the server's are.
func ownCPU() float64 {
	families, _ := prometheus.DefaultGatherer.Gather()
	for _, family := range families {
		if family.GetName() == cpuMetric {
			return family.GetMetric()[0].GetCounter().GetValue()
		}
	}
	return 0
}

func sleepUntil(ctx context.Context, then time.Time) error {
	select {
	case <-time.After(time.Until(then)):
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}
