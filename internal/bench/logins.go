package bench

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"sync"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"brickyard/client"
	"brickyard/core"
	"brickyard/db"
	"brickyard/gateway/accounts"
)

const loginsAtOnce = 16

var password = sync.OnceValue(accounts.RandomPassword)

func nameOf(number int) string { return fmt.Sprint("Bot", number+1) }

// each does something count times, a few at once, as one step of the progress.
func (t *trial) each(ctx context.Context, step string, count int, do func(ctx context.Context, i int) error) error {
	group, during := errgroup.WithContext(ctx)
	group.SetLimit(loginsAtOnce)
	var done atomic.Int64
	for i := 0; i < count && during.Err() == nil; i++ {
		group.Go(func() error {
			err := do(during, i)
			t.Progress(step, int(done.Add(1)), count)
			return err
		})
	}
	return cmp.Or(group.Wait(), ctx.Err())
}

func (t *trial) addAccounts(ctx context.Context, count int) error {
	hash, err := accounts.HashPasswordAt(password(), accounts.MinCost)
	if err != nil {
		return err
	}
	store, err := db.Open(ctx, t.site.data)
	if err != nil {
		return err
	}
	err = t.each(ctx, "making accounts", count, func(ctx context.Context, i int) error {
		_, err := store.CreateAccount(ctx, core.Account{Name: nameOf(i), PasswordHash: hash})
		return err
	})
	return errors.Join(err, store.Close())
}

func (t *trial) logIn(ctx context.Context, number int) (*bot, error) {
	door := t.servers[rand.IntN(len(t.servers))] // as a name with several addresses would lead them
	player, err := client.Play(ctx, door.auth, nameOf(number), password(), nameOf(number))
	return &bot{Client: player, random: rand.New(rand.NewPCG(uint64(number), 1))}, err
}

// gather logs bots in until there are count, each at home.
func (t *trial) gather(ctx context.Context, count int) error {
	first := len(t.bots)
	t.bots = append(t.bots, make([]*bot, count-first)...)
	return t.each(ctx, "logging in", count-first, func(ctx context.Context, i int) error {
		b, err := t.logIn(ctx, first+i)
		if err == nil {
			t.bots[first+i] = b
		}
		return err
	})
}

// gatherBuilders has count new players begin to edit their properties.
func (t *trial) gatherBuilders(ctx context.Context, count int) error {
	if err := t.addAccounts(ctx, count); err != nil {
		return err
	}
	if err := t.gather(ctx, count); err != nil {
		return err
	}
	return t.each(ctx, "putting hats on", count, func(ctx context.Context, i int) error { return t.bots[i].StartEditing(ctx) })
}

func (t *trial) dismiss() {
	var leaving sync.WaitGroup
	for _, b := range t.bots {
		if b != nil {
			leaving.Go(func() { _ = b.Close() })
		}
	}
	leaving.Wait()
	t.bots = nil
}
