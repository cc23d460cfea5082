package browsertest

import (
	"slices"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
	"github.com/google/go-cmp/cmp"

	"brickyard/internal/browser"
	"brickyard/internal/testserver"
	"brickyard/net/wire"
	"brickyard/plan"
)

// holdStrokes keeps finished strokes from the server, until letStrokesGo or a reload. Previews still pass.
func (lot lotTab) holdStrokes() {
	lot.t.Helper()
	browser.Eval[bool](lot.Tab, `(() => {
		const real = (window.realFetch ??= fetch);
		window.gate = Promise.withResolvers();
		window.fetch = async (address, options) => {
			if (String(options?.body).includes('"keep":true')) await Object.assign(gate, { isHolding: true }).promise;
			return real(address, options);
		};
		return true;
	})()`)
}

func (lot lotTab) letStrokesGo() {
	lot.t.Helper()
	browser.Eval[bool](lot.Tab, `(gate.resolve(), window.fetch = realFetch, true)`)
}

// leaveUnanswered presses the browser's Back button while a stroke is held, and then lets the editor finish.
func (lot lotTab) leaveUnanswered() {
	lot.t.Helper()
	lot.Until(`gate.isHolding`)
	browser.Eval[bool](lot.Tab, `(history.back(), true)`)
	lot.WaitGone(".plan-stage")
	lot.letStrokesGo()
	lot.Until(`!Object.keys(localStorage).some(key => key.startsWith("draft "))`)
}

func hasFooting(t *testing.T, document wire.Document, x, y int) bool {
	t.Helper()
	p, err := plan.Read([]byte(document))
	if err != nil {
		t.Fatal(err)
	}
	return slices.ContainsFunc(p.Foundation, func(footing plan.Footprint) bool { return footing.X == x && footing.Y == y })
}

func TestUnansweredStrokesOutlastTheEditor(t *testing.T) {
	server := testserver.Start(t)
	ada := server.Console("Ada", 0)
	lot, other := openLot(t, ada), plannerOf(t, server, ada)
	room := func(x, y float64) {
		t.Helper()
		lot.Press("2")
		lot.drag(spot{x + 0.5, y + 0.5, 0}, spot{x + 2.5, y + 1.5, 0})
	}

	// After Back they go on to the server, the one that has not been sent too.
	lot.holdStrokes()
	room(1, 1)
	room(6, 1)
	lot.leaveUnanswered()
	if draft := other.draft().Plan; !hasFooting(t, draft, 1, 1) || !hasFooting(t, draft, 6, 1) {
		t.Fatalf("after Back the server's draft is %s, want two rooms", draft)
	}

	// After a reload they are made in their order, with an undo that reaches past them.
	lot.Go("/plan")
	lot.settle()
	room(1, 6)
	room(6, 6)
	lot.settle()
	lot.holdStrokes()
	room(11, 6)
	lot.Press("zz", chromedp.ModifierCtrl)
	lot.Press("5")
	lot.click(spot{2.5, 6, 0.6})
	lot.Until(`gate.isHolding`)
	lot.Reload()
	lot.settle()
	lot.wantPieces(map[string]string{"0/north/2/6": "door", "0/floor/6/6": "", "0/floor/11/6": ""})

	// In an outage the editor can be closed, and they wait in the browser.
	lot.holdStrokes()
	room(11, 1)
	lot.Until(`gate.isHolding`)
	browser.Eval[bool](lot.Tab, `(gate.reject(new TypeError("Failed to fetch")), true)`)
	lot.Wait(".plan-tip", "1 edit will be made")
	lot.Press(kb.Escape + kb.Escape)
	lot.Wait(".toast", "This browser keeps them")
	lot.letStrokesGo()
	lot.Go("/plan")
	lot.settle()
	lot.wantPieces(map[string]string{"0/north/2/6": "door", "0/floor/11/1": something})

	// Logging out, as from another tab, keeps them for the next login.
	lot.holdStrokes()
	room(6, 9)
	lot.Until(`gate.isHolding`)
	browser.Eval[bool](lot.Tab, `fetch("/api/session", { method: "DELETE", headers: { "Content-Type": "application/json" } }).then(r => r.ok)`)
	lot.letStrokesGo()
	lot.Wait("form [role=alert]", "Your session has ended.")
	lot.LogIn(ada.Name, ada.Password, "/plan")
	lot.settle()
	lot.wantPieces(map[string]string{"0/floor/11/1": something, "0/floor/6/9": something})

	// A template is asked for again on the next connection, and by the next editor.
	browser.Eval[bool](lot.Tab, `(send => !!(WebSocket.prototype.send = function (frame) {
		if (!frame.includes('"GetTemplate"')) return send.call(this, frame);
		window.tries = (window.tries ?? 0) + 1;
		this.close();
	}))(WebSocket.prototype.send)`)
	lot.use("Templates")
	lot.use("Cottage")
	lot.Until(`window.tries > 1`)
	lot.Reload()
	lot.settle()
	cottage, err := plan.Read([]byte(answerTo[*wire.PlanTemplate](other, &wire.GetTemplate{Kind: "cottage"}).Plan))
	if diff := cmp.Diff(cottage, lot.saved()); err != nil || diff != "" {
		t.Errorf("the draft is not the cottage: %v\n%s", err, diff)
	}
}

func TestCommitWaitsForUnansweredStrokes(t *testing.T) {
	server := testserver.Start(t)
	ada := server.Console("Ada", 0)
	other := plannerOf(t, server, ada)
	other.save(answerTo[*wire.PlanTemplate](other, &wire.GetTemplate{Kind: "cottage"}).Plan)
	lot := openLot(t, ada)
	commitAfterStroke := func(x float64) {
		t.Helper()
		lot.holdStrokes()
		lot.Press("1")
		lot.click(spot{x + 0.5, 0.5, 0})
		lot.use("Commit")
		lot.Wait(labelled("Commit") + "[aria-busy=true]")
	}

	commitAfterStroke(0)
	lot.leaveUnanswered()
	if project := other.house().Project; project != "" || !hasFooting(t, other.draft().Plan, 0, 0) {
		t.Fatalf("after leaving during the wait the project is %.40q; want none, and the stroke in the draft", project)
	}

	lot.Go("/plan")
	lot.settle()
	commitAfterStroke(1)
	lot.letStrokesGo()
	lot.Until(`location.hash === "#/house"`)
	if !hasFooting(t, other.house().Project, 1, 0) {
		t.Error("the project lacks the stroke that was made before Commit was clicked")
	}
}

func TestADraftPausesAfterARefusedLogin(t *testing.T) {
	server := testserver.Start(t)
	ann := server.Console("Ann", 0)
	other := plannerOf(t, server, ann)
	d := openBareDraft(t, ann)

	// Logins name a character that the account lacks. The long pause ends when the test says so.
	d.do(`const send = WebSocket.prototype.send, real = setTimeout;
		Object.assign(window, { logins: 0, character: "Nobody" });
		WebSocket.prototype.send = function (frame) {
			const isLogin = frame.includes('"Login"');
			logins += isLogin;
			send.call(this, isLogin ? frame.replace("Ann", character) : frame);
		};
		window.setTimeout = (then, delay) => (delay === 20_000 ? (window.endPause = then, 0) : real(then, delay));
		link.close()`)
	d.Until(`window.endPause`)
	d.do(`for (let n = 1; n <= 3; n++) { draft.apply(footings(n)); await draft.save().catch((error) => (window.refusal = error)); }`)
	d.await(3, "offline")
	if logins := browser.Eval[int](d.Tab, `logins`); logins != 1 {
		t.Errorf("%d logins were tried, want none after the refused one", logins)
	}
	d.Until(`refusal.code !== "unreachable" && localStorage.length === 1`)

	d.do(`character = "Ann"; await endPause(); await draft.save()`)
	d.wantStored(other, 3)
}
