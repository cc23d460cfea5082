package bench

import (
	"context"
	"time"
)

// logins times each from the first packet until the player can act. A first one also makes a character and opens a zone.
func logins(ctx context.Context, t *trial) error {
	if err := t.addAccounts(ctx, t.Players); err != nil {
		return err
	}
	first := make([]time.Duration, t.Players)
	err := t.each(ctx, "first logins", t.Players, func(ctx context.Context, i int) (err error) {
		first[i], err = t.logInAndOut(ctx, i)
		return err
	})
	if err != nil {
		return err
	}

	idle := make(chan int, t.Players) // so that nobody takes over from themselves
	for i := range t.Players {
		idle <- i
	}
	doors := make([]*bot, min(loginsAtOnce, t.Players))
	for i := range doors {
		doors[i] = &bot{}
	}
	p, err := t.measure(ctx, "logging in", doors, func(ctx context.Context, door *bot, _, end time.Time) error {
		for time.Now().Before(end) {
			number := <-idle
			took, err := t.logInAndOut(ctx, number)
			if idle <- number; err != nil {
				return err
			}
			door.waits = append(door.waits, took)
		}
		return nil
	})
	if err != nil {
		return err
	}
	t.figure("players", float64(t.Players), "")
	if err := t.reportSpread(ctx); err != nil {
		return err
	}
	commits, err := t.bareCommits(ctx, 50*time.Millisecond)
	if err != nil {
		return err
	}
	t.figure("logins", float64(len(p.waits))/p.took.Seconds(), "a second")
	t.times("first login", first)
	again := t.times("later login", p.waits)
	t.times("baseline: one durable commit", commits)
	t.figure("server CPU for each", 1e6*ratio(p.serverCPU, float64(len(p.waits))), "µs")
	t.reportCPU(p)
	t.targetOn(again.P99, again.P99 < 1000, "p99 under 1 s")
	return nil
}

func (t *trial) logInAndOut(ctx context.Context, number int) (time.Duration, error) {
	start := time.Now()
	b, err := t.logIn(ctx, number)
	if err != nil {
		return 0, err
	}
	took := time.Since(start)
	return took, b.Close()
}
