package gateway

import (
	"context"
	"errors"
	"time"

	"brickyard/core"
	"brickyard/net/raknet"
	"brickyard/net/wire"
)

// patchedVersion is what clients send that were changed to play on community servers.
const patchedVersion = 171023

func init() {
	on(greeting, (*connection).shakeHands)
	onCostly(loggingIn|validating, (*connection).logIn)
	on(loggingIn|validating, (*connection).validate)
}

func (c *connection) shakeHands(m *wire.ClientHandshake) {
	if m.Version != wire.NetworkVersion && m.Version != patchedVersion {
		c.complain("refused a client of another version", "version", m.Version, "expected", wire.NetworkVersion)
		c.disconnect(wire.DisconnectWrongGameVersion)
		return
	}
	c.stage = validating
	if c.service == wire.ServiceAuth {
		c.stage = loggingIn
	}
	c.send(&wire.ServerHandshake{Version: m.Version, Service: c.service})
}

func (c *connection) logIn(m *wire.LoginRequest) {
	if c.stage != loggingIn {
		c.disconnect(wire.DisconnectWrongPort)
		return
	}
	g := c.gateway
	account, result := c.authenticate(m.Username, m.Password)
	answer := wire.New[wire.LoginResponse]()
	answer.Result = result
	switch result {
	case wire.LoginShowMessage:
		answer.Message = "Too many failed logins. Wait a minute, then try again."
	case wire.LoginOK:
		now := time.Now()
		key, ousted, err := g.logins.issue(account, now)
		if err != nil {
			c.complain("refused a login: the server is full", "account", account.Name, "max_players", g.opts.MaxPlayers)
			answer.Result, answer.Message = wire.LoginShowMessage, "The server is full. Try again in a few minutes."
			break
		}
		if ousted != nil {
			ousted.disconnect(wire.DisconnectDuplicateLogin)
		}
		if err := c.shareKey(account, key); err != nil {
			c.complain("a session key could not be stored", "account", account.Name, "error", err)
			answer.Result = wire.LoginFailed
			break
		}
		answer.SessionKey = key
		answer.WorldHost, answer.WorldPort = g.worldAfterLogin()
		answer.Stamps = []wire.LoginStamp{{Time: uint64(now.Unix())}} // the client is not known to take none
		c.log.Info("logged in", "account", account.Name)
	}
	c.send(answer)
}

func (c *connection) authenticate(name, password string) (core.Account, wire.LoginResult) {
	account, err := c.gateway.findAccount(c.log, name)
	c.tellTrace(account)
	if err == nil {
		err = c.gateway.checkPassword(c.listening, c.log, attemptAt(account, name, c.peer.RemoteAddr().Addr()), account, password)
	}
	switch {
	case err == nil:
		return account, wire.LoginOK
	case errors.Is(err, ErrWrongLogin):
		return account, wire.LoginWrongCredentials
	case errors.Is(err, ErrTooManyTries):
		return account, wire.LoginShowMessage
	case errors.Is(err, ErrBanned):
		return account, wire.LoginBanned
	}
	return account, wire.LoginFailed
}

func (c *connection) validate(m *wire.Validation) {
	if c.stage != validating {
		c.disconnect(wire.DisconnectWrongPort)
		return
	}
	var account core.Account
	err := c.persist(func(context.Context) (err error) {
		account, err = c.gateway.findAccount(c.log, m.Username)
		return err
	})
	c.tellTrace(account)
	if err != nil {
		c.disconnect(wire.DisconnectUnknown)
		return
	}
	next, earlier, err := c.claimKey(account, m.SessionKey)
	if err != nil {
		// The client goes back to its login, where a full server can say so.
		c.complain("refused a session", "account", account.Name, "why", err)
		c.disconnect(wire.DisconnectBadSessionKey)
		return
	}
	c.ticket, c.stage = ticket{account.ID, m.SessionKey}, selecting
	c.deadline.Stop()
	c.tap.Validated()
	c.feed.Validated(account.ID)
	c.peer.SetMaxMessage(raknet.DefaultMaxMessage)
	if earlier != nil && c.succeed(earlier) != nil {
		return
	}
	switch {
	case account.Banned:
		c.disconnect(wire.DisconnectKicked)
	case next == nil:
	case c.gateway.draining.Load():
		c.visit = *next // for the node that it is about to be sent to
	case next.character.ID == 0: // handed over at character select
		c.sendCharacters()
	case !c.followZone(*next):
		c.loadMap(*next)
	}
}

// succeed ends the account's earlier connection, and waits until its last messages are handled and stored.
func (c *connection) succeed(earlier *connection) error {
	earlier.giveWay()
	c.predecessor = earlier.finished
	return await(c.listening, c.predecessor)
}

// giveWay ends a connection whose account has a later one.
func (c *connection) giveWay() {
	if c.out.wasRedirected() {
		c.hangUp() // the same client, whose goodbye has not arrived yet
	} else {
		c.disconnect(wire.DisconnectDuplicateLogin)
	}
}
