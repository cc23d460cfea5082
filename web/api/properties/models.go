package properties

import (
	"context"
	"errors"
	"fmt"

	"brickyard/core"
	"brickyard/db"
	"brickyard/web/api/internal/common"
	"brickyard/web/route"
)

// Model is a model where it stands.
type Model struct {
	ID        route.ID      `json:"id"`
	Name      string        `json:"name" doc:"Its own, or else that of its kind."`
	Kind      string        `json:"kind" doc:"brick_built, premade or house."`
	LOT       int32         `json:"lot"`
	Blueprint *route.ID     `json:"blueprint,omitempty" doc:"A premade model has none: its bricks go by its LOT."`
	Bricks    int           `json:"bricks" doc:"0 if that is not known."`
	Builder   common.Person `json:"builder" doc:"Of a premade model, whoever placed it. The name is empty if that is not known."`
	Position  [3]float32    `json:"position" doc:"x, y and z of the origin of its bricks. y is up."`
	Rotation  [4]float32    `json:"rotation" doc:"A quaternion: w, x, y and z."`
	Download  bool          `json:"download" doc:"The caller can download it."`
}

// ModelChanges lead to what stands at a version.
type ModelChanges struct {
	Version int64      `json:"version" doc:"The version that they lead to."`
	Latest  int64      `json:"latest" doc:"The property's latest version."`
	Whole   bool       `json:"whole" doc:"They lead from nothing, since no version was given or it is not kept."`
	Removed []route.ID `json:"removed" doc:"Take these away first: a model that has moved is in both lists."`
	Added   []Model    `json:"added" doc:"No property holds more than 60,000."`
}

type modelsQuery struct {
	ID      route.ID `path:"id"`
	Version *int64   `query:"version" doc:"A past version, for the owner and operators. By default, the latest."`
	Since   *int64   `query:"since" doc:"The version that the caller has, which may be the later one."`
}

func (a *api) models(ctx context.Context, caller route.Caller, in modelsQuery) (out ModelChanges, _ error) {
	property, err := a.see(ctx, caller, in.ID)
	if err != nil {
		return out, err
	}
	from, to, wanted := int64(db.NoVersion), int64(db.NoVersion), property.Version
	if in.Since != nil {
		from = *in.Since
	}
	if in.Version != nil {
		if to, wanted = *in.Version, *in.Version; !property.keeper {
			return out, errNotKeeper
		} else if to < 0 || to > property.Version {
			return out, notKept(to)
		}
	}
	out = ModelChanges{Version: wanted, Latest: property.Version, Removed: []route.ID{}, Added: []Model{}}
	if from == wanted {
		return out, nil
	}

	if err := a.reading.Take(ctx); err != nil {
		return out, err
	}
	defer a.reading.Done()
	changes, err := a.Store.Changes(ctx, property.ID, from, to)
	if errors.Is(err, core.ErrNotFound) {
		return out, notKept(to)
	} else if err != nil {
		return out, err
	}
	out.Version, out.Latest, out.Whole = changes.Version, max(out.Latest, changes.Version), changes.Whole
	for _, id := range changes.Removed {
		out.Removed = append(out.Removed, route.ID(id))
	}
	for _, model := range changes.Added {
		out.Added = append(out.Added, a.describeModel(caller, property, model))
	}
	return out, nil
}

type ofModel struct {
	ID    route.ID `path:"id"`
	Model route.ID `path:"model" doc:"One that stands there, or for the owner and operators, that has stood there."`
}

func (a *api) seeModel(ctx context.Context, caller route.Caller, in ofModel) (property seen, model db.SeenModel, err error) {
	if property, err = a.see(ctx, caller, in.ID); err == nil {
		model, err = a.Store.SeeModel(ctx, property.ID, in.Model.Object(), property.keeper)
	}
	return property, model, err
}

func (a *api) model(ctx context.Context, caller route.Caller, in ofModel) (Model, error) {
	property, model, err := a.seeModel(ctx, caller, in)
	if err != nil {
		return Model{}, err
	}
	return a.describeModel(caller, property, model), nil
}

func notKept(version int64) error {
	return route.Errorf(route.NotFound, "Version %d is not kept.", version)
}

func mayDownload(caller route.Caller, property seen, m db.SeenModel) bool {
	return property.keeper || caller.Owns(m.Builder)
}

func (a *api) describeModel(caller route.Caller, property seen, m db.SeenModel) Model {
	at, turn := m.Position, m.Rotation
	model := Model{
		ID: route.ID(m.ID), Name: m.Name, Kind: "premade", LOT: int32(m.LOT), Bricks: m.Bricks,
		Builder:  common.Person{ID: route.ID(m.Builder), Name: m.BuilderName},
		Position: [3]float32{at.X, at.Y, at.Z}, Rotation: [4]float32{turn.W, turn.X, turn.Y, turn.Z},
		Download: mayDownload(caller, property, m) && (m.Blueprint != 0 || a.Client != nil),
	}
	kindName := fmt.Sprintf("LOT %d", m.LOT)
	if item := a.Catalog.Item(m.LOT); item != nil {
		kindName = item.Name
		for _, part := range item.Bricks {
			model.Bricks += int(part.Count)
		}
	}
	if m.Blueprint != 0 {
		model.Kind, model.Blueprint, model.Bricks = "brick_built", new(route.ID(m.Blueprint)), m.Bricks
	}
	if m.House {
		model.Kind, kindName = "house", "Part of the house"
	}
	if model.Name == "" {
		model.Name = kindName
	}
	return model
}
