package plans

import (
	"cmp"
	"context"
	"encoding/json"
	"slices"

	"brickyard/plan"
	"brickyard/plan/masonry"
	"brickyard/plan/preview"
	"brickyard/web/route"
)

// Given is a plan and a stroke.
type Given struct {
	Plan   json.RawMessage `json:"plan" doc:"As docs/plan-format.md describes it."`
	PlanID string          `json:"plan_id" doc:"In place of the plan, from an earlier answer. If it is not_found, send the plan again."`
	Stroke json.RawMessage `json:"stroke" doc:"As docs/plan-format.md describes it."`
}

// MaxJSON has room for the plan and for one from the library in the stroke.
func (Given) MaxJSON() int64 { return 2*plan.MaxBytes + route.MaxJSON }

type drawQuery struct {
	Given
	Keep   bool        `json:"keep" doc:"Send the plan after the stroke."`
	Limits *DrawLimits `json:"limits"`
	View   DrawView    `json:"view"`
	Shown  string      `json:"shown" doc:"The picture of an earlier answer. If rooms, foundation, marks and front_door are all as in that, they are left out."`
}

// DrawView is a way to look at a plan.
type DrawView struct {
	Storey int           `json:"storey,omitempty" doc:"From 0. Those above it are hidden."`
	Walls  preview.Walls `json:"walls,omitempty" doc:"down, cutaway (unless given), up, or roof for the whole house."`
	Roofs  bool          `json:"roofs,omitempty" doc:"Show the roofs and terraces up to the top of the storey, and the walls under them."`
	Toward plan.Corner   `json:"toward,omitempty" doc:"Where the camera stands: ne, se (unless given), sw or nw."`
}

func (v DrawView) read() (preview.View, error) {
	view := preview.View{Storey: v.Storey, Walls: cmp.Or(v.Walls, preview.Cutaway), Roofs: v.Roofs, Toward: cmp.Or(v.Toward, plan.SouthEast)}
	switch {
	case v.Storey < 0 || v.Storey > plan.MaxStoreys:
		return view, route.Errorf(route.BadRequest, "The view's storey is from 0 to %d.", plan.MaxStoreys)
	case !slices.Contains([]preview.Walls{preview.Down, preview.Cutaway, preview.Up, preview.Roof}, view.Walls):
		return view, route.Errorf(route.BadRequest, "The view's walls are down, cutaway, up or roof.")
	case !slices.Contains([]plan.Corner{plan.NorthEast, plan.SouthEast, plan.SouthWest, plan.NorthWest}, view.Toward):
		return view, route.Errorf(route.BadRequest, "The view's toward is ne, se, sw or nw.")
	}
	return view, nil
}

func (l *DrawLimits) rules(c *masonry.Catalog) plan.Rules {
	if l == nil {
		return plan.Rules{Catalog: c.Plan()}
	}
	return plan.Rules{Catalog: c.Plan(), Storeys: int(l.Storeys), Pieces: int(l.Pieces), Furniture: int(l.Furniture), Cantilever: int(l.Cantilever)}
}

// job is a request that has its turn.
type job struct {
	account int64
	catalog *masonry.Catalog
	draft   *draft
	stroke  *plan.Stroke // nil if none is given
}

// begin waits for a turn, and reads what is given.
func (d *drawer) begin(ctx context.Context, caller route.Caller, in Given) (j job, done func(), err error) {
	j.account = caller.Account.ID
	end, err := d.turns.take(ctx, j.account)
	if err != nil {
		return j, nil, err
	}
	defer func() {
		if done == nil {
			end()
		}
	}()
	if j.catalog = d.catalog(); j.catalog == nil {
		return j, nil, route.Errorf(route.Refused, "The rules have no catalog for house plans.")
	}
	if isGiven(in.Stroke) {
		stroke, err := plan.ReadStroke(in.Stroke)
		if err != nil {
			return j, nil, route.Errorf(route.BadRequest, "The stroke cannot be read: %v", err)
		}
		j.stroke = &stroke
	}
	if j.draft, err = d.find(j.account, in); err != nil {
		return j, nil, err
	}
	return j, end, nil
}

func (d *drawer) find(account int64, in Given) (*draft, error) {
	if isGiven(in.Plan) == (in.PlanID != "") {
		return nil, route.Errorf(route.BadRequest, "Give either a plan or a plan_id.")
	}
	if in.PlanID != "" {
		found, ok := d.plans.get(account, in.PlanID)
		if !ok {
			return nil, route.Errorf(route.NotFound, "That plan_id is not known. Send the plan again.")
		}
		return found, nil
	}
	p, err := plan.Read(in.Plan)
	if err != nil {
		return nil, route.Errorf(route.BadRequest, "The plan cannot be read: %v", err)
	}
	found, _ := d.remember(account, p)
	return found, nil
}
