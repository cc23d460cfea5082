package browsertest

import (
	"fmt"
	"os"
	"testing"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
	"golang.org/x/text/language"
	"golang.org/x/text/message"

	"brickyard/internal/browser"
	"brickyard/internal/testserver"
	"brickyard/net/wire"
	"brickyard/plan"
)

func labelled(label string) string { return fmt.Sprintf("[aria-label=%q]", label) }

// use clicks a button of the panels, once it is not dead.
func (lot lotTab) use(label string) {
	lot.t.Helper()
	lot.Click("button" + labelled(label) + ":not([aria-disabled=true])")
}

func TestEveryTemplateOpensAndCanBeEdited(t *testing.T) {
	server := testserver.Start(t)
	ann := server.Console("Ann", 0)
	anns, lot := plannerOf(t, server, ann), openLot(t, ann)
	lot.Wait(".build-cost", "Nothing to build")
	lot.use("Walls down")
	lot.use("Foundation")
	lot.use("Templates")
	lot.Until(`document.querySelector(".build-plan img")?.naturalWidth > 0`)
	lot.Screenshot("plan-templates")
	style := answerTo[*wire.TemplateList](anns, &wire.ListTemplates{}).Styles[0]
	lot.Click(".build-styles button")
	lot.Click("dialog button", "Other designs")
	lot.Wait(`.build-plan img[data-address*="seed=1"]`)
	lot.use("Close templates")

	for _, listed := range answerTo[*wire.TemplateList](anns, &wire.ListTemplates{Style: style, Seed: 1}).Templates {
		lot.use("Templates")
		lot.Click(fmt.Sprintf(`.build-plan:has([data-address*="/%s/"])`, listed.Kind))
		lot.WaitGone("dialog")
		priced := fmt.Sprintf(`[data-tip^="%s bricks"]`, message.NewPrinter(language.English).Sprint(listed.Bricks))
		lot.Wait(".build-cost:not(.lagging)" + priced)
		lot.Wait(labelled("Commit") + ":not([aria-disabled])")
		lot.click(spot{0.5, 0.5, 0})
		lot.Wait(".build-cost:not(.lagging):not(" + priced + ")")
	}
	opened := lot.saved()
	lot.use("Roof")
	lot.Click(`[aria-label="Roof materials"] [aria-pressed=false]`)
	lot.use("Auto roof")
	if edited := lot.saved(); len(edited.Roofs) == 0 || edited.Roofs[0].Set == opened.Roofs[0].Set {
		t.Errorf("Auto roof turned the roofs %v into %v", opened.Roofs, edited.Roofs)
	}
}

func TestThePanelsLeadFromProblemsToACommit(t *testing.T) {
	server := testserver.Start(t)
	ann := server.Console("Ann", 0)
	anns, lot := plannerOf(t, server, ann), openLot(t, ann)
	lot.use("Foundation")
	lot.drag(spot{3.5, 3.5, 0}, spot{8.5, 7.5, 0})
	lot.use("Wall it in")
	lot.Wait(`.build-sign[data-tip^="2 problems and 3 warnings"]:not(.lagging)`, "2 problems")
	lot.Click(labelled("Commit"))
	lot.Wait(".build-notes", "Mend 2 problems first.")

	lot.use("Storey up")
	lot.Wait(".build-storeys output", "2 new")
	lot.use("Problems")
	lot.Wait(".build-problems .warning[data-code=no_roof]")
	lot.Click(".build-problems .problem[data-code=no_door]")
	lot.Wait(".build-problems [data-code=no_door][aria-pressed=true]")
	lot.Wait(".build-storeys output", "1 of 1")
	lot.Screenshot("plan-problems")
	lot.Press(kb.Escape) // the list goes, and the tool stays
	lot.WaitGone(".build-problems")
	lot.Wait(labelled("Foundation") + "[aria-pressed=true]")

	// After clicks on the panels the keys are still the lot's, and F6 leads to the panels and back.
	lot.Press(kb.Home + kb.Tab)
	lot.Wait(labelled("Walls up") + "[aria-pressed=true]")
	lot.Press(kb.F6 + kb.ArrowDown + kb.ArrowDown + kb.ArrowDown + kb.Enter + kb.Tab)
	lot.Wait(labelled("Floors") + "[aria-pressed=true]")
	lot.Wait(labelled("Storey up") + ":focus")
	lot.Wait(labelled("Turn right") + "[aria-disabled]")
	lot.Press(kb.F6 + kb.Tab + kb.Tab)
	lot.Wait(labelled("Walls down") + "[aria-pressed=true]")
	lot.settle()
	lot.click(spot{5.5, 5.5, 0}, chromedp.ModifierShift)

	lot.use("Furniture")
	lot.click(spot{3.5, 3.5, 0})
	lot.use("Bed")
	lot.use("Turn left")
	lot.Wait(labelled("Bed, facing east") + ` img[src*="facing=east"]`)
	lot.Wait(labelled("Bed")+" .build-count:not(.short)", "0")
	lot.click(spot{6.5, 4.5, 0})
	lot.Wait(labelled("Bed")+" .build-count.short", "−1")
	lot.Screenshot("plan-furniture")

	lot.Resize(900, 600) // in whole pixels, which the wheel goes by
	const place = `document.querySelector('[aria-label="Pieces of furniture"]').scrollLeft`
	lot.use("Pieces of furniture: more")
	lot.Wait(labelled("Pieces of furniture: back") + ":not([aria-disabled])")
	paged, row := browser.Eval[float64](lot.Tab, place), lot.Middle(labelled("Pieces of furniture"))
	lot.Do(chromedp.MouseEvent(input.DispatchMouseEventTypeMouseWheel, row.X, row.Y, func(wheel *input.DispatchMouseEventParams) {
		wheel.DeltaX, wheel.DeltaY = 1, -50
	}))
	lot.Until(place+" === %s", paged-50)
	lot.use("Openings")
	lot.click(spot{5.5, 8, 0})
	lot.use("Furniture")
	lot.Until(place+" === %s", paged-50)

	lot.use("Cost")
	lot.Wait(".build-limits", "Furniture1 of 1,024")
	lot.Screenshot("plan-breakdown")
	lot.Wait(".build-sign", "No problems")
	lot.use("Commit")
	lot.Until(`location.hash === "#/house"`)
	if project, err := plan.Read([]byte(anns.house().Project)); err != nil || len(project.Furniture) != 1 || project.Furniture[0].Facing != plan.East {
		t.Errorf("the project is %+v, %v; want one with a bed that faces east", project, err)
	}
}

func TestAPlanGoesIntoTheLibraryAndBackOnTheLot(t *testing.T) {
	lot := openLot(t, testserver.Start(t).Console("Ann", 0))
	lot.use("Walls down")
	lot.use("Room")
	lot.drag(spot{1.5, 1.5, 0}, spot{4.5, 2.5, 0})
	lot.drag(spot{1.5, 5.5, 0}, spot{3.5, 7.5, 0})
	lot.settle()
	lot.Screenshot("plan-room")

	lot.use("Library")
	lot.Click("dialog button", "Save the draft")
	lot.Type("dialog input", "<b>Two huts\r")
	lot.Wait(".build-plan", "<b>Two huts", "4 × 7")
	lot.Click("dialog button", "Save an area")
	lot.drag(spot{1.5, 1.5, 0}, spot{4.5, 2.5, 0})
	lot.Type("dialog input", "<b>Two huts\r")
	lot.Wait("dialog [role=alert]")
	lot.Type("dialog input", "Shed\r")
	lot.Wait(".build-notes", "Shed is in your library.")

	lot.use("Library")
	lot.Wait(".build-plan", "Shed", "4 × 2")
	lot.Screenshot("plan-library")
	lot.use("Delete <b>Two huts")
	lot.Click("dialog button.danger")
	lot.WaitGone(".build-plan", "Two huts")
	lot.use("Place Shed")
	lot.use("Turn right")
	lot.click(spot{9.5, 4.5, 0})
	columns := map[int]int{}
	for _, footing := range lot.saved().Foundation {
		if footing.X > 5 {
			columns[footing.X]++
		}
	}
	if len(columns) != 2 || columns[9] != 4 {
		t.Errorf("the turned shed has these tiles in each column: %v; want 2 columns of 4, under the pointer", columns)
	}
}

func TestACoBuilderSavesButCannotCommit(t *testing.T) {
	server := testserver.Start(t)
	ann, bob := server.Console("Ann", 0), server.Console("Bob", 0)
	bobs := plannerOf(t, server, bob)
	house := answerTo[*wire.House](bobs, &wire.SetCoBuilder{Name: "Ann", Allowed: true})
	lot := openLot(t, ann)
	lot.Go(fmt.Sprint("/plan/Bob/", house.Map))
	lot.Wait(labelled("Commit") + `[data-tip^="Only Bob"]`)
	lot.use("Templates")
	lot.use("Cottage")
	lot.Wait(".build-cost:not(.lagging) img")
	lot.Wait(".build-sign", "No problems")
	lot.Click(labelled("Commit") + "[aria-disabled=true]")
	lot.Wait(".build-notes", "Only Bob can commit.")
	if os.Getenv("BRICKYARD_SCREENSHOTS") != "" {
		lot.use("Material brush")
		lot.settle()
		lot.Screenshot("plan-brush")
		lot.Resize(1600, 1000)
		lot.use("Roof")
		lot.use("Terrace")
		lot.Screenshot("plan-terrace")
	}

	lot.use("Close")
	lot.Until(`location.hash === %s`, fmt.Sprint("#/house/Bob/", house.Map))
	if draft := bobs.draft(); draft.Report.Pieces == 0 || bobs.house().Project != "" {
		t.Errorf("the draft has %d pieces, and the project is %.40q; want the cottage as the draft alone", draft.Report.Pieces, bobs.house().Project)
	}
}
