package plans

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"reflect"
	"runtime"

	"brickyard/plan"
	"brickyard/plan/masonry"
	"brickyard/plan/preview"
	"brickyard/web/route"
)

// What the drawing routes remember, in bytes.
const (
	plansOfOne, plansOfAll       = 4 << 20, 128 << 20
	picturesOfOne, picturesOfAll = 2 << 20, 64 << 20
)

type drawer struct {
	catalog  func() *masonry.Catalog
	plans    *memory[*draft]
	pictures *memory[*picture]
	turns    *fairTurns
}

func drawRoutes(options Options) []route.Route {
	d := &drawer{
		catalog: options.Catalog, turns: newFairTurns(max(2, runtime.GOMAXPROCS(0)/2)),
		plans: newMemory[*draft](plansOfOne, plansOfAll), pictures: newMemory[*picture](picturesOfOne, picturesOfAll),
	}
	return []route.Route{
		route.JSON("POST /api/plans/draw", route.Player,
			"Draw a plan, after a stroke if one is given. It changes no draft. Only what differs from the picture that is shown is sent.", d.draw),
		route.JSON("POST /api/plans/eyedropper", route.Player,
			"Find the stroke that would make what a click is on. It is refused if nothing is there.", d.eyedropper),
	}
}

// DrawLimits are the rules that a stroke is held to. Zero is the hard limit.
type DrawLimits struct {
	Storeys    uint16 `json:"storeys,omitempty"`
	Pieces     uint16 `json:"pieces,omitempty"`
	Furniture  uint16 `json:"furniture,omitempty"`
	Cantilever uint16 `json:"cantilever,omitempty"`
}

// Drawn is a plan as a view shows it.
type Drawn struct {
	PlanID    string      `json:"plan_id" doc:"Of the plan that was given."`
	Changed   bool        `json:"changed" doc:"The stroke makes another plan of it."`
	Result    *DrawResult `json:"result,omitempty" doc:"With keep, unless the stroke is refused."`
	Refusal   string      `json:"refusal,omitempty" doc:"Why the stroke cannot be made. The plan is then drawn without it."`
	Problem   string      `json:"problem,omitempty" doc:"The stroke can be made, but leaves this piece with nothing to stand on."`
	Tip       string      `json:"tip" doc:"What the stroke adds and removes, and how many more bricks the house then takes."`
	Footprint []plan.Line `json:"footprint" doc:"What the stroke touches or would have, as lines x1, y1, x2, y2 in tiles."`

	Picture string       `json:"picture" doc:"To give as shown next time."`
	Whole   bool         `json:"whole" doc:"The picture that is shown is not known, so set is all that there is."`
	Set     []DrawnPiece `json:"set" doc:"The pieces that are new or look different."`
	Remove  []string     `json:"remove" doc:"The keys of those that are gone."`
	Storeys int          `json:"storeys" doc:"How many the plan has after the stroke."`

	// These come together, or not at all if they are as in the picture that is shown.
	Rooms      []preview.Room `json:"rooms,omitzero" doc:"Of the view's storey."`
	Foundation []plan.Line    `json:"foundation,omitzero" doc:"Its outline."`
	Marks      []preview.Mark `json:"marks,omitzero" doc:"The openings in lowered walls."`
	FrontDoor  **plan.Line    `json:"front_door,omitzero" doc:"On storey 0, or null if there is none."`
}

// DrawResult is the plan after a stroke.
type DrawResult struct {
	Plan   json.RawMessage `json:"plan"`
	PlanID string          `json:"plan_id"`
}

func (d *drawer) draw(ctx context.Context, caller route.Caller, in drawQuery) (out Drawn, _ error) {
	view, err := in.View.read()
	if err != nil {
		return out, err
	}
	job, done, err := d.begin(ctx, caller, in.Given)
	if err != nil {
		return out, err
	}
	defer done()
	if job.stroke != nil && job.stroke.Tool == "" {
		return out, route.Errorf(route.BadRequest, "The stroke cannot be read: tool: is missing")
	}
	rules := in.Limits.rules(job.catalog)
	out = Drawn{PlanID: job.draft.id, Footprint: []plan.Line{}, Set: []DrawnPiece{}, Remove: []string{}}
	after, err := job.apply(rules, &out)
	if err != nil {
		return out, err
	}
	shown, _ := d.pictures.get(job.account, in.Shown)
	if !out.Changed && shown != nil && job.draft.looksLike(job.catalog, view, shown.id) {
		out.Picture, out.Storeys = shown.id, preview.Storeys(after)
	} else {
		scene := preview.New(after, job.catalog)
		next := paint(scene, view, shown, &out)
		d.pictures.put(job.account, next.id, next, next.size())
		if out.Storeys = preview.Storeys(after); out.Changed {
			out.Tip, out.Problem = job.tip(scene, rules), scene.Problem(job.draft.plan, rules)
		} else {
			job.draft.note(job.catalog, scene.Cost(), view, next.id)
		}
	}
	if in.Keep && out.Refusal == "" {
		kept, text := d.remember(job.account, after)
		out.Result = &DrawResult{Plan: text, PlanID: kept.id}
	}
	return out, nil
}

// apply gives the plan to draw, and says in the answer what became of the stroke.
func (j job) apply(rules plan.Rules, out *Drawn) (*plan.Plan, error) {
	before := j.draft.plan
	if j.stroke == nil {
		return before, nil
	}
	out.Footprint = append(out.Footprint, before.Touches(*j.stroke, rules)...)
	after, err := before.Apply(*j.stroke, rules)
	if refused, ok := errors.AsType[*plan.FieldError](err); ok {
		out.Refusal = preview.Refusal(refused)
		return before, nil
	}
	out.Changed = !reflect.DeepEqual(before, after)
	return after, err
}

func (j job) tip(after *preview.Scene, rules plan.Rules) string {
	if j.stroke.Tool == plan.FrontDoorTool && !j.stroke.Remove {
		return "Front door" // which is no piece of its own
	}
	return after.Tip(j.draft.plan.Pieces(), j.draft.cost(j.catalog), rules)
}

// Eyedropped is what an eyedropper took.
type Eyedropped struct {
	Stroke json.RawMessage `json:"stroke"`
}

func (d *drawer) eyedropper(ctx context.Context, caller route.Caller, in Given) (out Eyedropped, _ error) {
	job, done, err := d.begin(ctx, caller, in)
	if err != nil {
		return out, err
	}
	defer done()
	if job.stroke == nil {
		return out, route.Errorf(route.BadRequest, "Give the click as a stroke.")
	}
	stroke, err := job.draft.plan.Eyedropper(*job.stroke, plan.Rules{Catalog: job.catalog.Plan()})
	if refused, ok := errors.AsType[*plan.FieldError](err); ok {
		return out, route.Errorf(route.Refused, "%s", preview.Refusal(refused))
	} else if err != nil {
		return out, err
	}
	out.Stroke, err = json.Marshal(stroke)
	return out, err
}

func isGiven(member json.RawMessage) bool {
	return len(member) > 0 && !bytes.Equal(member, []byte("null"))
}
