package main

import (
	"os"
	"testing"

	"brickyard/plan"
)

func TestPlanExportGivesTheSameHouseFromATemplateAndItsFile(t *testing.T) {
	inEmptyFolder(t)
	brickyard(t, "plan export --template cottage --lot 16x12 --seed 3 --out a.lxfml").prints(exitDone, "bricks to a.lxfml")
	brickyard(t, "plan export --template cottage --lot 16x12 --seed 3 --out a.json").prints(exitDone)
	brickyard(t, "plan check a.json").prints(exitDone, "no problems")
	brickyard(t, "plan export a.json --out b.lxfml").prints(exitDone)
	a, err := os.ReadFile("a.lxfml")
	check(t, err)
	b, err := os.ReadFile("b.lxfml")
	check(t, err)
	equal(t, "whether the files are the same", string(a) == string(b), true)
	brickyard(t, "model split a.lxfml").prints(exitDone)
}

func TestPlanCommandsSayWhatIsWrong(t *testing.T) {
	inEmptyFolder(t)
	brickyard(t, "plan export --out a").complains(exitUsage, "--template")
	brickyard(t, "plan export --template cotage --out a").complains(exitUsage, "cottage")
	brickyard(t, "plan export --template inn --lot 65x2 --out a").complains(exitUsage, "--lot")
	brickyard(t, "plan export --template inn --lot 2x2 --out a").complains(exitFailed, "does not fit")
	write(t, "slab.json", `{"version": 1, "w": 4, "h": 4, "footing": "stone", "foundation": [{"x": 1, "y": 1}]}`)
	brickyard(t, "plan check slab.json").prints(exitFailed, "problem:", "no_chest")
	write(t, "odd.json", `{"version": 1, "w": "wide"}`)
	brickyard(t, "plan check odd.json").complains(exitFailed, "odd.json: w")
}

func TestPlanExportDoesNotPassOverAPlansMistakes(t *testing.T) {
	inEmptyFolder(t)
	write(t, "typo.json", `{"version": 1, "w": 4, "h": 4, "footing": "stoen", "foundation": [{"x": 1, "y": 1}]}`)
	brickyard(t, "plan export typo.json --out a").complains(exitFailed, "typo.json: footing", `"stone"`)
	write(t, "slab.json", `{"version": 1, "w": 4, "h": 4, "footing": "stone", "foundation": [{"x": 1, "y": 1}]}`)
	brickyard(t, "plan export slab.json --out a").prints(exitDone, "bricks to a", "2 problems", "plan check")

	crowded := plan.New(plan.MaxLot, plan.MaxLot)
	for i := range plan.MaxFurniture + 1 {
		crowded.Furniture = append(crowded.Furniture, plan.Furniture{Tile: plan.Tile{X: i % 64, Y: i / 64}, Item: "stool", Facing: plan.South})
	}
	write(t, "crowded.json", string(crowded.JSON()))
	brickyard(t, "plan export crowded.json --out a").complains(exitFailed, "too large", "1024")
}

func TestPlanCheckKeepsToTheOperatorsLimits(t *testing.T) {
	inEmptyFolder(t)
	brickyard(t, "plan export --template tower --out a.json").prints(exitDone)
	check(t, os.MkdirAll("low", 0o755))
	write(t, "low/rules.lua", `return { plan = { max_storeys = 1 } }`)
	brickyard(t, "plan check a.json --scripts low").prints(exitFailed, "too_many_storeys")
}
