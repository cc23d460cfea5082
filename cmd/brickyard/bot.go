package main

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"brickyard/client/bots"
	"brickyard/core"
	"brickyard/db"
	"brickyard/gateway/accounts"
)

const (
	// botPrefix starts the name of every bot's account, and of no person's.
	botPrefix = "bot:"
	maxBots   = 5000
)

type botCommand struct {
	Server    string        `default:"127.0.0.1:1001" placeholder:"HOST:PORT" help:"The login port, as the server's ready line gives it (default ${default})."`
	Count     int           `default:"3" help:"How many bots. Their accounts are made in --data, with random passwords."`
	Account   string        `placeholder:"NAME" help:"Run one bot on this account instead, which needs no --data."`
	Character string        `placeholder:"NAME" default:"BrickBot" help:"With --account: the character to play, made if need be (default ${default})."`
	Builder   bool          `help:"Have the bots plan, pay for and raise houses instead. Each house is one action."`
	HTTP      string        `name:"http" default:"127.0.0.1:8080" placeholder:"HOST:PORT" help:"With --builder: the HTTP port, as the ready line gives it (default ${default})."`
	Actions   int           `help:"Stop after so many actions each. With 0, run until interrupted."`
	Pace      time.Duration `placeholder:"3s" help:"The pause between one bot's actions."`
	Seed      uint64        `help:"The same seed gives the same actions."`
	passwordFlags
	dataFlags
	logFlags
}

func (c *botCommand) Validate() error {
	if c.Count < 1 || c.Count > maxBots || c.Actions < 0 || c.Pace < 0 {
		return fmt.Errorf("--count is from 1 to %d, and --actions and --pace cannot be negative", maxBots)
	}
	return nil
}

func (c *botCommand) Run(t *terminal) error {
	logins, err := c.logins(t)
	if err != nil {
		return err
	}
	for i := range logins {
		logins[i].Builder = c.Builder
	}
	report, err := bots.Run(t.ctx, bots.Config{
		Address: c.Server, HTTPAddress: c.HTTP, Logins: logins, Pace: c.Pace, Actions: c.Actions, Seed: c.Seed, Log: c.logger(t),
	})
	if err == nil && c.Builder {
		fmt.Fprintf(t.out, "%d actions, %d refused; %d houses raised\n", report.Actions, report.Refusals, report.Houses)
	} else if err == nil {
		fmt.Fprintf(t.out, "%d actions, %d refused; %d saves of %d bricks, which cost %d\n", report.Actions, report.Refusals, report.Saves, report.Bricks, report.Cost)
	}
	return err
}

func (c *botCommand) logins(t *terminal) (logins []bots.Login, err error) {
	if c.Account != "" {
		password, err := c.password(t)
		return []bots.Login{{User: c.Account, Password: password, Character: c.Character}}, err
	}
	err = c.withStore(t, false, func(store *db.Store) error {
		logins, err = botLogins(t.ctx, store, c.Count)
		return err
	})
	return logins, err
}

// demoBots is how many of the demo's bots build brick by brick. Other bots are numbered after them.
const demoBots = 3

func demoLogins(ctx context.Context, store core.Accounts) ([]bots.Login, error) {
	logins := []bots.Login{{Character: "StudBot"}, {Character: "TileBot"}, {Character: "SlopeBot"}, {Character: "MasonBot", Builder: true}}
	return logins, giveAccounts(ctx, store, logins)
}

func botLogins(ctx context.Context, store core.Accounts, count int) ([]bots.Login, error) {
	logins := make([]bots.Login, count)
	for i := range logins {
		logins[i].Character = fmt.Sprintf("Bot%d", demoBots+i+1)
	}
	return logins, giveAccounts(ctx, store, logins)
}

// giveAccounts gives each character an account, with a fresh password that is kept nowhere.
func giveAccounts(ctx context.Context, store core.Accounts, logins []bots.Login) error {
	for i := range logins {
		login := &logins[i]
		login.User, login.Password = botPrefix+strings.ToLower(login.Character), accounts.RandomPassword()
		hash, err := accounts.HashPasswordAt(login.Password, accounts.MinCost)
		if err != nil {
			return err
		}
		account, err := store.FindAccount(ctx, login.User)
		if err == nil {
			err = store.UpdateAccount(ctx, account.ID, core.AccountChange{PasswordHash: &hash})
		} else if errors.Is(err, core.ErrNotFound) {
			_, err = store.CreateAccount(ctx, core.Account{Name: login.User, PasswordHash: hash, Created: time.Now()})
		}
		if err != nil {
			return fmt.Errorf("making the account %s: %w", login.User, err)
		}
	}
	return nil
}
