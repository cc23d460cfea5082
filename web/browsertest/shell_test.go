package browsertest

import (
	"fmt"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"brickyard/internal/browser"
	"brickyard/internal/testserver"
)

func TestAPageOutlastsAnOutageAndTheEndOfItsSession(t *testing.T) {
	ann := testserver.Start(t).Console("Ann", 0)
	tab := visit(t, ann, fmt.Sprint("/players/", ann.Character))
	tab.Wait(".bags")

	browser.Eval[bool](tab, `(window.realFetch = fetch, window.fetch = () => Promise.reject(new TypeError("away")), true)`)
	tab.Click(".tabs a", "Ledger")
	tab.Wait("main .empty", "cannot be reached")
	tab.Wait(".banner")
	browser.Eval[bool](tab, `(window.fetch = realFetch, true)`)
	tab.Wait(".tabs a[aria-current]:focus", "Ledger")
	tab.WaitGone(".banner")

	tab.Press(kb.Tab + kb.Enter)
	tab.Wait(".tabs a[aria-current]:focus", "Lost work")

	tab.Until(`import("/static/js/api.js").then((api) => api.send("DELETE", "/api/session"))`)
	tab.Wait("form [role=alert]", "Your session has ended.")
	tab.Press(ann.Name + kb.Tab + ann.Password + kb.Enter)
	tab.Wait(".tabs a[aria-current]", "Lost work")
}

func TestAnAnswerWaitsForAClickToEnd(t *testing.T) {
	tab := visit(t, testserver.Start(t).Console("Ann", 0), "/none")
	link := tab.Middle(".side-bar a", "Properties")
	tab.Grab(link, chromedp.ButtonLeft)
	tab.Until(`import("/static/js/api.js").then(async (api) => {
		const real = fetch;
		window.fetch = async () => ({ ok: true, json: () => ({}) });
		api.get("/api/session").then(() => (window.answered = true));
		window.fetch = real;
		return new Promise((resolve) => setTimeout(resolve, 0, true));
	})`)
	if browser.Eval[bool](tab, `Boolean(window.answered && document.querySelector("a:active"))`) {
		t.Error("a page could redraw while its link was held down")
	}
	tab.Drop(link, chromedp.ButtonLeft)
	tab.Until("window.answered")
}
