package console

import (
	"context"
	"crypto/rand"
	"errors"
	"slices"
	"time"

	"brickyard/core"
	"brickyard/gateway"
	"brickyard/net/wire"
	"brickyard/web/route"
)

// Session is who is logged in.
type Session struct {
	Account       *SessionAccount    `json:"account" doc:"Null without a login."`
	Character     *SessionCharacter  `json:"character" doc:"The one that changes are recorded under. Null if the account has none."`
	Characters    []SessionCharacter `json:"characters" doc:"All of the account's."`
	NeedsOperator bool               `json:"needs_operator" doc:"The one-time link that the server printed can still make the first operator."`
	Version       string             `json:"version" doc:"The server's."`
}

// SessionAccount is the account of a [Session].
type SessionAccount struct {
	Name     string `json:"name"`
	GMLevel  uint8  `json:"gm_level"`
	Operator bool   `json:"operator" doc:"It may see and do everything."`
}

// SessionCharacter is a character of a [Session].
type SessionCharacter struct {
	ID   route.ID `json:"id"`
	Name string   `json:"name"`
}

type credentials struct {
	Account  string `json:"account" doc:"The name that the game's login takes."`
	Password string `json:"password"`
}

type choice struct {
	Name   string `json:"name" doc:"The character's."`
	Create bool   `json:"create" doc:"Make it if the account lacks it."`
}

func (c *Console) sessionRoutes() []route.Route {
	return []route.Route{
		route.JSON("GET /api/session", route.Anyone, "Say who is logged in.", func(ctx context.Context, caller route.Caller, _ route.None) (Session, error) {
			return c.describe(ctx, caller)
		}),
		route.JSON("POST /api/session", route.Anyone, "Log in, as the character that was played last.", c.logIn),
		route.JSON("DELETE /api/session", route.Anyone, "Log out.", c.logOut),
		route.JSON("PUT /api/session/character", route.Player, "Choose or make the character to act as.", c.choose),
		route.JSON("POST /api/setup", route.Anyone, "Make the first operator with the one-time link's token, and log in.", c.setUp),
	}
}

func (c *Console) describe(ctx context.Context, caller route.Caller) (Session, error) {
	token, err := c.SetupToken(ctx)
	session := Session{Characters: []SessionCharacter{}, NeedsOperator: token != "", Version: c.opts.Version}
	if caller.Account.ID != 0 {
		session.Account = &SessionAccount{Name: caller.Account.Name, GMLevel: caller.Account.GMLevel, Operator: caller.IsOperator()}
	}
	for _, character := range caller.Characters {
		listed := SessionCharacter{ID: route.ID(character.ID), Name: character.Name}
		session.Characters = append(session.Characters, listed)
		if character.ID == caller.Character.ID {
			session.Character = &listed
		}
	}
	return session, err
}

// describeToken is the session as the next request will find it.
func (c *Console) describeToken(ctx context.Context, token string) (Session, error) {
	var caller route.Caller
	if err := c.identify(ctx, token, &caller); err != nil {
		return Session{}, err
	}
	return c.describe(ctx, caller)
}

func (c *Console) logIn(ctx context.Context, caller route.Caller, in credentials) (Session, error) {
	account, err := c.opts.Gateway.Authenticate(ctx, caller.From, in.Account, in.Password)
	if err != nil {
		return Session{}, explainLogin(err)
	}
	character, err := c.admit(ctx, account, choice{})
	if _, hasNone := errors.AsType[*gateway.NoCharacterError](err); err != nil && !hasNone {
		return Session{}, err
	}
	return c.startSession(ctx, caller, account, character)
}

// startSession always makes a new token, so that one which somebody has planted never becomes a login.
func (c *Console) startSession(ctx context.Context, caller route.Caller, account core.Account, character wire.ObjectID) (Session, error) {
	if err := c.endSession(ctx, caller); err != nil {
		return Session{}, err
	}
	token, now := rand.Text(), time.Now()
	err := c.opts.Store.StartSession(ctx, hashOf(token), account, character, now, now.Add(sessionLife))
	if errors.Is(err, core.ErrNotFound) {
		err = explainLogin(gateway.ErrWrongLogin)
	}
	if err != nil {
		return Session{}, err
	}
	c.opts.Log.Info("logged in to the console", "account", account.Name, "from", caller.From)
	c.setCookie(ctx, token)
	return c.describeToken(ctx, token)
}

func (c *Console) logOut(ctx context.Context, caller route.Caller, _ route.None) (Session, error) {
	if err := c.endSession(ctx, caller); err != nil {
		return Session{}, err
	}
	c.setCookie(ctx, "")
	return c.describe(ctx, route.Caller{})
}

func (c *Console) endSession(ctx context.Context, caller route.Caller) error {
	if caller.Account.ID == 0 {
		return nil
	}
	r, _ := route.Exchange(ctx)
	return c.opts.Store.EndSession(ctx, hashOf(tokenOf(r)))
}

func (c *Console) choose(ctx context.Context, caller route.Caller, in choice) (Session, error) {
	if in.Name == "" {
		return Session{}, route.Errorf(route.BadRequest, "Give the character's name.")
	}
	character, err := c.admit(ctx, caller.Account, in)
	if err != nil {
		return Session{}, explainLogin(err)
	}
	r, _ := route.Exchange(ctx)
	if err := c.opts.Store.ChooseInSession(ctx, hashOf(tokenOf(r)), character); err != nil {
		return Session{}, err
	}
	return c.describeToken(ctx, tokenOf(r))
}

// admit finds or makes a character. With no name it is the one that was played last.
func (c *Console) admit(ctx context.Context, account core.Account, which choice) (wire.ObjectID, error) {
	guest, err := c.opts.Gateway.Admit(ctx, account, which.Name, which.Create, func(error) {})
	if err != nil {
		return 0, err
	}
	defer guest.Leave()
	if guest.LastLogin.IsZero() { // the rules give a character its property and starting things when it first comes home
		home := make(chan struct{})
		c.opts.World.Attend(guest.ID, guest.Home(), &wire.GetHouse{}, func(core.Reply) { close(home) })
		select {
		case <-home:
		case <-ctx.Done():
			return 0, ctx.Err()
		}
	}
	return guest.ID, nil
}

func explainLogin(err error) error {
	is := func(target error) bool { return errors.Is(err, target) }
	_, isMissing := errors.AsType[*gateway.NoCharacterError](err)
	switch {
	case is(gateway.ErrWrongLogin):
		return route.Errorf(route.WrongLogin, "Wrong account name or password.")
	case is(gateway.ErrTooManyTries):
		return route.Errorf(route.TooManyTries, "Too many failed logins. Wait a minute, then try again.")
	case is(gateway.ErrBanned):
		return route.Errorf(route.Forbidden, "The account is banned.")
	case isMissing:
		return route.Errorf(route.NotFound, "The account has no such character.")
	case slices.ContainsFunc([]error{gateway.ErrBadName, gateway.ErrNoRoom, gateway.ErrTooMany}, is):
		return route.Errorf(route.Refused, "The character cannot be made: %v.", err)
	case is(core.ErrNameTaken):
		return route.Errorf(route.Refused, "The character cannot be made: that name is taken.")
	}
	return err
}
