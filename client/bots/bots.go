// Package bots plays characters that walk, chat, build and raise houses on their own properties, and checks
// what the server tells them. A bot clears its own building spots, which are near the spawn point,
// and a builder replaces its house, so give each a character of its own.
//
// This package is not offered to other programs.
package bots

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"math/rand/v2"
	"time"

	"golang.org/x/sync/errgroup"

	"brickyard/client"
	"brickyard/net/wire"
)

// DefaultPace gives three bots about a log line a second.
const DefaultPace = 3 * time.Second

// Config says who plays, where, and for how long.
type Config struct {
	Address string // of the login port
	// WorldHost, if set, is dialled in place of the server's public address.
	WorldHost string
	// HTTPAddress is that of the HTTP port, which only builders need.
	HTTPAddress string
	Logins      []Login
	Pace        time.Duration // between one bot's actions; zero means DefaultPace
	Actions     int           // for each bot; zero means until the context ends
	Seed        uint64
	// Show is for onlookers. Each bot names its property and makes it public, and in place of towers
	// fills it with sculptures, the first of them in quick succession.
	Show bool
	// Give, if set, gets a show's bot more bricks when the rules have used them up.
	Give func(ctx context.Context, character wire.ObjectID, lot wire.LOT, count int) error
	Log  *slog.Logger // gets a line for each action; nil means nowhere
}

// Login is one bot's account, and the character that it plays or creates.
type Login struct {
	User, Password, Character string
	// Builder makes it a bot that plans and raises houses, and does nothing else. Each house is one action.
	Builder bool
}

// Report is what all the bots did together.
type Report struct {
	Actions  int // refused ones included
	Refusals int
	Saves    int
	Bricks   int // in the saved builds
	Cost     int // bricks that the saves took from the bots' backpacks
	Houses   int // raised
}

// Run plays until each bot has done its actions. The end of ctx and a server's shutdown are no errors.
// Anything else that stops one bot, such as a server that contradicts itself, stops them all.
func Run(ctx context.Context, config Config) (Report, error) {
	switch {
	case len(config.Logins) == 0:
		return Report{}, errors.New("there are no logins for bots to use")
	case config.Pace < 0 || config.Actions < 0:
		return Report{}, errors.New("the bots' pace and number of actions cannot be negative")
	}
	config.Pace = cmp.Or(config.Pace, DefaultPace)
	log := cmp.Or(config.Log, slog.New(slog.DiscardHandler))

	group, ctx := errgroup.WithContext(ctx)
	bots := make([]*bot, len(config.Logins))
	for i, login := range config.Logins {
		b := &bot{random: rand.New(rand.NewPCG(config.Seed, uint64(i))), log: log.With("bot", login.Character)}
		bots[i] = b
		if config.Show {
			b.theme, b.give = &themes[i%len(themes)], config.Give
			if login.Builder {
				b.theme = &buildersTheme
			}
		}
		// Taking turns spreads the log's lines evenly.
		delay := config.Pace / time.Duration(len(bots)) * time.Duration(i)
		group.Go(func() error {
			var err error
			if login.Builder {
				err = b.buildHouses(ctx, config, login)
			} else {
				err = b.play(ctx, config, login, delay)
			}
			if err != nil && !endedQuietly(ctx, err) {
				return fmt.Errorf("bot %s: %w", login.Character, err)
			}
			return nil
		})
	}
	err := group.Wait()

	var total Report
	for _, b := range bots {
		total.Actions += b.report.Actions
		total.Refusals += b.report.Refusals
		total.Saves += b.report.Saves
		total.Bricks += b.report.Bricks
		total.Cost += b.report.Cost
		total.Houses += b.report.Houses
	}
	return total, err
}

func endedQuietly(ctx context.Context, err error) bool {
	if errors.Is(err, client.ErrContradiction) {
		return false
	}
	disconnect, ok := errors.AsType[*client.DisconnectError](err)
	return ctx.Err() != nil || ok && disconnect.Reason == wire.DisconnectShutdown
}
