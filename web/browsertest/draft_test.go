package browsertest

import (
	"fmt"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"brickyard/client"
	"brickyard/internal/browser"
	"brickyard/internal/testserver"
	"brickyard/net/wire"
)

// planner makes plan requests beside the browser, as another tab or the game would.
type planner struct {
	t      *testing.T
	socket *client.Socket
}

func plannerOf(t *testing.T, server *testserver.Server, who *testserver.Console) planner {
	t.Helper()
	socket, err := client.OpenSocket(t.Context(), server.HTTP, client.SocketLogin{Account: who.Name, Password: who.Password})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = socket.Close() })
	return planner{t, socket}
}

func answerTo[T wire.Message](p planner, request wire.Message) T {
	p.t.Helper()
	answer, err := client.Ask[T](p.t.Context(), p.socket, request)
	if err != nil {
		p.t.Fatal(err)
	}
	return answer
}

func (p planner) draft() *wire.PlanDraft {
	p.t.Helper()
	return answerTo[*wire.PlanDraft](p, &wire.GetDraft{})
}

func (p planner) save(plan wire.Document) *wire.PlanDraft {
	p.t.Helper()
	return answerTo[*wire.PlanDraft](p, &wire.SaveDraft{Plan: plan, Revision: p.draft().Revision})
}

// footingsPlan is JavaScript for a plan that is told from others by its number of foundation tiles.
const footingsPlan = `(n => ({ version: 1, w: 16, h: 12, footing: "stone",
	foundation: Array.from({ length: n }, (_, i) => ({ x: i - 16 * (i >> 4), y: i >> 4 })) }))`

// bareDraft is a draft without the editor around it, on a connection that a test can spoil.
type bareDraft struct {
	*browser.Tab
	t *testing.T
}

func openBareDraft(t *testing.T, who *testserver.Console) bareDraft {
	t.Helper()
	d := bareDraft{visit(t, who, "/none"), t}
	d.open()
	return d
}

// open gives the page `draft`, `notes`, `socket`, `link` (its WebSocket) and `lose`, which is "saves", "answers" or nothing.
func (d bareDraft) open() {
	d.t.Helper()
	d.Wait("nav")
	d.do(`
		window.footings = ` + footingsPlan + `;
		window.realSend ??= WebSocket.prototype.send;
		WebSocket.prototype.send = function (frame) {
			window.link = this;
			const lost = frame.includes('"SaveDraft"') && window.lose;
			if (lost !== "saves") realSend.call(this, frame);
			if (lost === "answers") this.onmessage = ({ data }) => data.includes('"PlanDraft"') && this.close();
		};
		const { PlanSocket } = await import("/static/js/plan/socket.js"), { openDraft } = await import("/static/js/plan/draft.js");
		const { signal } = (window.leaving = new AbortController());
		window.draft = await openDraft((window.socket = new PlanSocket({ signal })), signal);
		window.notes = [];
		draft.addEventListener("note", ({ detail }) => notes.push(detail.text));`)
}

func (d bareDraft) do(code string) {
	d.t.Helper()
	browser.Eval[bool](d.Tab, "(async () => {"+code+"; return true })()")
}

func (d bareDraft) await(tiles int, status string) {
	d.t.Helper()
	d.Until(`(draft.plan.foundation?.length ?? 0) === %s && draft.status === %s`, tiles, status)
}

func (d bareDraft) plan(tiles int) wire.Document {
	d.t.Helper()
	return wire.Document(browser.Eval[string](d.Tab, `JSON.stringify(footings(%s))`, tiles))
}

func (d bareDraft) wantStored(p planner, tiles int) {
	d.t.Helper()
	if got := browser.Eval[int](d.Tab, `JSON.parse(%s).foundation?.length ?? 0`, p.draft().Plan); got != tiles {
		d.t.Fatalf("the server's draft has %d tiles, want %d", got, tiles)
	}
}

func TestADraftOutlastsEveryMishap(t *testing.T) {
	server := testserver.Start(t)
	ann := server.Console("Ann", 0)
	other := plannerOf(t, server, ann)
	d := openBareDraft(t, ann)

	// A reload before the save, after which it saves by itself. From here on, the page's short pauses are shorter still.
	d.do(`window.lose = "saves"; draft.apply(footings(1))`)
	d.Reload()
	d.wantStored(other, 0)
	d.do(`const real = setTimeout; window.setTimeout = (then, delay) => real(then, window.hurry && delay <= 3000 ? delay / 10 : delay); window.hurry = true`)
	d.open()
	d.await(1, "saved")
	d.wantStored(other, 1)
	d.Until(`notes.join().includes("are back") && localStorage.length === 0 && draft.isChecked && draft.report.pieces === 1`)

	// A save that arrives, though its answer does not, while the editing goes on.
	d.do(`lose = "answers"; draft.apply(footings(2)); await draft.save().catch(() => {}); lose = ""; draft.apply(footings(3))`)
	d.do(`draft.save()`)
	d.await(3, "saved")
	d.wantStored(other, 3)
	if saves := other.draft().Revision; saves != 3 {
		t.Errorf("%d saves arrived, want 3", saves)
	}

	// A restart, with an edit while the server is away.
	server.Close()
	d.do(`draft.apply(footings(4))`)
	d.await(4, "offline")
	d.Wait(".banner")
	server.Restart()
	d.await(4, "saved")
	d.WaitGone(".banner")
	other = plannerOf(t, server, ann)
	d.wantStored(other, 4)

	// The end of the session.
	d.do(`hurry = false; lose = "saves"; draft.apply(footings(5)); await fetch("/api/session", { method: "DELETE", headers: { "Content-Type": "application/json" } }); link.close()`)
	d.Wait("form [role=alert]", "Your session has ended.")
	d.do(`leaving.abort(); await draft.close(); lose = ""`)
	d.Wait(".toast", "This browser keeps them")
	d.Press(ann.Name + kb.Tab + ann.Password + kb.Enter)
	d.open()
	d.Until(`draft.plan.foundation.length === 5`)

	// Closing or hiding the tab saves at once. From here on, no pause ends.
	d.do(`await draft.save(); window.setTimeout = () => 0; draft.apply(footings(7)); dispatchEvent(new Event("pagehide"))`)
	d.await(7, "saved")
	d.wantStored(other, 7)
	d.do(`draft.apply(footings(8)); Object.defineProperty(document, "hidden", { value: true }); document.dispatchEvent(new Event("visibilitychange"))`)
	d.await(8, "saved")

	// It asks first only if the browser cannot keep the edits.
	const closesUnasked = `dispatchEvent(new Event("beforeunload", { cancelable: true }))`
	if !browser.Eval[bool](d.Tab, `draft.apply(footings(9)), `+closesUnasked) {
		t.Error("closing the tab asks first, though the browser has the edits")
	}
	if browser.Eval[bool](d.Tab, `Storage.prototype.setItem = () => { throw new Error("full") }, draft.apply(footings(10)), `+closesUnasked) {
		t.Error("closing the tab does not ask first, though the browser's storage is full")
	}

	// Leaving the page.
	d.do(`draft.apply(footings(6)); leaving.abort(); await draft.close()`)
	d.wantStored(other, 6)
	d.Until(`link.readyState === WebSocket.CLOSED && localStorage.length === 0`)
}

func TestTwoEditorsNeverOverwriteEachOtherUnasked(t *testing.T) {
	server := testserver.Start(t)
	ann := server.Console("Ann", 0)
	other := plannerOf(t, server, ann)
	d := openBareDraft(t, ann)

	other.save(d.plan(1))
	d.await(1, "saved")
	d.Until(`notes.join().includes("changed elsewhere") && draft.canUndo`)

	// The editor is kept from saving until the other has.
	clash := func(mine, theirs int) {
		t.Helper()
		browser.Eval[bool](d.Tab, `(lose = "saves", draft.apply(footings(%s)), true)`, mine)
		other.save(d.plan(theirs))
		d.do(`lose = ""; if (draft.status === "saving") link.close()`)
		d.Wait("dialog", "changed elsewhere")
		d.await(mine, "conflict")
		d.wantStored(other, theirs)
	}
	clash(2, 3)
	d.Screenshot("draft-conflict")
	d.Click("dialog button", "Take theirs")
	d.await(3, "saved")
	d.do(`draft.undo(); await draft.save()`)
	d.wantStored(other, 2)

	// A save that fell due while the question was open does not ask it again.
	clash(4, 5)
	d.do(`dispatchEvent(new Event("pagehide"))`)
	d.Press(kb.Escape)
	d.Until(`notes.join().includes("Save to choose")`)
	d.do(`await socket.ask("GetHouse"); await socket.ask("GetHouse"); await socket.ask("GetHouse")`) // a save would have been refused by now
	if browser.Eval[bool](d.Tab, `!!document.querySelector("dialog")`) {
		t.Fatal("the question came back as soon as it was put off")
	}
	d.do(`draft.save()`)
	d.Click("dialog button", "Keep mine")
	d.await(4, "saved")
	d.wantStored(other, 4)
	d.do(`draft.undo(); await draft.save()`)
	d.wantStored(other, 5)

	// Undoing one's own side of it leaves nothing to ask.
	clash(20, 21)
	d.Press(kb.Escape)
	d.do(`draft.undo(); await draft.save()`)
	d.await(21, "saved")

	// An undo that is held up until the other's save has been heard of takes back one's own change, and not that one.
	d.do(`draft.apply(footings(22)); await draft.save();
		const heard = Promise.withResolvers(), ask = socket.ask.bind(socket);
		let isChanged = false;
		socket.ask = (...request) => ask(...request).then((answer) => {
			isChanged ||= answer.plan?.foundation.length === 23;
			if (isChanged && request[0] === "GetStore") setTimeout(heard.resolve);
			return answer;
		});
		draft.edits.make({ step: "undo" }, () => heard.promise.then(() => draft.undo()))`)
	other.save(d.plan(23))
	d.await(21, "conflict")
	d.Click("dialog button", "Take theirs")
	d.await(23, "saved")

	// A commit is of the plan that was seen, even if another one is chosen on the way.
	clash(6, 7)
	d.do(`window.outcome = draft.commit().catch((error) => error.code)`)
	d.Click("dialog button", "Take theirs")
	if got := browser.Eval[string](d.Tab, `outcome`); got != "conflict" {
		t.Errorf("the commit ended with %q", got)
	}

	d.do(`for (let n = 8; n < 190; n++) draft.apply(footings(n));
		for (let n = 189; n > 7; n--) { if (draft.plan.foundation.length !== n) throw new Error("undo to " + n); draft.undo(); }
		while (draft.canRedo) draft.redo()`)
	d.Until(`draft.isChecked && draft.report.pieces === 189 && JSON.stringify(draft.plan) === JSON.stringify(footings(189))`)

	// Nor is a plan committed that arrives from elsewhere as the button is pressed.
	d.do(`await draft.save(); draft.addEventListener("plan", () => window.outcome = draft.commit().catch((error) => error.code))`)
	other.save(d.plan(0))
	d.await(0, "saved")
	if got := browser.Eval[string](d.Tab, `outcome.then(String)`); got != "conflict" {
		t.Errorf("the commit of a plan that had just arrived ended with %q", got)
	}
}

// A browser may keep a page that was left, for its Back button. An account has only eight sockets.
func TestAPageThatWasLeftHoldsNoSocket(t *testing.T) {
	server := testserver.Start(t)
	tab := visit(t, server.Console("Ann", 0), "/none")
	site := browser.Eval[string](tab, "location.origin")
	for visits := range 2 {
		tab.Do(chromedp.Navigate(fmt.Sprintf("%s/?visit=%d#/none", site, visits)))
		browser.Eval[bool](tab, `import("/static/js/plan/socket.js").then(({ PlanSocket }) => {
			window.sockets = Array.from({ length: 5 }, () => new PlanSocket({ signal: new AbortController().signal }));
			return true })`)
		for i := range 5 {
			tab.Until(`sockets[%s].ask("GetDraft").catch(() => false)`, i)
		}
	}
}
