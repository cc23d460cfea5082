package e2e

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"sync"
	"testing"

	"brickyard/bindings"
	"brickyard/client"
	"brickyard/formats/lxfml"
	"brickyard/net/wire"
	"brickyard/plan"
	"brickyard/plan/masonry"
)

var defaultPlanCatalog = sync.OnceValues(func() (*masonry.Catalog, error) {
	set, err := bindings.Load(nil, bindings.Options{})
	if err != nil {
		return nil, err
	}
	return set.PlanCatalog(), nil
})

// showsHouse fails unless the view's models are the house's shell and all but its waiting furniture, each brick in its place.
func showsHouse(view *client.View, house *wire.House) error {
	unseen, err := modelsOf(house.Built)
	if err != nil {
		return err
	}
	for _, shown := range view.Models() {
		bricks, err := bricksOf(view, shown.BlueprintID)
		if err != nil {
			return err
		}
		at := [3]float32{shown.Position.X - house.Origin.X, shown.Position.Y - house.Origin.Y, shown.Position.Z - house.Origin.Z}
		i := slices.IndexFunc(unseen, func(m masonry.Model) bool {
			return slices.EqualFunc(bricks, m.Bricks, func(a, b lxfml.Brick) bool { return isMovedBrick(a, at, b) })
		})
		if i < 0 {
			return fmt.Errorf("model %d, of %d bricks at %v, is doubled or no part of the built plan", shown.UGID, len(bricks), shown.Position)
		}
		unseen = slices.Delete(unseen, i, i+1)
	}
	if i := slices.IndexFunc(unseen, func(m masonry.Model) bool { return !m.Furniture }); i >= 0 {
		return fmt.Errorf("the house stands without %s", unseen[i].Key)
	}
	if waiting := countsOf(house.Waiting).total(); len(unseen) != waiting {
		return fmt.Errorf("%d pieces of furniture are missing, and %d are said to wait", len(unseen), waiting)
	}
	return nil
}

func modelsOf(document wire.Document) ([]masonry.Model, error) {
	if document == "" {
		return nil, nil
	}
	built, err := plan.Read([]byte(document))
	catalog, catalogErr := defaultPlanCatalog()
	if err = errors.Join(err, catalogErr); err != nil {
		return nil, err
	}
	return slices.Clone(catalog.Build(built).Models()), nil
}

func bricksOf(view *client.View, blueprint wire.ObjectID) ([]lxfml.Brick, error) {
	packed, ok := view.Blueprint(blueprint)
	if !ok {
		return nil, fmt.Errorf("blueprint %d was never sent", blueprint)
	}
	document, err := client.UnpackSD0(packed)
	if err != nil {
		return nil, err
	}
	return lxfml.Bricks(document)
}

func isMovedBrick(brick lxfml.Brick, by [3]float32, want lxfml.Brick) bool {
	from, to := brick.Parts[0].Bones[0], want.Parts[0].Bones[0]
	for axis, offset := range by {
		if math.Abs(float64(from[9+axis])+float64(offset)-float64(to[9+axis])) > 0.01 {
			return false
		}
	}
	return brick.Design == want.Design && brick.Parts[0].Materials[0] == want.Parts[0].Materials[0]
}

func ask[T wire.Message](t *testing.T, s *client.Socket, request wire.Message) T {
	t.Helper()
	answer, err := client.Ask[T](patience(t), s, request)
	check(t, err)
	return answer
}

func (p player) sees(house *wire.House) (models []wire.ObjectID) {
	p.t.Helper()
	check(p.t, p.Sync(patience(p.t)))
	check(p.t, showsHouse(p.View(), house))
	for _, m := range p.View().Models() {
		models = append(models, m.UGID)
	}
	return models
}

func TestAGameClientSeesTheHouseArriveAsModels(t *testing.T) {
	t.Parallel()
	site := sqliteSite(t)
	site.addAccounts("Ann", "Bob")
	s := site.serveWith(t, "")
	ann, bob := s.join("Ann"), s.join("Bob")
	bob.visit(ann)
	editor, err := client.OpenSocket(patience(t), s.http, client.SocketLogin{Account: "Ann", Password: password})
	check(t, err)
	defer editor.Close()
	commit := func(document wire.Document) {
		draft := ask[*wire.PlanDraft](t, editor, &wire.GetDraft{})
		draft = ask[*wire.PlanDraft](t, editor, &wire.SaveDraft{Plan: document, Revision: draft.Revision})
		ask[*wire.House](t, editor, &wire.CommitPlan{Revision: draft.Revision})
	}
	deliver := func() *wire.House {
		ask[*wire.House](t, editor, &wire.BuyMissing{})
		house := ask[*wire.House](t, editor, &wire.Deliver{})
		equal(t, "raised", house.Raised, true)
		return house
	}

	cottage := ask[*wire.PlanTemplate](t, editor, &wire.GetTemplate{Kind: "cottage", Seed: 1}).Plan
	commit(cottage)
	equal(t, "the models of a project", ann.sees(ask[*wire.House](t, editor, &wire.GetHouse{})), nil)
	house := deliver()
	equal(t, "what is built", house.Built, cottage)
	shell := ann.sees(house)
	equal(t, "what her visitor sees", bob.sees(house), shell)

	ask[*wire.Store](t, editor, &wire.BuyItems{Items: []wire.ItemCount{{LOT: forSale(t, editor, house.Waiting), Count: 1}}})
	furnished := bob.sees(ask[*wire.House](t, editor, &wire.GetHouse{}))
	equal(t, "the models beside the new furniture", furnished[:len(furnished)-1], shell)

	drawn, err := plan.Read([]byte(cottage))
	check(t, err)
	reroof(drawn)
	commit(wire.Document(drawn.JSON()))
	house = deliver()
	reroofed := bob.sees(house)
	if kept := slices.DeleteFunc(slices.Clone(shell), func(id wire.ObjectID) bool { return !slices.Contains(reroofed, id) }); len(kept) == 0 || len(kept) == len(shell) {
		t.Fatalf("a new roof kept %d of the shell's %d models", len(kept), len(shell))
	}

	s.kill()
	site.audit()
	ann = site.serveWith(t, "").join("Ann")
	slices.Sort(reroofed)
	equal(t, "the models after a crash", slices.Sorted(slices.Values(ann.sees(house))), reroofed)
}

func forSale(t *testing.T, s *client.Socket, among []wire.ItemCount) wire.LOT {
	t.Helper()
	for _, ware := range ask[*wire.Store](t, s, &wire.GetStore{}).Furniture {
		if ware.Price > 0 && countsOf(among)[ware.LOT] > 0 {
			return ware.LOT
		}
	}
	t.Fatalf("the store sells none of %v", among)
	return 0
}

func reroof(p *plan.Plan) {
	for i, roof := range p.Roofs {
		if p.Roofs[i].Set = "slate"; roof.Set == "slate" {
			p.Roofs[i].Set = "thatch"
		}
	}
}
