package gateway

import (
	"slices"
	"strings"

	"brickyard/core"
)

// tellTrace says whose this connection claims to be. The zero account is nobody's.
func (c *connection) tellTrace(account core.Account) {
	switch tracer := c.gateway.opts.Trace; {
	case tracer == nil:
	case account.ID == 0:
		c.tap.NamedNobody()
	default:
		c.tap.Identify(c.isOrPlays(account, tracer.Player))
	}
}

func (c *connection) isOrPlays(account core.Account, name string) bool {
	if strings.EqualFold(account.Name, name) {
		return true
	}
	ctx, cancel := c.gateway.storeContext()
	defer cancel()
	characters, err := c.gateway.opts.Accounts.Characters(ctx, account.ID)
	if err != nil {
		c.complain("an account's characters could not be read for the trace", "error", err)
	}
	return slices.ContainsFunc(characters, func(own core.CharacterSummary) bool { return strings.EqualFold(own.Name, name) })
}
