package browsertest

import (
	"encoding/json"
	"os"
	"path/filepath"
	"testing"

	"github.com/chromedp/chromedp"

	"brickyard/internal/browser"
	"brickyard/internal/testserver"
	"brickyard/plan"
	"brickyard/plan/templates"
)

// dragClock follows the next move of the pointer into the picture. `timed` is then a promise of the milliseconds.
const dragClock = `(() => {
	const view = document.querySelector(".brick-view"), gl = view.querySelector("canvas").getContext("webgl2"), realFetch = fetch;
	window.fetch = (address, options) => realFetch(address, window.redrawsAll && address.endsWith("/draw")
		? { ...options, body: JSON.stringify({ ...JSON.parse(options.body), shown: undefined }) } : options);
	window.startClock = () => void (window.timed = new Promise((resolve) => {
		let moved, footprint;
		addEventListener("pointermove", ({ timeStamp }) => {
			moved = timeStamp;
			footprint = performance.now() - moved;
		}, { once: true });
		const spans = {}, note = (entries) => entries.forEach((entry) => (spans[entry.name] = entry));
		const measures = new PerformanceObserver((list) => note(list.getEntries()));
		measures.observe({ type: "measure" });
		const frames = new MutationObserver(() => {
			note(measures.takeRecords());
			const answer = spans["plan answer"], pieces = spans["plan pieces"];
			if (view.dataset.state !== "drawn" || !pieces) return;
			gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4));
			const now = performance.now();
			frames.disconnect();
			measures.disconnect();
			resolve({
				footprint, answer: answer.duration, rest: pieces.startTime - answer.startTime - answer.duration,
				pieces: pieces.duration, frame: now - pieces.startTime - pieces.duration, picture: now - moved,
			});
		});
		frames.observe(view, { attributeFilter: ["data-state"] });
	}));
	return true;
})()`

// BenchmarkDrag drags a room across the largest template at 1280 x 720, with every storey, wall and roof shown. From the
// pointer's move, footprint-ms is to the outline and picture-ms to the bricks. That is the server's answer, the wait for the
// pointer to rest, giving the view the pieces, and the frame. Chromium draws in software here: a graphics card has
// no such wait, and a far shorter frame.
func BenchmarkDrag(b *testing.B) {
	server := testserver.Start(b)
	if err := os.WriteFile(filepath.Join(server.Scripts, "rules.lua"), []byte(`return { plan = { lot = { w = 32, h = 24 } } }`), 0o600); err != nil {
		b.Fatal(err)
	}
	server.Reload()
	lot := openLot(b, server.Console("Ada", 0))
	lot.Resize(1280, 720)
	var largest json.RawMessage
	var largestKind string
	pieces := 0
	for _, kind := range templates.Kinds {
		var template struct{ Plan json.RawMessage }
		lot.ask("GetTemplate", map[string]any{"kind": kind}, &template)
		p, err := plan.Read(template.Plan)
		if err != nil {
			b.Fatal(err)
		}
		if n := len(p.Pieces()); n > pieces {
			largest, largestKind, pieces = template.Plan, kind, n
		}
	}
	lot.ask("SaveDraft", map[string]any{"plan": largest, "revision": 0}, &struct{}{})
	lot.Reload()
	lot.settle()
	lot.Press("\t\t2")
	lot.settle()
	b.Logf("the %s has %d pieces and %s bricks", largestKind, pieces, browser.Eval[string](lot.Tab, `document.querySelector(".brick-view").dataset.bricks`))
	browser.Eval[bool](lot.Tab, dragClock)
	lot.Grab(lot.pixel(spot{12.5, 8.5, 0}), chromedp.ButtonLeft)
	ends, step := []browser.Point{lot.pixel(spot{29.5, 19.5, 0}), lot.pixel(spot{30.5, 20.5, 0})}, 0
	pull := func(tab *browser.Tab) {
		step++
		tab.Pull(ends[step%2], chromedp.ButtonLeft)
	}
	pull(lot.Tab)
	lot.Screenshot("lot-largest")

	for _, c := range []struct {
		name       string
		redrawsAll bool
	}{{"changed pieces", false}, {"baseline, everything", true}} {
		b.Run(c.name, func(b *testing.B) {
			browser.Eval[bool](lot.Tab, `window.redrawsAll = %s`, c.redrawsAll)
			sums := map[string]float64{}
			for b.Loop() {
				lot.settle()
				browser.Eval[chromedp.Void](lot.Tab, `startClock()`)
				pull(lot.Tab)
				for part, took := range browser.Eval[map[string]float64](lot.Tab, `timed`) {
					sums[part] += took
				}
			}
			for part, sum := range sums {
				b.ReportMetric(sum/float64(b.N), part+"-ms")
			}
		})
	}
	// Its time is that from one move to the next that the page has dealt with.
	b.Run("without stopping", func(b *testing.B) {
		browser.Eval[bool](lot.Tab, `window.redrawsAll = false`)
		lot.settle()
		for b.Loop() {
			pull(lot.Tab)
		}
	})
}
