package browsertest

import (
	"cmp"
	"encoding/json"
	"os"
	"testing"

	"github.com/chromedp/chromedp"

	"brickyard/internal/browser"
	"brickyard/internal/testserver"
	"brickyard/plan"
)

// lotTab is the plan editor, used by places on the lot.
type lotTab struct {
	*browser.Tab
	t testing.TB
}

// spot is a place in tiles, and in storeys above the ground floor: a fraction is up the walls.
type spot struct{ x, y, up float64 }

// openLot opens somebody's editor. Unless it is for screenshots it is drawn coarsely.
func openLot(t testing.TB, who *testserver.Console) lotTab {
	t.Helper()
	lot := lotTab{browser.Open(t, who.URL), t}
	lot.LogIn(who.Name, who.Password, "/properties")
	if os.Getenv("BRICKYARD_SCREENSHOTS") == "" {
		lot.Coarsen(1280, 720)
	}
	lot.Go("/plan")
	lot.settle()
	return lot
}

func (lot lotTab) settle() {
	lot.t.Helper()
	lot.Wait(`.plan-stage[data-state="drawn"] .brick-view[data-state="drawn"]`)
}

func (lot lotTab) pixel(at spot) browser.Point {
	lot.t.Helper()
	return browser.Eval[browser.Point](lot.Tab, `(({x, y}) => ({X: x, Y: y}))(document.querySelector(".plan-stage").pixelOf(%s, %s, %s))`, at.x, at.y, at.up)
}

func (lot lotTab) click(at spot, modifiers ...chromedp.Modifier) {
	lot.t.Helper()
	lot.ClickAt(lot.pixel(at), chromedp.ButtonModifiers(modifiers...))
}

func (lot lotTab) drag(from, to spot, modifiers ...chromedp.Modifier) {
	lot.t.Helper()
	lot.Drag(lot.pixel(from), lot.pixel(to), modifiers...)
}

// ask makes a plan request beside the page's own, and reads the answer.
func (lot lotTab) ask(name string, fields map[string]any, answer any) {
	lot.t.Helper()
	text := browser.Eval[string](lot.Tab, `import("/static/js/plan/socket.js").then(async ({ PlanSocket }) => {
		window.socketOfTest ??= new PlanSocket({ map: 0, signal: new AbortController().signal });
		return JSON.stringify(await socketOfTest.ask(%s, %s ?? {}));
	})`, name, fields)
	if err := json.Unmarshal([]byte(text), answer); err != nil {
		lot.t.Fatal(err)
	}
}

// saved saves the draft, and gives it as the server has it.
func (lot lotTab) saved() *plan.Plan {
	lot.t.Helper()
	lot.Press("s", chromedp.ModifierCtrl)
	lot.settle()
	lot.Until(`!Object.keys(localStorage).some(key => key.startsWith("draft "))`)
	var draft struct{ Plan json.RawMessage }
	lot.ask("GetDraft", nil, &draft)
	p, err := plan.Read(draft.Plan)
	if err != nil {
		lot.t.Fatal(err)
	}
	return p
}

// wantPieces checks what is at some keys of the draft: the kind of a wall, the set of anything else, or "" for nothing.
func (lot lotTab) wantPieces(want map[string]string) *plan.Plan {
	lot.t.Helper()
	p, got := lot.saved(), map[string]string{}
	for _, piece := range p.Pieces() {
		got[piece.Key()] = cmp.Or(string(piece.Kind), piece.Set, string(piece.Layer))
	}
	for key, what := range want {
		if got[key] != what && (what != something || got[key] == "") {
			lot.t.Errorf("the draft has %q at %s, want %q", got[key], key, what)
		}
	}
	return p
}

const something = "something"
