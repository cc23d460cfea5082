package gateway

import (
	"context"
	"errors"
	"slices"
	"time"

	"brickyard/core"
	"brickyard/net/wire"
)

func init() {
	onCostly(validated, (*connection).switchCharacter)
	onCostly(selecting, (*connection).createCharacter)
	onCostly(selecting, (*connection).renameCharacter)
	onCostly(selecting, (*connection).deleteCharacter)
	onCostly(selecting, (*connection).selectCharacter)
}

func (c *connection) switchCharacter(*wire.CharacterListRequest) {
	if c.leaveZone(c.listening) == nil {
		c.stage, c.visit = selecting, visit{}
		c.sendCharacters()
	}
}

// characters disconnects the client if they cannot be read: the list has no way to say so.
func (c *connection) characters() (all []core.CharacterSummary, ok bool) {
	err := c.persist(func(ctx context.Context) (err error) {
		all, err = c.gateway.opts.Accounts.Characters(ctx, c.ticket.account)
		return err
	})
	if err != nil {
		c.complain("an account's characters could not be read", "account", c.ticket.account, "error", err)
		c.disconnect(wire.DisconnectUnknown)
	}
	return all, err == nil
}

func (c *connection) sendCharacters() {
	if all, ok := c.characters(); ok {
		c.send(characterList(all))
	}
}

// characterList keeps the characters in their places, and opens on the one that was played last.
func characterList(all []core.CharacterSummary) *wire.CharacterListResponse {
	all = all[:min(len(all), MaxCharacters)]
	list := &wire.CharacterListResponse{}
	for i, character := range all {
		if character.LastLogin.After(all[list.Selected].LastLogin) {
			list.Selected = uint8(i)
		}
		list.Characters = append(list.Characters, wire.ListedCharacter{
			ID: character.ID, Name: character.Name, Looks: character.Looks, Equipped: character.Equipped,
			LastZone: zoneID(character.Home()), LastLogin: uint64(max(0, character.LastLogin.Unix())),
		})
	}
	return list
}

func (c *connection) createCharacter(m *wire.CharacterCreateRequest) {
	result := c.create(m)
	c.send(&wire.CharacterCreateResponse{Result: result})
	if result == wire.CreateOK {
		c.sendCharacters()
	}
}

func (c *connection) create(m *wire.CharacterCreateRequest) wire.CreateResult {
	name, taken := m.Name, wire.CreateCustomNameTaken
	if name == "" {
		name, taken = nameFromParts(m.NameParts, c.gateway.opts.World.Catalog().Names()), wire.CreateNamePartsTaken
	}
	_, err := c.gateway.createCharacter(c.log, c.ticket.account, name, m.Looks)
	switch {
	case err == nil:
		return wire.CreateOK
	case errors.Is(err, ErrBadName):
		return wire.CreateNotAllowed
	case errors.Is(err, core.ErrNameTaken):
		return taken
	}
	return wire.CreateFailed
}

func (c *connection) renameCharacter(m *wire.CharacterRenameRequest) {
	result := c.rename(m.CharacterID, m.Name)
	c.send(&wire.CharacterRenameResponse{Result: result})
	if result == wire.RenameOK {
		c.sendCharacters()
	}
}

func (c *connection) rename(character wire.ObjectID, name string) wire.RenameResult {
	if !isCharacterName(name) {
		return wire.RenameUnavailable
	}
	ctx, cancel := c.gateway.storeContext()
	defer cancel()
	err := c.gateway.awaitNotPlaying(ctx, character)
	if err == nil {
		err = c.gateway.opts.Accounts.RenameCharacter(ctx, c.ticket.account, character, name)
	}
	switch {
	case errors.Is(err, core.ErrNameTaken):
		return wire.RenameTaken
	case err != nil:
		c.complain("a character could not be renamed", "character", character, "error", err)
		return wire.RenameFailed
	}
	c.log.Info("character renamed", "character", character, "player", name)
	return wire.RenameOK
}

func (c *connection) deleteCharacter(m *wire.CharacterDeleteRequest) {
	ctx, cancel := c.gateway.storeContext()
	defer cancel()
	err := c.gateway.awaitNotPlaying(ctx, m.CharacterID)
	if err == nil {
		err = c.gateway.opts.Accounts.DeleteCharacter(ctx, c.ticket.account, m.CharacterID)
	}
	if err != nil {
		c.complain("a character could not be deleted", "character", m.CharacterID, "error", err)
	} else {
		c.log.Info("character deleted", "character", m.CharacterID)
		letter := deletedLetter{m.CharacterID}
		c.gateway.dismissDeleted(ctx, letter)
		if len(c.gateway.otherNodes()) > 0 {
			c.gateway.opts.Cluster.Tell(0, subjectDeleted, mustMarshal(letter))
		}
	}
	c.send(&wire.CharacterDeleteResponse{Success: err == nil})
}

type deletedLetter struct{ Character wire.ObjectID }

func (g *Gateway) dismissDeleted(_ context.Context, letter deletedLetter) struct{} {
	g.guests.dismiss(ErrDeleted, func(guest *Guest) bool { return guest.ID == letter.Character })
	return struct{}{}
}

// awaitNotPlaying gives another node a moment to let go of a character, and fails if it does not.
func (g *Gateway) awaitNotPlaying(ctx context.Context, character wire.ObjectID) error {
	if g.opts.Cluster == nil {
		return nil
	}
	for limit := time.Now().Add(askLimit); ; time.Sleep(4 * firstPause) {
		held, err := g.opts.Cluster.FindCharacter(ctx, character)
		if err != nil || held == nil || !held.Playing {
			return err
		}
		if time.Now().After(limit) {
			return held
		}
	}
}

func (c *connection) selectCharacter(m *wire.CharacterSelect) {
	all, ok := c.characters()
	if !ok {
		return
	}
	i := slices.IndexFunc(all, func(own core.CharacterSummary) bool { return own.ID == m.CharacterID })
	if i < 0 {
		c.complain("refused a character that is not the account's", "account", c.ticket.account, "character", m.CharacterID)
		c.disconnect(wire.DisconnectNoSuchCharacter)
		return
	}
	c.transfer(visit{character: all[i].Identity, where: all[i].Home()})
}
