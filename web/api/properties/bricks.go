package properties

import (
	"context"
	"errors"

	"brickyard/formats/bricks"
	"brickyard/formats/lxfml"
	"brickyard/net/wire"
	"brickyard/web/api/shapes"
	"brickyard/web/route"
)

// An answer ends with the model that takes it past one of these.
const (
	maxAsked     = 4000
	enoughBricks = 50_000
	enoughStored = 4 << 20 // bytes of sd0
)

type bricksQuery struct {
	ID         route.ID   `path:"id"`
	Blueprints []route.ID `json:"blueprints,omitempty" doc:"Of models that stand on the property, or for its owner and operators, that have stood there."`
	LOTs       []int32    `json:"lots,omitempty" doc:"Of premade models. The two lists can have 4,000 entries between them."`
}

// PackedModel is the bricks of a blueprint or of a kind of premade model.
type PackedModel struct {
	Blueprint *route.ID `json:"blueprint,omitempty"`
	LOT       int32     `json:"lot,omitempty"`
	Parts     []byte    `json:"parts" doc:"Packed parts, as GET /api/shapes describes them."`
	StandIn   bool      `json:"stand_in" doc:"The bricks cannot be had, so these are a plain block."`
}

// PackedModels answers a request for bricks.
type PackedModels struct {
	Models []PackedModel `json:"models" doc:"At least one, and no more once there are 50,000 bricks. Ask again for the rest."`
}

func (a *api) bricks(ctx context.Context, caller route.Caller, in bricksQuery) (out PackedModels, _ error) {
	property, err := a.see(ctx, caller, in.ID)
	if err != nil {
		return out, err
	}
	if len(in.Blueprints)+len(in.LOTs) > maxAsked {
		return out, route.Errorf(route.TooLarge, "Ask for %d models at most.", maxAsked)
	}
	if err := a.reading.Take(ctx); err != nil {
		return out, err
	}
	defer a.reading.Done()

	ids := make([]wire.ObjectID, len(in.Blueprints))
	for i, id := range in.Blueprints {
		ids[i] = id.Object()
	}
	stored, err := a.Store.BlueprintsOn(ctx, property.ID, ids, property.keeper, enoughStored)
	if err != nil {
		return out, err
	}
	out.Models = []PackedModel{}
	room := enoughBricks
	add := func(model PackedModel, list []lxfml.Brick) {
		if len(list) == 0 {
			list, model.StandIn = standIn, true
		}
		model.Parts, room = shapes.Pack(list), room-len(list)
		out.Models = append(out.Models, model)
	}
	for i := 0; i < len(stored) && room > 0 && ctx.Err() == nil; i++ {
		add(PackedModel{Blueprint: &in.Blueprints[i]}, storedBricks(stored[i]))
	}
	for i := 0; i < len(in.LOTs) && room > 0 && ctx.Err() == nil; i++ {
		add(PackedModel{LOT: in.LOTs[i]}, a.premadeBricks(wire.LOT(in.LOTs[i])))
	}
	return out, ctx.Err()
}

// storedBricks gives none for what cannot be read, which the audit reports.
func storedBricks(sd0 []byte) []lxfml.Brick {
	xml, _, err := lxfml.Open(sd0)
	if err != nil {
		return nil
	}
	list, _ := lxfml.Bricks(xml)
	return list
}

func (a *api) premade(lot wire.LOT) ([]byte, error) {
	if a.Client == nil {
		return nil, errors.New("its bricks are in the game client's files, which the server has not been given")
	}
	return a.Client.Premade(lot)
}

func (a *api) premadeBricks(lot wire.LOT) []lxfml.Brick {
	xml, err := a.premade(lot)
	if err != nil {
		return nil
	}
	list, _ := lxfml.Bricks(xml)
	return list
}

const standInGrey = 194

// standIn is a block of four studs a side, with its origin in the middle of its underside.
var standIn = func() (block []lxfml.Brick) {
	const brick2x4 = 3001
	for course := range 2 {
		for _, z := range []float32{-0.5, 1.5} {
			place := lxfml.At(-1.5*bricks.Stud, float32(course)*bricks.BrickHeight, z*bricks.Stud)
			block = append(block, lxfml.NewBrick(brick2x4, standInGrey, place))
		}
	}
	return block
}()
