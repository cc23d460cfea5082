// Package properties is the part of the JSON API that shows properties, as they are and as they were.
//
// Whoever may visit a property sees what stands on it now, as their game client would. Its past, a rollback and
// its file are for its keepers: the owner's account and operators. A model's file is also for its builder.
//
// This package is not offered to other programs.
package properties

import (
	"context"
	"errors"
	"time"

	"brickyard/core"
	"brickyard/core/catalog"
	"brickyard/db"
	"brickyard/internal/gamefiles"
	"brickyard/web/api/internal/common"
	"brickyard/web/route"
)

// Options are what the routes work with.
type Options struct {
	Store   *db.Store
	World   *core.World
	Catalog *catalog.Catalog
	Client  *gamefiles.Client // nil without the game client's files
}

type api struct {
	Options
	sizes    *latest[db.PropertySize]
	pictures *latest[[]byte]
	// Each kind of heavy work has turns of its own, so that a download holds up no live view.
	reading, drawing, exporting common.Turns
}

func newAPI(options Options) *api {
	return &api{
		Options: options, sizes: newLatest[db.PropertySize](keptSizes), pictures: newLatest[[]byte](keptPictures),
		reading: common.NewTurns(2), drawing: common.NewTurns(1), exporting: common.NewTurns(1),
	}
}

// Routes are those under /api/properties.
func Routes(options Options) []route.Route {
	a := newAPI(options)
	const one = "/api/properties/{id}"
	return []route.Route{
		route.JSON("GET /api/properties", route.Viewer, "Search the properties that the caller may see, the latest changed first.", a.search),
		route.JSON("GET "+one, route.Viewer, "Describe a property.", a.property),
		route.JSON("GET "+one+"/models", route.Viewer, "List what stands on a property, or what has changed since a version.", a.models),
		route.JSON("GET "+one+"/models/{model}", route.Viewer, "Describe a model. A new name makes no new version, so only this tells of it.", a.model),
		route.JSON("POST "+one+"/bricks", route.Viewer, "Read the bricks of some of a property's models. It changes nothing.", a.bricks),
		route.JSON("GET "+one+"/picture", route.Viewer, "Draw a property as a PNG.", a.picture),
		route.JSON("GET "+one+"/lxfml", route.Player, "Download all that stands on a property. For its owner and operators.", a.propertyFile),
		route.JSON("GET "+one+"/models/{model}/lxfml", route.Player, "Download a model. For the property's owner, the builder and operators.", a.modelFile),
		route.JSON("GET "+one+"/versions", route.Player, "List a property's versions, newest first. For its owner and operators.", a.versions),
		route.JSON("POST "+one+"/rollback", route.Player, "Put a property's models back as they were at a version.", a.rollBack),
	}
}

// Property is a claimed property.
type Property struct {
	ID          route.ID      `json:"id"`
	Name        string        `json:"name" doc:"Empty until the owner gives it one."`
	Description string        `json:"description"`
	Owner       common.Person `json:"owner"`
	Map         uint16        `json:"map"`
	MapName     string        `json:"map_name" doc:"Empty for a map that the server does not have."`
	Privacy     string        `json:"privacy" doc:"private, friends or public."`
	Changed     *time.Time    `json:"changed,omitempty"`
	Version     int64         `json:"version" doc:"Counts the changes to what stands on it."`
	Models      int           `json:"models"`
	Bricks      int           `json:"bricks" doc:"In its brick-built models."`
	Mine        bool          `json:"mine" doc:"Its owner is a character of the caller's account."`
	Keeper      bool          `json:"keeper" doc:"The caller may see its past, roll it back and download it."`
}

var privacies = map[core.Privacy]string{core.Private: "private", core.FriendsOnly: "friends", core.Public: "public"}

// seen is a property that a caller may see.
type seen struct {
	db.SeenProperty
	keeper bool
}

func onlooker(caller route.Caller) db.Onlooker {
	return db.Onlooker{Account: caller.Account.ID, SeesAll: caller.IsOperator()}
}

func seenBy(caller route.Caller, property db.SeenProperty) seen {
	return seen{property, property.Own || caller.IsOperator()}
}

func (a *api) see(ctx context.Context, caller route.Caller, id route.ID) (seen, error) {
	property, err := a.Store.SeeProperty(ctx, onlooker(caller), id.Object())
	if errors.Is(err, core.ErrNotFound) {
		return seen{}, route.Errorf(route.NotFound, "There is no such property, or it is not open to you.")
	}
	return seenBy(caller, property), err
}

var errNotKeeper = route.Errorf(route.Forbidden, "That is only for the property's owner and operators.")

// keep is see for what only keepers may do.
func (a *api) keep(ctx context.Context, caller route.Caller, id route.ID) (seen, error) {
	property, err := a.see(ctx, caller, id)
	if err == nil && !property.keeper {
		err = errNotKeeper
	}
	return property, err
}

type ofProperty struct {
	ID route.ID `path:"id"`
}

func (a *api) property(ctx context.Context, caller route.Caller, in ofProperty) (Property, error) {
	property, err := a.see(ctx, caller, in.ID)
	if err != nil {
		return Property{}, err
	}
	return a.describe(ctx, property)
}

const keptSizes = 10_000

func (a *api) describe(ctx context.Context, p seen) (Property, error) {
	size, known := a.sizes.get(p.ID, p.Version)
	if !known {
		var err error
		if size, err = a.Store.PropertySize(ctx, p.ID); err != nil {
			return Property{}, err
		}
		a.sizes.put(p.ID, p.Version, size)
	}
	described := Property{
		ID: route.ID(p.ID), Name: p.Name, Description: p.Description, Owner: common.Person{ID: route.ID(p.Owner), Name: p.OwnerName},
		Map: p.Key.Map, Privacy: privacies[p.Privacy], Version: p.Version, Models: size.Models, Bricks: size.Bricks,
		Mine: p.Own, Keeper: p.keeper,
	}
	if !p.Changed.IsZero() {
		described.Changed = &p.Changed
	}
	if known := a.Catalog.Map(p.Key.Map); known != nil {
		described.MapName = known.Name
	}
	return described, nil
}

type searchQuery struct {
	Search string `query:"search" doc:"A part of the name, the description or the owner's name."`
	Filter string `query:"filter" doc:"all (the default), mine or public."`
	common.Paging
}

// PropertyPage is a page of properties.
type PropertyPage struct {
	Properties []Property `json:"properties"`
	More       bool       `json:"more" doc:"Whether another page follows."`
}

func (a *api) search(ctx context.Context, caller route.Caller, in searchQuery) (list PropertyPage, _ error) {
	limit, err := in.Size()
	if err != nil {
		return list, err
	}
	text, err := common.SearchText(in.Search)
	if err != nil {
		return list, err
	}
	if in.Filter != "" && in.Filter != "all" && in.Filter != "mine" && in.Filter != "public" {
		return list, route.Errorf(route.BadRequest, "The filter is all, mine or public.")
	}
	found, err := a.Store.SeeProperties(ctx, onlooker(caller), db.PropertySearch{
		Text: text, Own: in.Filter == "mine", Public: in.Filter == "public", Offset: int(in.Offset), Limit: limit + 1,
	})
	if err != nil {
		return list, err
	}
	found, list.More = common.CutPage(found, limit)
	list.Properties = make([]Property, len(found))
	for i := range list.Properties {
		if list.Properties[i], err = a.describe(ctx, seenBy(caller, found[i])); err != nil {
			return list, err
		}
	}
	return list, nil
}
