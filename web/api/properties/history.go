package properties

import (
	"context"
	"math"
	"time"

	"brickyard/core"
	"brickyard/web/api/internal/common"
	"brickyard/web/route"
)

// Version is one transaction that changed what stands on a property.
type Version struct {
	Number  int64          `json:"number" doc:"From 1, without gaps."`
	At      time.Time      `json:"at"`
	By      *common.Person `json:"by,omitempty" doc:"Absent if no character did it."`
	Action  string         `json:"action" doc:"The message, command, event or timer."`
	Placed  int            `json:"placed"`
	Removed int            `json:"removed"`
	Models  int            `json:"models" doc:"How many stood afterwards."`
}

// VersionPage is a page of a property's history.
type VersionPage struct {
	Versions []Version `json:"versions"`
	More     bool      `json:"more" doc:"Whether there are older versions."`
	Oldest   int64     `json:"oldest" doc:"The oldest version that is kept. 0 is before the first change."`
}

type versionsQuery struct {
	ID     route.ID `path:"id"`
	Before *int64   `query:"before" doc:"Only versions with a lower number."`
	common.Length
}

func (a *api) versions(ctx context.Context, caller route.Caller, in versionsQuery) (list VersionPage, _ error) {
	property, err := a.keep(ctx, caller, in.ID)
	if err != nil {
		return list, err
	}
	limit, err := in.Size()
	if err != nil {
		return list, err
	}
	before := int64(math.MaxInt64)
	if in.Before != nil {
		before = *in.Before
	}
	versions, oldest, err := a.Store.VersionsBefore(ctx, property.ID, before, limit+1)
	versions, list.More = common.CutPage(versions, limit)
	list.Oldest, list.Versions = oldest, common.Mapped(versions, func(v core.Version) Version {
		return Version{
			Number: v.Number, At: v.At, By: common.PersonIfAny(v.Actor, v.ActorName), Action: v.Action,
			Placed: v.Placed, Removed: v.Removed, Models: v.Models,
		}
	})
	return list, err
}

type rollbackOrder struct {
	ID      route.ID `path:"id"`
	Version *int64   `json:"version"`
}

// Rollback is what came of one.
type Rollback struct {
	Lines   []string `json:"lines" doc:"What the rules said of it, for people."`
	Before  int64    `json:"before" doc:"The version that it started from. A rollback to that undoes it."`
	After   int64    `json:"after" doc:"The same as before if nothing moved."`
	Missing int      `json:"missing" doc:"How many brick-built models of that version do not stand now. They may be among the owner's lost work."`
}

func (a *api) rollBack(ctx context.Context, caller route.Caller, in rollbackOrder) (none Rollback, _ error) {
	property, err := a.keep(ctx, caller, in.ID)
	switch {
	case err != nil:
		return none, err
	case in.Version == nil:
		return none, route.Errorf(route.BadRequest, "Say which version to go back to.")
	case *in.Version < 0 || *in.Version > property.Version:
		return none, notKept(*in.Version)
	case property.OwnerDeleted:
		return none, route.Errorf(route.Refused, "The owner has been deleted, and a rollback needs their backpack.")
	}
	// The rules would find this out only after the owner has been fetched.
	if _, oldest, err := a.Store.VersionsBefore(ctx, property.ID, 0, 0); err != nil {
		return none, err
	} else if *in.Version < oldest {
		return none, notKept(*in.Version)
	}
	author, err := common.Author(caller, property.Owner, property.OwnerName)
	if err != nil {
		return none, err
	}
	outcome, err := a.World.Order(ctx, core.Order{Character: property.Owner, Where: property.Key, By: author, What: core.RollBack(*in.Version)})
	if err != nil {
		return none, err
	}
	return Rollback{
		Lines: append([]string{}, outcome.Lines...), Before: outcome.Before, After: outcome.After,
		Missing: a.missing(ctx, property, *in.Version, outcome.After),
	}, nil
}

// missing is only a hint, so failing to count it does not hide that the rollback is done.
func (a *api) missing(ctx context.Context, property seen, wanted, reached int64) int {
	if a.reading.Take(ctx) != nil {
		return 0
	}
	defer a.reading.Done()
	left, err := a.Store.Changes(ctx, property.ID, reached, wanted)
	if err != nil {
		return 0
	}
	gone := map[route.ID]bool{}
	for _, model := range left.Added {
		if model.Blueprint != 0 && !model.House {
			gone[route.ID(model.ID)] = true
		}
	}
	for _, id := range left.Removed {
		delete(gone, route.ID(id))
	}
	return len(gone)
}
