package bench

import (
	"context"
	"errors"
	"fmt"
	"time"

	"golang.org/x/sync/errgroup"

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
		burdening, stop := context.WithCancel(ctx)
		var group errgroup.Group
		deeds := 0
		group.Go(func() error {
			for ; ; deeds++ {
				if err := deed(burdening); burdening.Err() != nil {
					return nil
				} else if err != nil {
					return err
				}
			}
		})
		p, err = t.measure(ctx, burden.name, others, steady.play)
		stop()
		if failed := group.Wait(); err != nil || failed != nil {
			return fmt.Errorf("beside %s: %w", burden.name, errors.Join(err, failed))
		}
		if err := culprit.Sync(ctx); err != nil { // so that the next phase has none of this one's work
			return err
		}
		beside := t.times("beside "+burden.name, p.waits)
		t.figure("the burden of "+burden.name, float64(deeds), burden.deeds)
		t.target(beside.P99 < 2*alone.P99, "p99 beside %s under twice the baseline: %.1f times", burden.name, ratio(beside.P99, alone.P99))
	}
	return nil
}

func largestBuild(b *bot, models int) []byte {
	at := b.View().Spawn()
	return client.PackSD0(lxfml.Towers(lxfml.TowerSpec{Bricks: largestBricks, Models: models, Origin: [3]float32{at.X, at.Y, at.Z}}))
}

// savesWithoutPause goes on when the property is full, since a refused save is read and kept all the same.
func savesWithoutPause(models int) func(context.Context, *bot) (func(context.Context) error, error) {
	return func(ctx context.Context, b *bot) (func(context.Context) error, error) {
		build := largestBuild(b, models)
		return func(ctx context.Context) error {
			if err := b.Send(&wire.BBBSaveRequest{LocalID: 1, Model: build}); err != nil {
				return err
			}
			for {
				if answer, err := client.Await[*wire.BlueprintSaveResponse](ctx, b.Client); err != nil || answer.LocalID != 0 {
					return err
				}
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
