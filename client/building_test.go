package client_test

import (
	"testing"

	"brickyard/client"
	"brickyard/formats/bricks"
	"brickyard/formats/lxfml"
	"brickyard/internal/testserver"
	"brickyard/net/wire"
)

const (
	wallLOT       wire.LOT = 12504
	rocketAreaLOT wire.LOT = 100002
)

func towers(c *client.Client, count, models int) []byte {
	design, _ := bricks.ByLOT(int32(brickLOT))
	at := c.View().Spawn()
	return lxfml.Towers(lxfml.TowerSpec{Bricks: count, Models: models, Design: design.ID, Origin: [3]float32{at.X, at.Y, at.Z}})
}

func itemOf(t *testing.T, c *client.Client, bag wire.Bag, lot wire.LOT) client.Item {
	t.Helper()
	for _, item := range c.View().Items(bag) {
		if item.LOT == lot {
			return item
		}
	}
	t.Fatalf("there is no LOT %d in %s", lot, bag)
	return client.Item{}
}

func TestPlacingAndRemoving(t *testing.T) {
	t.Parallel()
	ann, ctx := join(t, testserver.Start(t), "Ann"), patience(t)
	view, walls, turned := ann.View(), itemOf(t, ann, wire.BagModels, wallLOT), wire.Quat{Y: 1}

	_, err := ann.Place(ctx, walls.ID, view.Spawn(), turned)
	equal(t, "without the hat", errorOf[*client.RefusedError](t, err).Text, "Put your thinking hat on first.")

	check(t, ann.StartEditing(ctx))
	first, err := ann.Place(ctx, walls.ID, view.Spawn(), turned)
	check(t, err)
	second, err := ann.Place(ctx, walls.ID, view.Spawn(), turned)
	check(t, err)
	equal(t, "model", first.Object, client.Object{ID: first.ID, LOT: wallLOT, Position: view.Spawn(), Rotation: turned})
	equal(t, "paused", first.Paused, true)
	equal(t, "listed", len(view.ModelList()), 2)
	equal(t, "in the bag", view.Count(wire.BagModels, wallLOT), int(walls.Count)-2)

	item, err := ann.PickUp(ctx, first.ID)
	check(t, err)
	equal(t, "carried", item.Equipped, true)
	_, err = ann.PickUp(ctx, first.ID)
	equal(t, "picking up twice", errorOf[*client.RefusedError](t, err).Code, 14)

	check(t, ann.StopEditing(ctx))
	second.Paused = false
	equal(t, "models", view.Models(), []client.Model{second})

	check(t, ann.StartEditing(ctx))
	item, err = ann.PutAway(ctx, second.ID)
	check(t, err)
	equal(t, "put away", item.Count, walls.Count)
}

func TestBuildSendsTheWholeSequence(t *testing.T) {
	t.Parallel()
	ann, ctx := join(t, testserver.Start(t), "Ann"), patience(t)
	view, taken := ann.View(), 0
	ann.OnMessage = func(wire.Message) { taken = max(taken, view.Count(wire.BagBricksInBBB, brickLOT)) }

	models, err := ann.Build(ctx, towers(ann, 130, 2))
	check(t, err)
	equal(t, "bricks taken", taken, 100)
	equal(t, "bricks left", view.Count(wire.BagBricks, brickLOT), 100)
	equal(t, "models", len(models), 2)
	equal(t, "listed", len(view.ModelList()), 2)
	equal(t, "paused", view.Models()[0].Paused, false)

	packed, _ := view.Blueprint(models[0].BlueprintID)
	xml, err := client.UnpackSD0(packed)
	check(t, err)
	list, err := lxfml.Bricks(xml)
	check(t, err)
	equal(t, "bricks in a model", len(list), 65)
}

func TestARefusedBuildLeavesNothingBehind(t *testing.T) {
	t.Parallel()
	ann, ctx := join(t, testserver.Start(t), "Ann"), patience(t)
	_, err := ann.Build(ctx, towers(ann, 2501, 2501))
	equal(t, "refusal", *errorOf[*client.RefusedError](t, err), client.RefusedError{
		Request: "BBBSaveRequest", Code: int(wire.SaveGenerationFailed), Text: "A build can be in 2500 separate pieces at most.",
	})
	equal(t, "bricks", ann.View().Count(wire.BagBricks, brickLOT), 100)

	if _, err := ann.Build(ctx, []byte("<LXFML")); err == nil {
		t.Error("a damaged document was built")
	}
}

func TestABuildReplacesTheOpenedModel(t *testing.T) {
	t.Parallel()
	ann, ctx := join(t, testserver.Start(t), "Ann"), patience(t)
	check(t, ann.StartEditing(ctx))
	old, err := ann.Build(ctx, towers(ann, 4, 1))
	check(t, err)

	opened, err := ann.OpenModel(ctx, old[0].ID)
	check(t, err)
	equal(t, "opened", []any{opened.Bag, opened.Subkey}, []any{wire.BagModelsInBBB, old[0].UGID})
	_, err = ann.OpenModel(ctx, hatID)
	_ = errorOf[*client.RefusedError](t, err)

	rebuilt, err := ann.Build(ctx, towers(ann, 5, 1))
	check(t, err)
	equal(t, "models", ann.View().Models(), rebuilt)
	_, kept := ann.View().Item(opened.ID)
	equal(t, "the original is kept", kept, false)
}

func TestAnAutosaveComesBackAsAModel(t *testing.T) {
	t.Parallel()
	ann, ctx := join(t, testserver.Start(t), "Ann"), patience(t)
	check(t, ann.StartEditing(ctx))
	check(t, ann.EnterBrickMode(ctx))
	check(t, ann.TakeBricks(ctx, brickLOT, 5))
	check(t, ann.ReturnBricks(ctx, brickLOT, 2))
	equal(t, "in use", ann.View().Count(wire.BagBricksInBBB, brickLOT), 3)
	_ = errorOf[*client.RefusedError](t, ann.TakeBricks(ctx, brickLOT, 98))
	equal(t, "in the backpack", ann.View().Count(wire.BagBricks, brickLOT), 97)

	check(t, ann.Autosave(ctx, client.PackSD0(towers(ann, 3, 1))))
	check(t, ann.LeaveBrickMode(ctx))

	// The client has never seen these bricks, so it has to ask for them.
	model, err := ann.Place(ctx, itemOf(t, ann, wire.BagModels, wire.BrickModelItemLOT).ID, ann.View().Spawn(), wire.Identity)
	check(t, err)
	_, known := ann.View().Blueprint(model.BlueprintID)
	equal(t, "the blueprint is known", known, true)
}

func TestAssembling(t *testing.T) {
	t.Parallel()
	ann, ctx := join(t, testserver.Start(t), "Ann"), patience(t)
	area, _ := ann.View().Object(rocketAreaLOT)

	_, err := ann.Assemble(ctx, area.ID, []wire.LOT{4713, 4714})
	equal(t, "too few parts", errorOf[*client.RefusedError](t, err).Text, "Those parts do not make anything here.")

	rocket, err := ann.Assemble(ctx, area.ID, []wire.LOT{4713, 4714, 4715})
	check(t, err)
	equal(t, "rocket", []any{rocket.LOT, rocket.Config.Get("assemblyPartLOTs")}, []any{wire.LOT(6416), "1:4713+1:4714+1:4715"})
	equal(t, "noses left", ann.View().Count(wire.BagModels, 4713), 0)
}

func TestThrowingAway(t *testing.T) {
	t.Parallel()
	ann, ctx := join(t, testserver.Start(t), "Ann"), patience(t)
	check(t, ann.ThrowAway(ctx, itemOf(t, ann, wire.BagBricks, brickLOT).ID, 40))
	_ = errorOf[*client.RefusedError](t, ann.ThrowAway(ctx, itemOf(t, ann, wire.BagItems, client.ThinkingHatLOT).ID, 1))

	before := []any{ann.View().Items(wire.BagItems), ann.View().Items(wire.BagBricks)}
	check(t, ann.Enter(ctx, ann.View().ID()))
	equal(t, "the bags, as the server has them", []any{ann.View().Items(wire.BagItems), ann.View().Items(wire.BagBricks)}, before)
	equal(t, "bricks", ann.View().Count(wire.BagBricks, brickLOT), 60)
}
