package masonry_test

import (
	"slices"
	"strings"
	"testing"

	"brickyard/bindings"
	"brickyard/plan"
	"brickyard/plan/masonry"
)

func withRules(changes string) (*masonry.Catalog, error) {
	set, err := bindings.Load(bindings.Files{"rules.lua": []byte("return { plan_catalog = { " + changes + " } }")}, bindings.Options{})
	if err != nil {
		return nil, err
	}
	return set.PlanCatalog(), nil
}

func TestAnOperatorAddsSetsAndFurniture(t *testing.T) {
	c, err := withRules(`
		roofs = { candy = { title = "Candy", colors = "pink", pattern = "steep", trim = "pink", cost = { { lot = 31, count = 2 } } } },
		furniture = { plinth = { title = "Plinth", lot = 100201, w = 1, h = 1, blocks = true, back = false,
			bricks = { "brick 2x2 white at 1 0 1", "tile 2x2 black at 1 3 1" } } }`)
	if err != nil {
		t.Fatal(err)
	}
	pieces := c.Build(&plan.Plan{
		W: 3, H: 2, Roofs: []plan.Roof{{W: 3, H: 2, Set: "candy"}}, Furniture: []plan.Furniture{{Item: "plinth", Facing: plan.East}},
	}).Pieces
	roof, plinth := pieces[0], pieces[1]
	if !slices.Equal(roof.Cost, []masonry.Count{{LOT: 31, Count: 12}}) || roof.Bricks[0].Parts[0].Materials[0] != 222 {
		t.Errorf("the roof costs %v and starts with %v", roof.Cost, roof.Bricks[0])
	}
	if len(plinth.Bricks) != 2 || c.FurnitureLOT("plinth") != 100201 || !c.Plan().Furniture["plinth"].Blocks {
		t.Errorf("the plinth is %v", plinth)
	}
}

func TestAWrongRecipeIsRefusedWithItsKey(t *testing.T) {
	stool := func(bricks string) string { return `furniture = { stool = { bricks = { ` + bricks + ` } } }` }
	for changes, want := range map[string]string{
		`walls = { log = { trim = "redd" } }`:                        `walls.log.trim: there is no colour "redd"`,
		`floors = { rug = { colors = "" } }`:                         `floors.rug.colors`,
		`roofs = { tile = { pattern = "flat" } }`:                    `roofs.tile.pattern: must be one of low, steep`,
		`stairs = { wood = { cost = { { lot = 31, count = 0 } } } }`: `stairs.wood.cost[1]: count`,
		`roofs = { tile = { cost = { lot = 31, count = 4 } } }`:      `roofs.tile: cost must be a list`,
		`chest = { cost = { { lot = 7, count = 1 } } }`:              `chest.cost[1]: lot 7`,
		`furniture = { stool = { lot = 100101 } }`:                   `furniture.stool.lot: 100101 is also the lot of bed`,
		`furniture = { stool = { w = 1.5 } }`:                        `furniture.stool: w cannot be`,
		stool(`"brick 2x2 red at 0 0 0", "plate 1x1 red at 1 2 1"`):  `stool.bricks[2], "plate 1x1 red at 1 2 1": overlaps`,
		stool(`"brick 2x2 red at 3 0 0"`):                            `reaches outside`,
		stool(`"brick 5x1 red at 0 0 0"`):                            `no brick is 5x1`,
		stool(`"a red brick"`):                                       `must be like`,
		stool(``):                                                    `furniture.stool.bricks must list`,
	} {
		if _, err := withRules(changes); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %s", changes, err, want)
		}
	}
}
