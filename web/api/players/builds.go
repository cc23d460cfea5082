package players

import (
	"context"
	"fmt"
	"time"

	"brickyard/core"
	"brickyard/db"
	"brickyard/formats/lxfml"
	"brickyard/internal/export"
	"brickyard/net/wire"
	"brickyard/web/api/internal/common"
	"brickyard/web/route"
)

// keepBuildIcon is long, since the bricks under an id never change.
const keepBuildIcon = 24 * time.Hour

var (
	errNoModel = route.Errorf(route.NotFound, "That model is not in the player's bags.")
	errNoWork  = route.Errorf(route.NotFound, "No lost work has that id.")
)

// HeldModel names a brick-built model in a character's bags.
type HeldModel struct {
	Subject
	Blueprint route.ID `path:"blueprint"`
}

func (a *api) held(ctx context.Context, caller route.Caller, in HeldModel) (db.Stack, error) {
	owner, err := in.character(caller)
	if err != nil {
		return db.Stack{}, err
	}
	stack, err := a.Store.HeldModel(ctx, owner, in.Blueprint.Object())
	return stack, ifNotFound(err, errNoModel)
}

func (a *api) modelIcon(ctx context.Context, caller route.Caller, in HeldModel) (route.File, error) {
	stack, err := a.held(ctx, caller, in)
	if err != nil {
		return route.File{}, err
	}
	return a.buildIcon(ctx, in.ID.Object(), stack.Blueprint, func() ([]byte, error) { return a.Store.BlueprintData(ctx, stack.Blueprint) })
}

// buildIcon keeps a picture under its owner, so that nobody else's request finds it.
func (a *api) buildIcon(ctx context.Context, owner, id wire.ObjectID, read func() ([]byte, error)) (route.File, error) {
	return a.icon(ctx, iconKey{owner: owner, build: id}, a.files, keepBuildIcon, func() ([]lxfml.Brick, error) {
		stored, err := read()
		if err != nil {
			return nil, err
		}
		xml, _, err := lxfml.Open(stored)
		if err != nil {
			return nil, err
		}
		return lxfml.Bricks(xml)
	})
}

func (a *api) download(ctx context.Context, caller route.Caller, in HeldModel) (route.File, error) {
	stack, err := a.held(ctx, caller, in)
	if err != nil {
		return route.File{}, err
	}
	if err := a.files.Take(ctx); err != nil {
		return route.File{}, err
	}
	defer a.files.Done()
	model, err := export.Blueprint(ctx, a.Store, stack.Blueprint)
	if err != nil {
		return route.File{}, err
	}
	xml, err := model.LXFML()
	return common.LXFML(stack.Name, xml), err
}

// WorkQuery is a page of a character's lost work.
type WorkQuery struct {
	Subject
	common.Paging
}

// WorkPage is some of the latest 1,000 pieces of lost work, the latest built first.
type WorkPage struct {
	Work []LostWork `json:"work"`
	More bool       `json:"more" doc:"Whether another page follows."`
}

// LostWork is something that a character built and can have back.
type LostWork struct {
	ID     route.ID  `json:"id"`
	Kind   string    `json:"kind" doc:"model if it was used up, unfinished if it was shelved, or rescue if its save became nothing."`
	Name   string    `json:"name" doc:"Empty if it was never named."`
	Built  time.Time `json:"built"`
	Bricks int       `json:"bricks"`
	Icon   string    `json:"icon" doc:"The path of its picture."`
}

func (a *api) lostWork(ctx context.Context, caller route.Caller, in WorkQuery) (WorkPage, error) {
	who, err := a.find(ctx, caller, in.Subject)
	if err != nil {
		return WorkPage{}, err
	}
	size, err := in.Size()
	if err != nil {
		return WorkPage{}, err
	}
	all, err := a.Store.LostWork(ctx, who.ID, min(int(in.Offset)+size+1, core.MaxWorkListed))
	page, more := common.CutPage(all[min(len(all), int(in.Offset)):], size)
	return WorkPage{More: more, Work: common.Mapped(page, func(w core.Work) LostWork {
		work := LostWork{
			ID: route.ID(w.ID), Kind: string(w.Kind), Built: w.At, Bricks: w.Bricks,
			Icon: fmt.Sprintf("/api/players/%d/lost-work/%d/icon", who.ID, w.ID),
		}
		if w.Creation != nil {
			work.Name = w.Creation.Name
		}
		return work
	})}, err
}

// WorkName names a piece of a character's lost work.
type WorkName struct {
	Subject
	Work route.ID `path:"work"`
}

func (a *api) workIcon(ctx context.Context, caller route.Caller, in WorkName) (route.File, error) {
	owner, err := in.character(caller)
	if err != nil {
		return route.File{}, err
	}
	return a.buildIcon(ctx, owner, in.Work.Object(), func() ([]byte, error) {
		_, data, err := a.Store.ReadLostWork(ctx, owner, in.Work.Object())
		return data, ifNotFound(err, errNoWork)
	})
}
