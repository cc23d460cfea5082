package browser

import (
	"context"
	"slices"
	"strings"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
)

// Point is a place in the page, in CSS pixels.
type Point struct{ X, Y float64 }

// find is JavaScript for the first visible element that matches a selector and holds the texts.
func find(selector string, texts []string) string {
	return script(`[...document.querySelectorAll(%s)].find(e => e.checkVisibility() && %s.every(text => e.textContent.includes(text)))`,
		[]any{selector, append([]string{}, texts...)})
}

// Wait returns once an element is visible that matches a CSS selector, and holds any texts that are given.
func (tab *Tab) Wait(selector string, texts ...string) {
	tab.t.Helper()
	tab.Until(find(selector, texts))
}

// WaitGone returns once there is no such element.
func (tab *Tab) WaitGone(selector string, texts ...string) {
	tab.t.Helper()
	tab.Until("!" + find(selector, texts))
}

// Text is the text of such an element, once there is one.
func (tab *Tab) Text(selector string, texts ...string) string {
	tab.t.Helper()
	tab.Wait(selector, texts...)
	return strings.TrimSpace(Eval[string](tab, find(selector, texts)+`?.innerText ?? ""`))
}

// Middle is the middle of such an element, once it is enabled and idle, and nothing covers it.
func (tab *Tab) Middle(selector string, texts ...string) Point {
	tab.t.Helper()
	tab.Until(`(e => {
		if (!e || e.disabled || e.ariaBusy) return false;
		e.scrollIntoView({ block: "nearest", inline: "nearest", behavior: "instant" });
		const box = e.getBoundingClientRect(), x = box.x + box.width / 2, y = box.y + box.height / 2;
		window.foundByTest = { X: x, Y: y };
		return e.contains(document.elementFromPoint(x, y));
	})(` + find(selector, texts) + `)`)
	return Eval[Point](tab, "window.foundByTest")
}

// Click clicks such an element with the mouse. If the page moves or changes it in that moment, nothing is clicked, and it aims again.
func (tab *Tab) Click(selector string, texts ...string) {
	tab.t.Helper()
	for range mostAims {
		at := tab.Middle(selector, texts...)
		Eval[chromedp.Void](tab, guardAim, selector, append([]string{}, texts...))
		tab.ClickAt(at)
		if Eval[bool](tab, `window.hitByTest?.() ?? true`) {
			return
		}
	}
	tab.t.Fatalf("%d clicks missed %s %q", mostAims, selector, texts)
}

const mostAims = 10

// guardAim keeps a click on anything else from the page. hitByTest ends that, and says whether the click came.
const guardAim = `((selector, texts) => {
	const guarding = new AbortController();
	let isOnTarget = false, isHit = false;
	const guard = event => {
		if (event.type === "pointerdown" || (isOnTarget && event.type === "click")) {
			isOnTarget = event.composedPath().some(e => e.matches?.(selector) && texts.every(text => e.textContent.includes(text)));
		}
		if (!isOnTarget) {
			event.preventDefault();
			event.stopImmediatePropagation();
		}
		isHit ||= isOnTarget && event.type === "click";
	};
	for (const type of ["pointerdown", "mousedown", "pointerup", "mouseup", "click"]) {
		addEventListener(type, guard, { capture: true, signal: guarding.signal });
	}
	window.hitByTest = () => (guarding.abort(), isHit);
})(%s, %s)`

// ClickAt moves the mouse to a place and clicks.
func (tab *Tab) ClickAt(at Point, options ...chromedp.MouseOption) {
	tab.t.Helper()
	tab.Do(chromedp.MouseEvent(chromedp.MouseMoved, at.X, at.Y), chromedp.MouseClickXY(at.X, at.Y, options...))
}

// MoveTo moves the mouse with no button down.
func (tab *Tab) MoveTo(at Point, modifiers ...chromedp.Modifier) {
	tab.t.Helper()
	tab.Do(chromedp.MouseEvent(chromedp.MouseMoved, at.X, at.Y, chromedp.ButtonModifiers(modifiers...)))
}

// Drag presses the left button at one place, and lets it go at another.
func (tab *Tab) Drag(from, to Point, modifiers ...chromedp.Modifier) {
	tab.t.Helper()
	tab.DragWith(from, to, chromedp.ButtonLeft, chromedp.ButtonModifiers(modifiers...))
}

// DragWith is Drag with any button.
func (tab *Tab) DragWith(from, to Point, held ...chromedp.MouseOption) {
	tab.t.Helper()
	tab.Grab(from, held...)
	tab.Pull(Point{(from.X + to.X) / 2, (from.Y + to.Y) / 2}, held...)
	tab.Pull(to, held...)
	tab.Drop(to, held...)
}

// Grab starts a drag. Like Pull and Drop, it has to be told the button.
func (tab *Tab) Grab(at Point, held ...chromedp.MouseOption) {
	tab.t.Helper()
	tab.Do(
		chromedp.MouseEvent(chromedp.MouseMoved, at.X, at.Y, append(slices.Clip(held), chromedp.ButtonNone)...),
		chromedp.MouseEvent(chromedp.MousePressed, at.X, at.Y, append(slices.Clip(held), chromedp.ClickCount(1))...),
	)
}

// Pull carries a drag on.
func (tab *Tab) Pull(to Point, held ...chromedp.MouseOption) {
	tab.t.Helper()
	tab.Do(chromedp.MouseEvent(chromedp.MouseMoved, to.X, to.Y, held...))
}

// ClickWhileDragging clicks the right button while the left one stays down.
func (tab *Tab) ClickWhileDragging(at Point) {
	tab.t.Helper()
	const left, right = 1, 2
	holding := func(buttons int64) chromedp.MouseOption {
		return func(event *input.DispatchMouseEventParams) { event.Buttons = buttons }
	}
	tab.Do(
		chromedp.MouseEvent(chromedp.MousePressed, at.X, at.Y, chromedp.ButtonRight, holding(left|right)),
		chromedp.MouseEvent(chromedp.MouseReleased, at.X, at.Y, chromedp.ButtonRight, holding(left)),
	)
}

// Drop ends a drag.
func (tab *Tab) Drop(at Point, held ...chromedp.MouseOption) {
	tab.t.Helper()
	tab.Do(chromedp.MouseEvent(chromedp.MouseReleased, at.X, at.Y, append(slices.Clip(held), chromedp.ClickCount(1))...))
}

// Hold keeps a key down, named as in KeyboardEvent.key, until the function that it gives is called.
func (tab *Tab) Hold(key string, modifiers ...chromedp.Modifier) (release func()) {
	tab.t.Helper()
	send := func(event input.DispatchKeyEventParams) {
		tab.t.Helper()
		tab.Do(func(ctx context.Context, page *chromedp.Target) (chromedp.Void, error) {
			_, err := cdp.Call(ctx, page, input.DispatchKeyEvent, event)
			return chromedp.Void{}, err
		})
	}
	down := input.DispatchKeyEventParams{Type: input.DispatchKeyEventTypeRawKeyDown, Key: key}
	chromedp.KeyModifiers(modifiers...)(&down)
	send(down)
	return func() { send(input.DispatchKeyEventParams{Type: input.DispatchKeyEventTypeKeyUp, Key: key}) }
}

// Type replaces a field's text by keystrokes. "\r" is Enter.
func (tab *Tab) Type(selector, keys string) {
	tab.t.Helper()
	tab.Click(selector)
	Eval[chromedp.Void](tab, `document.activeElement.select?.()`)
	tab.Press(keys)
}

// Press sends keys to whatever has the focus. Package chromedp/kb names those that are not letters.
func (tab *Tab) Press(keys string, modifiers ...chromedp.Modifier) {
	tab.t.Helper()
	tab.Do(chromedp.KeyEvent(keys, chromedp.KeyModifiers(modifiers...)))
}

// ChooseFiles gives a file input its files.
func (tab *Tab) ChooseFiles(selector string, paths ...string) {
	tab.t.Helper()
	tab.Until(`document.querySelector(%s)`, selector)
	tab.Do(chromedp.SetUploadFiles(chromedp.CSS(selector), paths))
}
