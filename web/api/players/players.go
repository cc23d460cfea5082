// Package players is the console's routes for characters, what they hold, and the items that there are.
//
// This package is not offered to other programs.
package players

import (
	"context"
	"errors"
	"fmt"

	"brickyard/core"
	"brickyard/db"
	"brickyard/gateway/trace"
	"brickyard/net/wire"
	"brickyard/plan/masonry"
	"brickyard/render"
	"brickyard/web/api/internal/common"
	"brickyard/web/route"
)

// Options is what the routes work with.
type Options struct {
	Store   *db.Store
	World   *core.World
	Watches interface {
		Poll(trace.Poll) (trace.Seen, error)
	}
	// Furniture gives the live rules' catalog, or nil if they have none.
	Furniture func() *masonry.Catalog
	// Shapes and Premade come from the game client's files, and are nil without them.
	Shapes  render.Source
	Premade func(wire.LOT) ([]byte, error)
}

type api struct {
	Options
	icons   *icons
	uploads *uploads
	// files is for drawing or exporting a player's build, which can take a second.
	files common.Turns
}

// Routes are /api/players and /api/items.
func Routes(opts Options) []route.Route {
	a := &api{Options: opts, icons: newIcons(), uploads: newUploads(), files: common.NewTurns(1)}
	const one = "/api/players/{id}"
	return []route.Route{
		route.JSON("GET /api/items", route.Player, "Search the kinds of item.", a.searchItems),
		route.JSON("GET /api/items/{lot}/icon", route.Player, "Draw a kind of item that is made of bricks, as a PNG.", a.itemIcon),

		route.JSON("GET /api/players", route.Operator, "Search characters. Those who are playing come first.", a.search),
		route.JSON("GET "+one, route.Player, "Show a character and all that it holds.", a.show),
		route.JSON("GET "+one+"/ledger", route.Player, "List what came to a character or left it, newest first.", a.ledger),
		route.JSON("GET "+one+"/messages", route.Operator, "Watch the game messages of a character's account.", a.messages),
		route.JSON("POST "+one+"/give", route.Operator, "Give a character items or coins.", a.give),
		route.JSON("POST "+one+"/kick", route.Operator, "Disconnect a character.", a.ordering(core.Kick())),
		route.JSON("POST "+one+"/ban", route.Operator, "Ban a character's account.", a.ordering(core.Ban())),
		route.JSON("DELETE "+one+"/ban", route.Operator, "Lift the ban on a character's account.", a.ordering(core.LiftBan())),

		route.JSON("GET "+one+"/lost-work", route.Player, "List what a character built and no longer has.", a.lostWork),
		route.JSON("GET "+one+"/lost-work/{work}/icon", route.Player, "Draw a piece of lost work, as a PNG.", a.workIcon),
		route.JSON("POST "+one+"/lost-work/{work}/recover", route.Player, "Bring a piece of lost work back.", a.recoverWork),

		a.uploads.admitting(route.JSON("POST "+one+"/models", route.Player, "Upload a model into the bag of one's own character.", a.upload)),
		route.JSON("GET "+one+"/models/{blueprint}/icon", route.Player, "Draw a brick-built model in a bag, as a PNG.", a.modelIcon),
		route.JSON("GET "+one+"/models/{blueprint}/lxfml", route.Player, "Download a brick-built model in a bag.", a.download),
	}
}

// Subject names the character that a request is about.
type Subject struct {
	ID route.ID `path:"id" doc:"A character. Only operators may name one of another account."`
}

var errNoPlayer = route.Errorf(route.NotFound, "There is no such player.")

// character answers alike for one that is hidden from the caller and one that does not exist.
func (s Subject) character(caller route.Caller) (wire.ObjectID, error) {
	if !caller.IsOperator() && !caller.Owns(s.ID.Object()) {
		return 0, errNoPlayer
	}
	return s.ID.Object(), nil
}

func (a *api) find(ctx context.Context, caller route.Caller, s Subject) (db.RollEntry, error) {
	id, err := s.character(caller)
	if err != nil {
		return db.RollEntry{}, err
	}
	entry, err := a.Store.RollEntry(ctx, id)
	return entry, ifNotFound(err, errNoPlayer)
}

func ifNotFound(err, instead error) error {
	if errors.Is(err, core.ErrNotFound) {
		return instead
	}
	return err
}

func (a *api) mapName(id uint16) string {
	if known := a.World.Catalog().Map(id); known != nil {
		return known.Name
	}
	return fmt.Sprintf("Map %d", id)
}
