package gateway

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"net/netip"
	"strings"
	"time"
	"unicode/utf16"

	"brickyard/core"
	"brickyard/gateway/accounts"
)

// Why a login is refused.
var (
	ErrWrongLogin   = errors.New("wrong name or password")
	ErrTooManyTries = errors.New("too many failed logins")
	ErrBanned       = errors.New("the account is banned")
)

// Authenticate checks a login that comes from no game client, under the same limits on failures as the game's.
// It issues no session key, and disconnects nobody.
func (g *Gateway) Authenticate(ctx context.Context, from netip.Addr, name, password string) (core.Account, error) {
	if !fitsPacket(name, accounts.MaxName) || !fitsPacket(password, accounts.MaxPassword) {
		return core.Account{}, ErrWrongLogin
	}
	log := g.opts.Log.With("from", from)
	account, err := g.findAccount(log, name)
	if err == nil {
		err = g.checkPassword(ctx, log, attemptAt(account, name, from), account, password)
	}
	if err != nil {
		return core.Account{}, err
	}
	return account, nil
}

// fitsPacket says whether a game client could have sent text, in a field of so many UTF-16 units.
func fitsPacket(text string, units int) bool {
	return len(utf16.Encode([]rune(text))) <= units && !strings.ContainsRune(text, 0)
}

func attemptAt(account core.Account, name string, from netip.Addr) attempt {
	return attempt{account: strings.ToLower(cmp.Or(account.Name, name)), from: from}
}

// findAccount gives the zero account for an unknown name.
func (g *Gateway) findAccount(log *slog.Logger, name string) (core.Account, error) {
	ctx, cancel := g.storeContext()
	defer cancel()
	account, err := g.opts.Accounts.FindAccount(ctx, name)
	if errors.Is(err, core.ErrNotFound) {
		return core.Account{}, nil
	}
	if err != nil {
		g.complaints.warn(log, "an account could not be read", "error", err)
	}
	return account, err
}

// checkPassword treats the zero account like a wrong password: the same answer, time and limits.
func (g *Gateway) checkPassword(ctx context.Context, log *slog.Logger, try attempt, account core.Account, password string) error {
	if !g.mayGuess(log, try) {
		return ErrTooManyTries
	}
	if err := g.passwords.Acquire(ctx, 1); err != nil {
		return err
	}
	defer g.passwords.Release(1)
	if !g.mayGuess(log, try) { // others may have failed while this one waited
		return ErrTooManyTries
	}

	if !accounts.Matches(account.PasswordHash, password, g.opts.PasswordCost) {
		g.guesses.failed(try, time.Now())
		// An unknown name is not logged: it may be a password typed into the wrong field.
		g.complaints.warn(log, "refused a login: wrong name or password", "account", account.Name)
		return ErrWrongLogin
	}
	g.guesses.succeeded(try)
	if account.Banned {
		g.complaints.warn(log, "refused a login: the account is banned", "account", account.Name)
		return ErrBanned
	}
	return nil
}

func (g *Gateway) mayGuess(log *slog.Logger, try attempt) bool {
	limit := g.guesses.exceeded(try, time.Now())
	if limit != "" {
		g.complaints.warn(log, "refused a login: too many failed tries", "limit", limit)
	}
	return limit == ""
}
