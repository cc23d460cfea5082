package bench

import (
	"context"
	"fmt"
	"slices"
	"time"

	"brickyard/client"
	"brickyard/formats/lxfml"
	"brickyard/net/wire"
)

// The most in one save by the default rules.
const largestBricks, largestModels = 50_000, 2_500

// burden is a player who makes work for the server until ctx ends, and counts their deeds.
type burden struct {
	name, deeds string
	prepare     func(context.Context, *bot) (deed func(context.Context) error, _ error)
}

var burdens = []burden{
	{"one large model", "saves", savesWithoutPause(1)},
	{"many small models", "saves", savesWithoutPause(largestModels)},
	{"a slow reader", "requests", asksAndHardlyReads},
}

func neighbours(ctx context.Context, t *trial) error {
	if err := t.gatherBuilders(ctx, t.Players+len(burdens)); err != nil {
		return err
	}
	others := t.bots[:t.Players]
	steady := pace{step: 200 * time.Millisecond, stepsPerChange: 1, change: (*bot).change}
	p, err := t.measure(ctx, "alone", others, steady.play)
	if err != nil {
		return err
	}
	alone := t.times("baseline: by themselves", p.waits)

	for i, burden := range burdens {
		culprit := t.bots[t.Players+i]
		deed, err := burden.prepare(ctx, culprit)
		if err != nil {
			return err
		}
		deeds := 0
		p, err = t.measure(ctx, burden.name, append(slices.Clip(others), culprit),
			func(ctx context.Context, b *bot, start, end time.Time) (err error) {
				if b != culprit {
					return steady.play(ctx, b, start, end)
				}
				deeds, err = repeatUntil(ctx, end, deed)
				return err
			})
		if err != nil {
			return fmt.Errorf("beside %s: %w", burden.name, err)
		}
		if err := culprit.Sync(ctx); err != nil { // so that the next phase has none of this one's work
			return err
		}
		beside := t.times("beside "+burden.name, p.waits)
		t.figure("the burden of "+burden.name, float64(deeds), burden.deeds)
		t.targetOn(float64(deeds*beside.Samples), beside.P99 < 2*alone.P99,
			"p99 beside %s under twice the baseline: %.1f times", burden.name, ratio(beside.P99, alone.P99))
	}
	return nil
}

// repeatUntil counts the deeds that were finished in time.
func repeatUntil(ctx context.Context, end time.Time, deed func(context.Context) error) (done int, _ error) {
	during, cancel := context.WithDeadline(ctx, end)
	defer cancel()
	for ; ; done++ {
		if err := deed(during); during.Err() != nil {
			return done, ctx.Err()
		} else if err != nil {
			return done, err
		}
	}
}

func largestBuild(b *bot, models int) []byte {
	at := b.View().Spawn()
	return client.PackSD0(lxfml.Towers(lxfml.TowerSpec{Bricks: largestBricks, Models: models, Origin: [3]float32{at.X, at.Y, at.Z}}))
}

// savesWithoutPause goes on when the property is full, since a refused save is read and kept all the same.
// The first has to be placed, or the burden would be lighter than it claims.
func savesWithoutPause(models int) func(context.Context, *bot) (func(context.Context) error, error) {
	return func(ctx context.Context, b *bot) (func(context.Context) error, error) {
		build, placed := largestBuild(b, models), false
		return func(ctx context.Context) error {
			if err := b.Send(&wire.BBBSaveRequest{LocalID: 1, Model: build}); err != nil {
				return err
			}
			for {
				answer, err := client.Await[*wire.BlueprintSaveResponse](ctx, b.Client)
				if err != nil {
					return err
				} else if answer.LocalID == 0 {
					continue
				}
				if placed = placed || answer.Reason == wire.SaveOK; !placed {
					return fmt.Errorf("the largest build was refused: %v", b.View().Chat())
				}
				return nil
			}
		}, b.EnterBrickMode(ctx)
	}
}

// asksAndHardlyReads asks for a list of 2,500 models a hundred times a second, and reads one message a second.
func asksAndHardlyReads(ctx context.Context, b *bot) (func(context.Context) error, error) {
	if err := b.EnterBrickMode(ctx); err != nil {
		return nil, err
	}
	_, err := b.Save(ctx, largestBuild(b, largestModels))
	asked := 0
	return func(ctx context.Context) error {
		if asked++; asked%100 == 0 {
			if _, err := b.Next(ctx); err != nil {
				return err
			}
		}
		if err := b.Send(&wire.PropertyContentsFromClient{}); err != nil {
			return err
		}
		return sleepUntil(ctx, time.Now().Add(10*time.Millisecond))
	}, err
}
