package bench

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"

	"brickyard/bindings"
)

// edition is a mod whose command says which saving of it is live.
const edition = `command("edition", { help = "Says which." }, function(player) player:tell "%d" end)`

// saveAndSee saves a script, and waits until a player is answered by it.
func (t *trial) saveAndSee(ctx context.Context, witness *bot, number int) (time.Duration, error) {
	saved := time.Now()
	if err := t.site.writeScript("mods/edition.lua", fmt.Sprintf(edition, number)); err != nil {
		return 0, err
	}
	for {
		lines, err := witness.Command(ctx, "/edition")
		if err != nil || slices.Contains(lines, fmt.Sprint(number)) {
			return time.Since(saved), err
		}
		if err := witness.Idle(ctx, 2*time.Millisecond); err != nil {
			return 0, err
		}
	}
}

func reload(ctx context.Context, t *trial) error {
	if err := t.addAccounts(ctx, t.Players); err != nil {
		return err
	}
	var medians []float64
	saves := 0
	for _, zones := range []int{1, t.Players} {
		if err := t.gather(ctx, zones); err != nil {
			return err
		}
		name := fmt.Sprint("loaded zones: ", zones)
		p, err := t.measure(ctx, fmt.Sprint(zones, " zones"), t.bots[:1], func(ctx context.Context, b *bot, _, end time.Time) error {
			for time.Now().Before(end) {
				saves++
				took, err := t.saveAndSee(ctx, b, saves)
				if b.waits = append(b.waits, took); err == nil {
					err = b.Idle(ctx, 200*time.Millisecond)
				}
				if err != nil {
					return err
				}
			}
			return nil
		})
		if err != nil {
			return err
		}
		spread := t.times(name, p.waits)
		medians = append(medians, spread.P50)
		t.target(spread.Max < 300, "always under 300 ms with %s", name)
	}

	var loads []time.Duration
	for range 5 {
		start := time.Now()
		if _, err := bindings.Load(nil, bindings.Options{}); err != nil {
			return err
		}
		loads = append(loads, time.Since(start))
	}
	t.times("baseline: loading the scripts", loads)
	t.target(medians[1] < 1.2*medians[0], "the same for both, within a fifth: %.2f times", ratio(medians[1], medians[0]))
	return nil
}

// churn has each player log in, load their zone, change it and leave, with a reload for every ten. Four
// rounds of 900 are an hour of one login a second.
func churn(ctx context.Context, t *trial) error {
	const rounds, loginsPerReload = 4, 10
	if err := t.addAccounts(ctx, t.Players+1); err != nil {
		return err
	}
	if err := t.gather(ctx, 1); err != nil {
		return err
	}
	var heaps, goroutines []float64
	for round := 1; round <= rounds; round++ {
		step, reloads := fmt.Sprint("round ", round), max(1, t.Players/loginsPerReload)
		group, during := errgroup.WithContext(ctx)
		group.Go(func() error { return t.each(during, step, t.Players, t.dropIn) })
		group.Go(func() (err error) {
			for i := 0; err == nil && i < reloads; i++ {
				_, err = t.saveAndSee(during, t.bots[0], round*reloads+i)
			}
			return err
		})
		if err := group.Wait(); err != nil {
			return err
		}
		now, err := t.awaitUnloading(ctx, step)
		if err != nil {
			return err
		}
		heaps, goroutines = append(heaps, now["go_gc_heap_live_bytes"]/mebibyte), append(goroutines, now["go_goroutines"])
		t.figure("heap after "+step, heaps[round-1], "MiB")
		t.figure("goroutines after "+step, goroutines[round-1], "")
	}
	t.targetOn(heaps[0], heaps[rounds-1] <= 1.1*heaps[0], "the last round leaves at most a tenth more heap than the first")
	t.targetOn(goroutines[0], goroutines[rounds-1] <= goroutines[0], "and no more goroutines")
	return nil
}

func (t *trial) dropIn(ctx context.Context, i int) error {
	b, err := t.logIn(ctx, i+1)
	if err != nil {
		return err
	}
	defer b.Close()
	if err := b.StartEditing(ctx); err != nil {
		return err
	}
	if err := b.place(time.Now()); err != nil {
		return err
	}
	return b.awaitAnswers(ctx)
}

func (t *trial) awaitUnloading(ctx context.Context, step string) (metrics, error) {
	for {
		now, err := t.servers.metrics(ctx)
		if err != nil {
			return nil, err
		}
		empty := int(now["brickyard_zones"]) - 1
		if empty == 0 {
			var heap bytes.Buffer
			now, err = t.servers[0].settled(ctx, &heap)
			return now, errors.Join(err, t.keepProfile(step+".heap", heap.Bytes()))
		}
		t.Progress(step+": zones unload", t.Players-empty, t.Players)
		if err := t.bots[0].Idle(ctx, sampleEvery); err != nil {
			return nil, err
		}
	}
}
