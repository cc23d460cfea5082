package browsertest

import (
	"bytes"
	"context"
	"encoding/base64"
	"image"
	"image/color"
	"image/png"
	"math"
	"net/http"
	"net/http/httptest"
	"slices"
	"testing"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"brickyard/formats/bricks"
	"brickyard/formats/lxfml"
	"brickyard/internal/browser"
	"brickyard/internal/testserver"
	"brickyard/render"
	"brickyard/web/api/shapes"
	"brickyard/web/route"
)

// stage is a tab whose top left corner shows a view, as window.view.
type stage struct {
	*browser.Tab
	t testing.TB
}

const (
	brick2x4, brick1x1, slope2x2           = 3001, 3005, 3039
	redPaint, bluePaint, yellowPaint, pane = 21, 23, 24, 40
)

func newStage(t testing.TB, width, height int) stage {
	t.Helper()
	s := stage{visit(t, testserver.Start(t).Console("Ann", 0), "/none"), t}
	s.run(`window.module = await import("/static/js/view/view.js");
		window.mount = (options) => {
			window.view?.dispose();
			window.view = new module.View(options);
			Object.assign(view.element.style, { position: "fixed", left: 0, top: 0, width: %s + "px", height: %s + "px", zIndex: 99 });
			document.body.append(view.element);
		};
		mount()`, width, height)
	return s
}

// run runs statements, and waits for their effect to be drawn.
func (s stage) run(code string, args ...any) {
	s.t.Helper()
	browser.Eval[bool](s.Tab, "(async () => {"+code+"; await view.drawn(); return true })()", args...)
}

func (s stage) expect(condition string, args ...any) {
	s.t.Helper()
	if !browser.Eval[bool](s.Tab, "Boolean("+condition+")", args...) {
		s.t.Errorf("not so: %s\n%s", condition, browser.Eval[string](s.Tab, `JSON.stringify([view.stats, view.camera])`))
	}
}

func (s stage) project(point [3]float32) browser.Point {
	s.t.Helper()
	return browser.Eval[browser.Point](s.Tab, `view.project(%s)`, point)
}

func (s stage) colorAt(screen image.Image, point [3]float32) color.Color {
	s.t.Helper()
	at := s.project(point)
	return screen.At(int(at.X), int(at.Y))
}

// expectHues checks what colour the screen has where some points are, and gives the screen.
func (s stage) expectHues(when string, want map[[3]float32]string) image.Image {
	s.t.Helper()
	screen := decodePicture(s.t, s.Picture())
	for point, name := range want {
		if got := s.colorAt(screen, point); hue(got) != name {
			s.t.Errorf("%s: %v shows as %v, want %s", when, point, got, name)
		}
	}
	return screen
}

func hue(c color.Color) string {
	switch r, g, b, _ := c.RGBA(); {
	case r > 2*g && r > 2*b:
		return "red"
	case g > 2*r && g > 2*b:
		return "green"
	case b > 2*r:
		return "blue"
	}
	return "grey"
}

func decodePicture(t testing.TB, data []byte) image.Image {
	t.Helper()
	picture, err := png.Decode(bytes.NewReader(data))
	if err != nil {
		t.Fatal(err)
	}
	return picture
}

func oneBrick(design, material int32) []byte {
	return shapes.Pack([]lxfml.Brick{lxfml.NewBrick(design, material, lxfml.At(0, 0, 0))})
}

func towerOf(t testing.TB, bricks int, design int32) []byte {
	t.Helper()
	list, err := lxfml.Bricks(lxfml.Towers(lxfml.TowerSpec{Bricks: bricks, Design: design}))
	if err != nil {
		t.Fatal(err)
	}
	return shapes.Pack(list)
}

// The parts share one server and one tab, which take longer to start than any part to run.
func TestView(t *testing.T) {
	s := newStage(t, 400, 300)
	s.Resize(400, 300)
	s.AllowMotion(true)
	for _, part := range []func(stage){
		viewDrawsEachShapeOnce, viewSendsOnlyChanges, viewShowsGroupsAndOverlays, viewPaintsEachPiece,
		viewPicksBySurface, viewFollowsInput, viewMovesManyBricksAsDots, viewMatchesIcon, viewSurvivesLoss,
	} {
		s.run(`mount()`)
		part(s)
	}
}

func viewDrawsEachShapeOnce(s stage) {
	s.run(`window.calls = 0;
		const gl = view.element.querySelector("canvas").getContext("webgl2"), draw = gl.drawElementsInstanced.bind(gl);
		gl.drawElementsInstanced = (...args) => { calls++; draw(...args); };
		%s.forEach((parts, i) => view.set("m" + i, parts, { position: [4 * i, 0, 0] }))`,
		[][]byte{
			oneBrick(brick2x4, redPaint), oneBrick(brick2x4, bluePaint), oneBrick(brick1x1, redPaint), oneBrick(brick1x1, pane),
			oneBrick(999_001, redPaint), oneBrick(999_002, 12345), // unknown designs share a block
		})
	s.run(`calls = 0; view.frame(undefined, { glide: false })`)
	s.expect(`calls === 4`)
	s.Wait(`.brick-view[data-state=drawn][data-bricks="6"][data-groups="6"][data-studs=true]`)
	s.expect(`view.element.dataset.shapes === "3" && view.element.dataset.drawCalls === "4"`)

	s.run(`calls = 0; for (let i = 0; i < 4; i++) await new Promise(requestAnimationFrame)`)
	s.expect(`calls === 0`)
	s.run(`view.camera = { distance: 900 }`)
	s.expect(`!view.stats.studs && view.stats.triangles === 6 * 12`)
	s.run(`view.remove("m3"); view.remove("never set")`)
	s.expect(`view.stats.drawCalls === 3 && view.stats.bricks === 5`)
	s.run(`view.set("late", %s); view.clear()`, oneBrick(3010, redPaint))
	s.expect(`view.stats.drawCalls === 0 && view.stats.groups === 0`)
}

func viewSendsOnlyChanges(s stage) {
	const page = 64 * 64 // bytes
	s.run(`view.camera = { distance: 2000 }; view.set("first", %s); view.set("big", %s)`, oneBrick(brick1x1, redPaint), towerOf(s.t, 800, brick1x1))
	s.expect(`view.stats.uploaded > %s`, 12*page)
	for _, change := range []string{`view.set("new", parts)`, `view.highlight("new")`, `view.remove("first")`} {
		s.run(`const parts = %s; window.before = view.stats.uploaded;`+change, oneBrick(brick1x1, bluePaint))
		s.expect(`view.stats.uploaded > before && view.stats.uploaded - before <= %s`, 2*page) // one of bricks, one of shadows
	}
}

func viewShowsGroupsAndOverlays(s stage) {
	// The blue brick is turned a quarter round y, so it runs from its origin towards -z.
	red, blue, mirrored := [3]float32{0.4, 0.5, 0.4}, [3]float32{6.4, 0.5, -2}, [3]float32{-5, 0.5, 0.4}
	s.run(`view.set("red", %s); view.set("mirrored", %s);
		view.set("blue", %s, { position: [6, 0, 0], rotation: [Math.SQRT1_2, 0, Math.SQRT1_2, 0], appear: true });
		view.frame(undefined, { glide: false })`,
		oneBrick(brick2x4, redPaint),
		shapes.Pack([]lxfml.Brick{lxfml.NewBrick(brick2x4, redPaint, lxfml.Transformation{-1, 0, 0, 0, 1, 0, 0, 0, 1, -4, 0, 0})}),
		oneBrick(brick2x4, bluePaint))
	first := s.expectHues("at first", map[[3]float32]string{red: "red", blue: "blue"})
	if plain, other := s.colorAt(first, red), s.colorAt(first, mirrored); plain != other {
		s.t.Errorf("a mirrored brick's front is %v, and a plain one's %v", other, plain)
	}

	const behindRed = `{ triangles: [{ points: [-9, -9, 0, 9, -9, 0, 0, 5, 0], color: [0, 1, 0] }], onTop: %s }`
	s.run(`view.overlay("wall", `+behindRed+`);
		view.overlay("pole", { lines: [{ points: [6, 2, 0, 6, 4, 0], color: [0, 1, 0], width: 4 }] })`, false)
	s.expectHues("with overlays", map[[3]float32]string{red: "red", {0, 3, 0}: "green", {6, 3, 0}: "green"})
	s.run(`view.overlay("pole", null); view.overlay("wall", `+behindRed+`)`, true)
	s.expectHues("with one on top", map[[3]float32]string{red: "green", {6, 3, 0}: "grey"})

	s.run(`view.overlay("wall", null); view.remove("red")`)
	before := s.expectHues("after a removal", map[[3]float32]string{red: "grey", blue: "blue"})

	s.run(`view.highlight("blue")`)
	after := decodePicture(s.t, s.Picture())
	for point, lit := range map[[3]float32]bool{blue: true, mirrored: false} {
		if was, is := s.colorAt(before, point), s.colorAt(after, point); lit != (was != is) {
			s.t.Errorf("with the blue brick highlighted, %v goes from %v to %v", point, was, is)
		}
	}
}

// rowOfCubes stands for a game client in which every design has six pieces. They run the wrong way round.
type rowOfCubes struct{}

func (rowOfCubes) Color(int32) (bricks.Color, bool) { return bricks.Color{}, false }

func (rowOfCubes) Mesh(int32) (pieces []bricks.Mesh, ok bool) {
	for x := range 6 {
		cube := bricks.Block([3]float32{float32(x), 0, -1}, [3]float32{float32(x + 1), 1, 0})
		slices.Reverse(cube.Indices)
		pieces = append(pieces, cube)
	}
	return pieces, true
}

func viewPaintsEachPiece(s stage) {
	answer := httptest.NewRecorder()
	request := httptest.NewRequestWithContext(s.t.Context(), http.MethodGet, "/api/shapes?designs=77", nil)
	if err := shapes.Routes(shapes.Options{Source: rowOfCubes{}})[0].Serve(answer, request, route.Caller{}); err != nil {
		s.t.Fatal(err)
	}
	part := lxfml.Part{Design: 77, Materials: []int32{redPaint, bluePaint, 0, pane, bluePaint}, Bones: []lxfml.Transformation{lxfml.At(0, 0, 0)}}
	s.run(`const real = fetch;
		window.fetch = async (path, options) => path.endsWith("designs=77") ? new Response(%s) : real(path, options);
		view.set("row", %s); view.frame("row", { glide: false })`, answer.Body.String(), shapes.Pack([]lxfml.Brick{{Parts: []lxfml.Part{part}}}))
	want := map[[3]float32]string{}
	for x, name := range []string{"red", "blue", "red", "grey", "blue", "red"} {
		want[[3]float32{float32(x) + 0.7, 0.3, 0}] = name
	}
	s.expectHues("with six pieces", want)
	s.expect(`view.stats.drawCalls === 2`)
}

func viewPicksBySurface(s stage) {
	s.run(`view.set("slope", %s); view.set("behind", %s, { position: [-4, 0, 1.1] });
		view.camera = { target: [0, 0.8, 1], yaw: 90, pitch: 0, distance: 30 };
		window.pickAt = (point) => { const { x, y } = view.project(point); return view.pick(x, y); }`,
		oneBrick(slope2x2, redPaint), oneBrick(brick1x1, bluePaint))
	s.expect(`(hit => hit.key === "slope" && Math.hypot(hit.point[0] - 1.2, hit.point[1] - 0.3, hit.point[2] - 0.8) < 1e-3 && hit.normal[0] > 0.99)(pickAt([1.2, 0.3, 0.8]))`)
	s.expect(`pickAt([1.2, 0.8, 1]).key === "behind"`) // inside the slope's box, but above its face
	s.expect(`pickAt([0, 3, 0]) === null`)

	s.run(`view.addEventListener("tap", (event) => { window.tapped = view.pick(event.clientX, event.clientY)?.key; })`)
	s.ClickAt(s.project([3]float32{1.2, 0.3, 0.8}))
	s.expect(`tapped === "slope"`)
	s.Press(kb.Enter)
	s.expect(`tapped === "behind"`)
}

func viewFollowsInput(s stage) {
	from, to := browser.Point{X: 200, Y: 150}, browser.Point{X: 100, Y: 150}
	s.run(`mount({ turning: true }); window.taps = window.moves = 0;
		view.addEventListener("tap", () => taps++); view.addEventListener("camera", () => moves++)`)
	s.Until(`view.camera.yaw > 35 && moves > 1`)
	s.Drag(from, to)
	s.expect(`!view.turning && view.camera.yaw > 70 && taps === 0`)

	s.run(`view.camera = { yaw: 0, distance: 50 }; view.limitTarget({ low: [-1, 0, -1], high: [1, 0, 1] })`)
	s.Drag(from, to, chromedp.ModifierShift)
	s.Press("+" + kb.ArrowRight)
	s.expect(`view.camera.target[0] === 1 && view.camera.yaw === 10 && Math.abs(view.camera.distance - 40) < 1e-6`)

	s.run(`Object.assign(view.controls.bindings, { left: null, keys: {} })`)
	s.Drag(from, to)
	s.Press(kb.ArrowRight)
	s.expect(`view.camera.yaw === 10`)

	s.run(`view.limitTarget(null); view.frame({ low: [10, 0, 10], high: [20, 4, 20] })`)
	s.expect(`view.camera.target[0] === 15 && [[10, 0, 20], [20, 0, 20], [20, 4, 10]].every((corner) =>
		(({ x, y }) => x > 0 && x < 400 && y > 0 && y < 300)(view.project(corner)))`)

	s.run(`view.camera = { distance: 60 }`)
	for _, touch := range []input.DispatchTouchEventParams{
		{Type: "touchStart", TouchPoints: []*input.TouchPoint{{X: 150, Y: 150, ID: new(1.0)}, {X: 200, Y: 150, ID: new(2.0)}}},
		{Type: "touchMove", TouchPoints: []*input.TouchPoint{{X: 150, Y: 150, ID: new(1.0)}, {X: 250, Y: 150, ID: new(2.0)}}},
		{Type: "touchEnd", TouchPoints: []*input.TouchPoint{}},
	} {
		s.Do(func(ctx context.Context, tab *chromedp.Target) (chromedp.Void, error) {
			_, err := cdp.Call(ctx, tab, input.DispatchTouchEvent, touch)
			return chromedp.Void{}, err
		})
	}
	s.Until(`Math.abs(view.camera.distance - 30) < 1e-6`)
}

func viewMovesManyBricksAsDots(s stage) {
	many := make([]lxfml.Brick, 2001)
	for i := range many {
		many[i] = lxfml.NewBrick(brick1x1, redPaint, lxfml.At(0, 0, 0))
	}
	s.run(`view.controls.active = () => true; view.turning = true;
		view.set("many", %s, { position: [3, 0, 0] }); view.camera = { target: [0, 0, 0], yaw: 0, distance: 20 };
		const before = view.stats.frames;
		while (view.stats.frames < before + 2 || view.stats.drawCalls === 0) await new Promise(requestAnimationFrame);
		window.moving = { ...view.stats };
		const canvas = view.element.querySelector("canvas"), gl = canvas.getContext("webgl2"), { x, y } = view.project([3, 0.5, 0]);
		await new Promise(requestAnimationFrame);
		gl.readPixels(x, canvas.height - y, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, window.seen = new Uint8Array(4));
		view.camera = { distance: 900 }; view.controls.active = () => false`, shapes.Pack(many))
	s.expect(`moving.triangles === 0 && moving.drawCalls === 1 && seen[0] > 2 * seen[2]`)
	s.expect(`!view.turning && view.stats.triangles === 2001 * 12`)
}

// The model is lopsided, so a mirror image of it would not pass.
func viewMatchesIcon(s stage) {
	const size = 128
	model := []lxfml.Brick{
		lxfml.NewBrick(brick2x4, redPaint, lxfml.At(0, 0, 0)),
		lxfml.NewBrick(slope2x2, bluePaint, lxfml.At(0, 0.96, -0.8)),
		lxfml.NewBrick(brick1x1, yellowPaint, lxfml.At(2.4, 0.96, 0)),
	}
	icon, err := render.Draw(model, render.ThreeQuarter(size))
	if err != nil {
		s.t.Fatal(err)
	}
	data, err := base64.StdEncoding.DecodeString(browser.Eval[string](s.Tab,
		`module.picture(%s, { width: %s }).then((canvas) => canvas.toDataURL().split(",")[1])`, shapes.Pack(model), size))
	if err != nil {
		s.t.Fatal(err)
	}
	have := flatColors(decodePicture(s.t, data), 80) // perspective shrinks the far faces
	want := flatColors(icon, 200)
	if len(want) < 5 {
		s.t.Fatalf("the icon has too few faces to compare: %v", want)
	}
	for face, at := range want {
		found := false
		for other, there := range have {
			gap := math.Hypot(float64(face.R)-float64(other.R), math.Hypot(float64(face.G)-float64(other.G), float64(face.B)-float64(other.B)))
			found = found || gap < 3 && math.Hypot(float64(at.X-there.X), float64(at.Y-there.Y)) < size/10
		}
		if !found {
			s.t.Errorf("the icon has %v around %v, but the picture has only %v", face, at, have)
		}
	}
}

// flatColors gives the middle of each opaque colour that covers at least so many pixels.
func flatColors(picture image.Image, least int) map[color.NRGBA]image.Point {
	sums, counts := map[color.NRGBA]image.Point{}, map[color.NRGBA]int{}
	for y := range picture.Bounds().Dy() {
		for x := range picture.Bounds().Dx() {
			c, _ := color.NRGBAModel.Convert(picture.At(x, y)).(color.NRGBA)
			sums[c] = sums[c].Add(image.Pt(x, y))
			counts[c]++
		}
	}
	middles := map[color.NRGBA]image.Point{}
	for c, count := range counts {
		if c.A == 255 && count >= least {
			middles[c] = sums[c].Div(count)
		}
	}
	return middles
}

func viewSurvivesLoss(s stage) {
	s.run(`view.set("a", %s); view.frame(undefined, { glide: false });
		window.gl = view.element.querySelector("canvas").getContext("webgl2"); window.loss = gl.getExtension("WEBGL_lose_context")`,
		oneBrick(brick2x4, redPaint))
	s.run(`loss.loseContext()`)
	s.Wait(`.brick-view[data-state=unavailable]`, "Waiting for the graphics card")
	s.run(`loss.restoreContext()`)
	s.Wait(`.brick-view[data-state=drawn]`)
	s.expectHues("once restored", map[[3]float32]string{{0.4, 0.5, 0.4}: "red"})

	s.run(`HTMLCanvasElement.prototype.getContext = () => null; mount(); view.set("a", %s)`, oneBrick(brick2x4, redPaint))
	s.Wait(`.brick-view[data-state=unavailable]`, "needs WebGL 2")
	s.expect(`gl.isContextLost()`) // of the view that was disposed of
}
