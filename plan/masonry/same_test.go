package masonry_test

import (
	"crypto/sha256"
	"fmt"
	"maps"
	"slices"
	"testing"

	"brickyard/plan"
	"brickyard/plan/templates"
)

// A rebuild replaces every model whose bricks differ, and salvage is priced anew, so the laying must not drift unnoticed.
func TestHousesAreBuiltAsTheyAlwaysWere(t *testing.T) {
	const want = "d617e0a6db287357"
	c, sum := builtIn(t), sha256.New()
	styles, odd := slices.Sorted(maps.Keys(c.Plan().Styles)), heaps(t, 200)
	var plans []*plan.Plan
	for i, kind := range templates.Kinds {
		p, err := templates.Make(kind, styles[i%len(styles)], 24, 20, 1, c.Plan())
		if err != nil {
			t.Fatal(err)
		}
		plans = append(plans, p)
	}
	for _, name := range []string{"diagonals", "stairs", "small_roofs", "wider_roofs", "lone_roofs"} {
		plans = append(plans, odd[name])
	}
	for _, p := range plans {
		house := c.Build(p)
		sum.Write(house.LXFML())
		for _, piece := range house.Pieces {
			_, _ = fmt.Fprint(sum, piece.Key(), len(piece.Bricks), piece.Cost)
		}
	}
	if got := fmt.Sprintf("%.8x", sum.Sum(nil)); got != want {
		t.Errorf("the houses' sum is %s, want %s. If you meant to change the built-in catalog, a template or the laying of bricks, "+
			"put the new sum in this test. If not, your change alters houses that stand.", got, want)
	}
}
