package console

import (
	"cmp"
	"context"
	"crypto/rand"
	"crypto/subtle"
	"errors"
	"sync/atomic"
	"time"

	"brickyard/core"
	"brickyard/db"
	"brickyard/gateway"
	"brickyard/gateway/accounts"
	"brickyard/web/route"
)

// setup is the secret of the one-time link. It is kept nowhere else, so each start has its own.
type setup struct {
	token string
	spent atomic.Bool
}

func (s *setup) begin() { s.token = rand.Text() }

// SetupToken is what makes the first operator. It is empty from the moment that there is one.
func (c *Console) SetupToken(ctx context.Context) (string, error) {
	if c.setup.spent.Load() {
		return "", nil
	}
	exists, err := c.opts.Store.HasOperator(ctx)
	if exists {
		c.setup.spent.Store(true)
	}
	if exists || err != nil {
		return "", err
	}
	return c.setup.token, nil
}

func (c *Console) isSetupToken(ctx context.Context, given string) (bool, error) {
	token, err := c.SetupToken(ctx)
	return token != "" && subtle.ConstantTimeCompare([]byte(given), []byte(token)) == 1, err
}

type firstOperator struct {
	Token     string `json:"token" doc:"The end of the link that the server printed when it started."`
	Account   string `json:"account" doc:"The new account's name."`
	Password  string `json:"password"`
	Character string `json:"character" doc:"The name of its first character."`
}

var errLinkSpent = route.Errorf(route.Forbidden,
	"This link no longer works. Each start of the server prints a new one, until there is an operator.")

func (c *Console) setUp(ctx context.Context, caller route.Caller, in firstOperator) (Session, error) {
	if valid, err := c.isSetupToken(ctx, in.Token); !valid {
		return Session{}, cmp.Or(err, errLinkSpent)
	}
	if err := c.checkFirstOperator(ctx, in); err != nil {
		return Session{}, err
	}
	hash, err := accounts.HashPasswordAt(in.Password, c.opts.PasswordCost)
	if err != nil {
		return Session{}, err
	}
	account, err := c.opts.Store.CreateFirstOperator(ctx, core.Account{Name: in.Account, PasswordHash: hash, Created: time.Now()})
	switch {
	case errors.Is(err, db.ErrOperatorExists):
		return Session{}, errLinkSpent
	case errors.Is(err, core.ErrNameTaken):
		return Session{}, route.Errorf(route.Refused, "There is an account of that name already.")
	case err != nil:
		return Session{}, err
	}
	c.setup.spent.Store(true)
	c.opts.Log.Info("the one-time link has made the first operator", "account", account.Name, "from", caller.From)

	character, err := c.admit(ctx, account, choice{Name: in.Character, Create: true})
	if err != nil { // the link is spent, so log in all the same: a character can be made later
		c.opts.Log.Warn("the first operator's character could not be made", "error", err)
	}
	return c.startSession(ctx, caller, account, character)
}

// checkFirstOperator finds what is wrong while the link still works.
func (c *Console) checkFirstOperator(ctx context.Context, in firstOperator) error {
	if err := cmp.Or(accounts.CheckName(in.Account), accounts.CheckPassword(in.Password)); err != nil {
		return route.Errorf(route.Refused, "The account cannot be made: %v.", err)
	}
	if err := gateway.CheckCharacterName(in.Character); err != nil {
		return explainLogin(err)
	}
	free, err := c.opts.Store.IsCharacterNameFree(ctx, in.Character)
	if err == nil && !free {
		return explainLogin(core.ErrNameTaken)
	}
	return err
}
