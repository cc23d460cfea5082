package bench

import (
	"context"
	"fmt"
	"time"

	"brickyard/client"
)

// peerAnswer is RakNet 3.25's median from request to answer at DarkflameServer's frame rate, with nothing stored.
const peerAnswer = 46.0

func latency(ctx context.Context, t *trial) error {
	const step = 50 * time.Millisecond
	if err := t.gatherBuilders(ctx, 1); err != nil {
		return err
	}
	p, err := t.measure(ctx, "placing", t.bots, pace{step: step, stepsPerChange: 1, change: (*bot).place}.play)
	if err != nil {
		return err
	}
	commits, err := t.bareCommits(ctx, step)
	if err != nil {
		return err
	}
	placed, bare := t.times("stored and confirmed placement", p.waits), t.times("baseline: one durable commit", commits)
	t.target(placed.P50 <= peerAnswer/10, "p50 at most %.1f ms", peerAnswer/10)
	t.target(placed.P50 <= bare.P50+2, "p50 at most 2 ms over the baseline: %+.2f ms", placed.P50-bare.P50)
	return nil
}

func placements(ctx context.Context, t *trial) error {
	if err := t.gatherBuilders(ctx, t.Players); err != nil {
		return err
	}
	p, err := t.measure(ctx, "placing", t.bots, func(ctx context.Context, b *bot, _, end time.Time) (err error) {
		for now := time.Now(); err == nil && now.Before(end); now = time.Now() {
			if err = b.place(now); err == nil {
				err = b.awaitAnswers(ctx)
			}
		}
		return err
	})
	if err != nil {
		return err
	}
	if err := t.reportSpread(ctx); err != nil {
		return err
	}
	bare, err := t.barePlacements(ctx)
	if err != nil {
		return err
	}
	rate := float64(len(p.waits)) / p.took.Seconds()
	t.figure("players", float64(t.Players), "")
	t.figure("confirmed placements", rate, "a second")
	t.figure("baseline: their rows alone", bare, "a second")
	t.times("request to answer", p.waits)
	t.figure("placements in a commit", ratio(p.grew("brickyard_commit_batch_size_sum"), p.grew("brickyard_commit_batch_size_count")), "")
	t.figure("server CPU for each", 1e6*ratio(p.serverCPU, float64(len(p.waits))), "µs")
	t.reportCPU(p)
	t.target(rate >= 0.6*bare, "at least 60%% of the baseline: %.0f%%", 100*ratio(rate, bare))
	return nil
}

func crowd(ctx context.Context, t *trial) error {
	properties := max(1, t.Players/2)
	if err := t.addAccounts(ctx, 2*properties); err != nil {
		return err
	}
	if err := t.gather(ctx, 2*properties); err != nil {
		return err
	}
	err := t.each(ctx, "pairing up", properties, func(ctx context.Context, i int) error {
		return buildTogether(ctx, t.bots[i], t.bots[properties+i])
	})
	if err != nil {
		return err
	}
	busy := pace{step: 200 * time.Millisecond, moves: true, stepsPerChange: 10, change: (*bot).change}
	p, err := t.measure(ctx, "playing", t.bots, busy.play)
	if err != nil {
		return err
	}
	commits, err := t.bareCommits(ctx, 50*time.Millisecond)
	if err != nil {
		return err
	}
	dropped := float64(2*properties) - p.after["brickyard_players"]
	t.figure("players", float64(2*properties), fmt.Sprintf("on %d properties", properties))
	waits := t.times("stored and confirmed change", p.waits)
	t.times("baseline: one durable commit", commits)
	if p.resident > 0 { // macOS does not tell
		t.figure("server memory", p.resident/mebibyte, "MiB")
	}
	t.reportCPU(p)
	t.targetOn(waits.P99, waits.P99 < 50, "p99 under 50 ms")
	t.targetOn(p.resident, p.resident < 1024*mebibyte, "under 1 GiB")
	t.target(dropped == 0, "nobody dropped")
	return nil
}

func buildTogether(ctx context.Context, owner, friend *bot) error {
	if err := owner.SetPrivacy(ctx, client.Friends); err != nil {
		return err
	}
	if _, err := owner.Command(ctx, "/friend "+friend.View().Name()); err != nil {
		return err
	}
	if lines, err := friend.Command(ctx, "/visit "+owner.View().Name()); err != nil {
		return err
	} else if friend.View().Zone() != owner.View().Zone() {
		return fmt.Errorf("a visit was refused: %q", lines)
	}
	if err := owner.StartEditing(ctx); err != nil {
		return err
	}
	return friend.StartEditing(ctx)
}
