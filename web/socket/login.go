package socket

import (
	"context"
	"errors"
	"slices"
	"strings"

	"brickyard/core"
	"brickyard/gateway"
	"brickyard/internal/frames"
	"brickyard/net/wire"
)

const bannedText = "The account is banned."

func (c *connection) logIn(frame frames.Frame) frames.Frame {
	login, problem := readLogin(frame)
	switch {
	case problem != nil:
		return *problem
	case c.guest != nil:
		return *badFrame("name", "This socket is logged in already. Open another for another character.")
	}
	ctx, cancel := context.WithTimeout(c.alive, storeTimeout)
	defer cancel()
	if login.Account == "" && login.Password == "" {
		return c.logInBySession(ctx, login)
	}
	account, err := c.server.opts.Gateway.Authenticate(ctx, c.from, login.Account, login.Password)
	if err != nil {
		return c.refuseLogin(err)
	}
	return c.enterAs(ctx, account, login)
}

// enterAs is the part of a login that comes after the account is known.
func (c *connection) enterAs(ctx context.Context, account core.Account, login frames.Login) frames.Frame {
	s := c.server
	if !s.seat(account.ID) {
		return fault(frames.TooManySockets, "", "An account may have %d sockets open.", s.limits.PerAccount)
	}
	guest, err := s.opts.Gateway.Admit(ctx, account, login.Character, login.Create, c.dismiss)
	if err != nil {
		s.unseat(account.ID)
		return c.refuseLogin(err)
	}
	c.guest = guest
	c.loggedIn.Store(true)
	s.opts.Log.Info("logged in on a socket", "account", account.Name, "player", guest.Name, "from", c.from)

	answer := frames.Own(frames.NameLoggedIn, frames.LoggedIn{Character: guest.Name, Map: guest.HomeMap, Created: guest.Created})
	if guest.LastLogin.IsZero() { // the rules give a character its property and starting things when it first comes home
		answer.Lines = c.attend(guest.Home(), &wire.GetHouse{}).Lines
	}
	return answer
}

func (c *connection) refuseLogin(err error) frames.Frame {
	const field = "fields.character"
	is := func(target error) bool { return errors.Is(err, target) }
	missing, isMissing := errors.AsType[*gateway.NoCharacterError](err)
	switch {
	case is(gateway.ErrWrongLogin):
		return fault(frames.WrongLogin, "", "Wrong account name or password.")
	case is(gateway.ErrTooManyTries):
		return fault(frames.TooManyTries, "", "Too many failed logins. Wait a minute, then try again.")
	case is(gateway.ErrBanned):
		return fault(frames.Banned, "", bannedText)
	case isMissing && len(missing.Has) == 0:
		return fault(frames.NoCharacter, field, "The account has no character yet.")
	case isMissing:
		return fault(frames.NoCharacter, field, "The account has no such character. It has %s.", strings.Join(missing.Has, ", "))
	case slices.ContainsFunc([]error{gateway.ErrBadName, gateway.ErrNoRoom, gateway.ErrTooMany}, is):
		return fault(frames.CannotCreate, field, "The character cannot be made: %v.", err)
	case is(core.ErrNameTaken):
		return fault(frames.CannotCreate, field, "The character cannot be made: that name is taken.")
	}
	return c.failed("a socket's login failed", err)
}

func (c *connection) dismiss(why error) {
	switch {
	case errors.Is(why, gateway.ErrBanned):
		c.end(frames.Banned, bannedText)
	case errors.Is(why, gateway.ErrNewPassword):
		c.end(frames.NotLoggedIn, "The account has a new password.")
	default:
		c.end(frames.NoCharacter, "The character has been deleted.")
	}
}

func (c *connection) logOut() {
	if c.guest != nil {
		c.watches.trim(0)
		c.guest.Leave()
		c.server.unseat(c.guest.Account)
	}
}
