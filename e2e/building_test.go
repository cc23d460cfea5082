package e2e

import (
	"testing"

	"brickyard/client"
	"brickyard/net/wire"
)

func TestBuildChangeARuleCrashAndFindEverything(t *testing.T) {
	t.Parallel()
	for name, rulesAtStart := range map[string]bool{"with rules.lua at start": true, "without a scripts folder at start": false} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			f, ctx := newFolder(t), patience(t)
			if rulesAtStart {
				f.write("scripts/rules.lua", freeBricks)
			}
			f.addAccount("Ann")
			s := f.serve()
			ann := s.join("Ann")
			walls := ann.View().Count(wire.BagModels, wallLOT)

			check(t, ann.StartEditing(ctx))
			ann.placeWall(4)
			_, err := ann.PickUp(ctx, ann.placeWall(8).ID)
			check(t, err)
			check(t, ann.StopEditing(ctx))
			equal(t, "walls in the bag", ann.View().Count(wire.BagModels, wallLOT), walls-1)
			equal(t, "cost by default", ann.costOfBuilding(5), 0)

			f.write("scripts/rules.lua", consumeBricks)
			s.awaitLog(`scripts reloaded.*consume_bricks`)
			equal(t, "cost by the new rule", ann.costOfBuilding(7), 7)

			told := ann.belongings()
			s.kill()
			equal(t, "models and blueprints", []int{len(told.Models), len(told.Blueprints)}, []int{3, 2})

			ann = f.serve().join("Ann")
			equal(t, "after the restart", ann.belongings(), told)
			equal(t, "cost after the restart", ann.costOfBuilding(3), 3)
			equal(t, "blueprints, none with an id used before", len(ann.belongings().Blueprints), 3)
		})
	}
}

func TestASaveIsStoredByTheTimeItIsAnswered(t *testing.T) {
	t.Parallel()
	f, s := serveFor(t, "Ann")
	ann := s.join("Ann")
	ann.enterBrickMode()
	check(t, ann.Send(&wire.BBBSaveRequest{LocalID: 1, Model: client.PackSD0(ann.towers(600, 200))}))
	answer, err := client.Await[*wire.BlueprintSaveResponse](patience(t), ann.Client)
	s.kill()
	check(t, err)
	equal(t, "models saved", len(answer.Models), 200)

	told := map[wire.ObjectID]string{}
	for _, model := range answer.Models {
		told[model.BlueprintID] = string(ann.blueprint(model.BlueprintID))
	}
	equal(t, "blueprints after the restart", f.serve().join("Ann").belongings().Blueprints, told)
}

func TestACrashInBrickModeCostsNoBricks(t *testing.T) {
	t.Parallel()
	f, s := serveFor(t, "Ann")
	ann := s.join("Ann")
	before := ann.View().Count(wire.BagBricks, brickLOT)
	ann.enterBrickMode()
	check(t, ann.TakeBricks(patience(t), brickLOT, 9))
	s.kill()

	view := f.serve().join("Ann").View()
	equal(t, "bricks in the backpack and in use",
		[]int{view.Count(wire.BagBricks, brickLOT), view.Count(wire.BagBricksInBBB, brickLOT)}, []int{before, 0})
}
