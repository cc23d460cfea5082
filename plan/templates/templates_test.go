package templates_test

import (
	"crypto/sha256"
	"errors"
	"flag"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"brickyard/plan"
	"brickyard/plan/templates"
)

var seeds = flag.Uint64("seeds", 3, "how many seeds to try for each kind, style and lot")

var (
	styles = []string{"highland", "woodland", "town", "seaside"}
	lots   = [][2]int{{16, 12}, {22, 16}, {32, 32}}
)

func mustMake(t testing.TB, kind, style string, w, h int, seed uint64, c *plan.Catalog) *plan.Plan {
	t.Helper()
	p, err := templates.Make(kind, style, w, h, seed, c)
	if err != nil {
		t.Fatalf("%s %s %dx%d seed %d: %v", style, kind, w, h, seed, err)
	}
	return p
}

// faults lists the problems and warnings of a plan, and what else every template promises.
func faults(p *plan.Plan, c *plan.Catalog) []string {
	obtainable := map[string]bool{}
	for item := range c.Furniture {
		obtainable[item] = item != "plant"
	}
	report := p.Check(plan.Rules{Catalog: c, W: p.W, H: p.H, Cantilever: 1, Obtainable: obtainable})
	var found []string
	for _, issue := range slices.Concat(report.Problems, report.Warnings) {
		found = append(found, fmt.Sprint(issue))
	}
	front := slices.IndexFunc(p.Storeys[0].Edges, func(e plan.Edge) bool { return e.Front })
	if front < 0 || p.Storeys[0].Edges[front].Side != plan.North {
		found = append(found, "no front door faces south")
	}
	return found
}

func TestEveryTemplateIsSoundAndFurnished(t *testing.T) {
	c := defaultCatalog(t)
	for _, kind := range templates.Kinds {
		t.Run(kind, func(t *testing.T) {
			t.Parallel()
			for _, style := range styles {
				for _, lot := range lots {
					for seed := range *seeds {
						p := mustMake(t, kind, style, lot[0], lot[1], seed, c)
						if found := faults(p, c); len(found) > 0 || len(p.Furniture) < 5 {
							t.Fatalf("%s %v seed %d: %d pieces of furniture, and %q", style, lot, seed, len(p.Furniture), found)
						}
					}
				}
			}
		})
	}
}

func TestEachKindHasTheFurnitureOfItsPurpose(t *testing.T) {
	c := defaultCatalog(t)
	for kind, wanted := range map[string][]string{
		"house": {"bed", "stove", "fireplace"}, "cottage": {"bed", "fireplace"}, "inn": {"bed", "counter", "table"},
		"shop": {"bed", "counter"}, "smithy": {"bed", "anvil", "fireplace"}, "workshop": {"workbench"}, "warehouse": {"box", "barrel"},
		"manor": {"bed", "bookcase", "stove"}, "farmhouse": {"bed", "stove"}, "tower": {"bed", "bookcase"},
	} {
		for seed := range *seeds {
			p := mustMake(t, kind, "town", 16, 12, seed, c)
			for _, item := range wanted {
				if !slices.ContainsFunc(p.Furniture, func(f plan.Furniture) bool { return strings.HasSuffix(f.Item, item) }) {
					t.Errorf("the %s of seed %d has no %s", kind, seed, item)
				}
			}
		}
	}
}

func TestOnSmallLotsAKindShrinksAndThenDoesNotFit(t *testing.T) {
	c := defaultCatalog(t)
	for kind, least := range map[string][2]int{
		"house": {8, 7}, "cottage": {6, 5}, "inn": {10, 9}, "shop": {6, 7}, "smithy": {8, 6},
		"workshop": {7, 7}, "warehouse": {9, 7}, "manor": {13, 7}, "farmhouse": {11, 7}, "tower": {7, 8},
	} {
		for seed := range *seeds * 3 {
			w, h := least[0]+int(seed%3*seed%5), least[1]+int(seed%4*seed%5)
			if found := faults(mustMake(t, kind, "woodland", w, h, seed, c), c); len(found) > 0 {
				t.Fatalf("%s %dx%d seed %d: %q", kind, w, h, seed, found)
			}
			for _, lot := range [][2]int{{least[0] - 1, 64}, {64, least[1] - 1}, {1, 1}} {
				if _, err := templates.Make(kind, "woodland", lot[0], lot[1], seed, c); !errors.Is(err, templates.ErrDoesNotFit) {
					t.Fatalf("%s on %v, seed %d: %v", kind, lot, seed, err)
				}
			}
		}
	}
}

// The sum changes when a description or a habit of furniture does, and must not depend on anything else.
func TestASeedGivesTheSamePlanOnAnyMachine(t *testing.T) {
	sum := sha256.New()
	for _, kind := range templates.Kinds {
		sum.Write(mustMake(t, kind, "plain", 22, 16, 7, smallCatalog()).JSON())
	}
	if got, want := fmt.Sprintf("%.8x", sum.Sum(nil)), "ca3f98b7764a3867"; got != want {
		t.Errorf("the plans' sum is %s, not %s", got, want)
	}
}

func TestSeedsGiveOtherShapesAndLargerLotsLargerOnes(t *testing.T) {
	c := smallCatalog()
	for _, kind := range templates.Kinds {
		shapes := map[string]bool{}
		var area [3]int
		for seed := range uint64(10) {
			for i, lot := range lots {
				p := mustMake(t, kind, "plain", lot[0], lot[1], seed, c)
				area[i] += len(p.Foundation)
				if i == 0 {
					shapes[fmt.Sprint(p.Foundation, p.Roofs)] = true
				}
			}
		}
		if len(shapes) < 6 || area[0] >= area[1] || area[1] >= area[2] {
			t.Errorf("%s: %d shapes from 10 seeds, and areas %v", kind, len(shapes), area)
		}
	}
}

func TestBadArgumentsAreNamed(t *testing.T) {
	for _, test := range []struct {
		kind, style string
		w           int
		want        string
	}{
		{"cotage", "plain", 16, `there is no template "cotage"; did you mean "cottage"?`},
		{"inn", "gothic", 16, `there is no style "gothic"; choose from plain`},
		{"inn", "plain", 65, "a lot is 1 to 64 tiles a side, not 65 x 12"},
		{"inn", "plain", 9, "the inn does not fit the lot: it needs 10 x 9 tiles, and the lot is 9 x 12"},
	} {
		if _, err := templates.Make(test.kind, test.style, test.w, 12, 1, smallCatalog()); err == nil || err.Error() != test.want {
			t.Errorf("got %v, want %s", err, test.want)
		}
	}
}

func TestChangedFurnitureStillGivesASoundPlan(t *testing.T) {
	for name, change := range map[string]func(*plan.Catalog){
		"no furniture": func(c *plan.Catalog) { c.Furniture = nil },
		"no rooms":     func(c *plan.Catalog) { c.Rooms = nil },
		"resized": func(c *plan.Catalog) {
			resized := map[string]plan.FurnitureKind{}
			for i, item := range slices.Sorted(maps.Keys(c.Furniture)) {
				resized[item] = plan.FurnitureKind{W: 1 + i%3, H: 1 + i%4, Blocks: i%5 != 0, Back: i%2 == 0}
			}
			c.Furniture = resized
		},
	} {
		c := *defaultCatalog(t)
		change(&c)
		for _, kind := range templates.Kinds {
			if found := faults(mustMake(t, kind, "town", 22, 16, 3, &c), &c); len(found) > 0 {
				t.Errorf("%s, %s: %q", name, kind, found)
			}
		}
	}
}

func TestAStyleWhoseSetIsGoneSaysWhich(t *testing.T) {
	c := smallCatalog()
	delete(c.Roofs, "slate")
	_, err := templates.Make("inn", "plain", 16, 12, 1, c)
	if err == nil || !strings.Contains(err.Error(), `the style "plain"`) || !strings.Contains(err.Error(), "slate") {
		t.Errorf("got %v", err)
	}
}

func BenchmarkMake(b *testing.B) {
	c := defaultCatalog(b)
	for _, lot := range [][2]int{{16, 12}, {32, 32}} {
		for _, kind := range []string{"cottage", "inn", "manor"} {
			b.Run(fmt.Sprintf("%s/%dx%d", kind, lot[0], lot[1]), func(b *testing.B) {
				for seed := uint64(0); b.Loop(); seed++ {
					mustMake(b, kind, "town", lot[0], lot[1], seed, c)
				}
			})
		}
	}
}
