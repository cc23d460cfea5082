package players

import (
	"context"

	"brickyard/core"
	"brickyard/net/wire"
	"brickyard/web/api/internal/common"
	"brickyard/web/route"
)

// OrderReport is what came of a change.
type OrderReport struct {
	Lines []string `json:"lines" doc:"What the rules said of it, for people."`
}

func (a *api) order(ctx context.Context, caller route.Caller, subject Subject, what core.Deed) (OrderReport, error) {
	who, err := a.find(ctx, caller, subject)
	if err != nil {
		return OrderReport{}, err
	}
	by, err := common.Author(caller, who.ID, who.Name)
	if err != nil {
		return OrderReport{}, err
	}
	outcome, err := a.World.Order(ctx, core.Order{Character: who.ID, By: by, What: what})
	return OrderReport{Lines: append([]string{}, outcome.Lines...)}, err
}

func (a *api) ordering(what core.Deed) func(context.Context, route.Caller, Subject) (OrderReport, error) {
	return func(ctx context.Context, caller route.Caller, in Subject) (OrderReport, error) {
		return a.order(ctx, caller, in, what)
	}
}

// Gift is items or coins for a character.
type Gift struct {
	Subject
	LOT   *int32 `json:"lot" doc:"0 is coins."`
	Count int64  `json:"count" doc:"At least 1."`
}

func (a *api) give(ctx context.Context, caller route.Caller, in Gift) (OrderReport, error) {
	if in.LOT == nil || in.Count < 1 {
		return OrderReport{}, route.Errorf(route.BadRequest, "A gift needs a lot, and a count of at least 1.")
	}
	return a.order(ctx, caller, in.Subject, core.Give(wire.LOT(*in.LOT), in.Count))
}

func (a *api) recoverWork(ctx context.Context, caller route.Caller, in WorkName) (OrderReport, error) {
	return a.order(ctx, caller, in.Subject, core.Recover(in.Work.Object()))
}
