package browsertest

import (
	"testing"

	"brickyard/internal/browser"
)

// viewBench drives the view's own scene and renderer, without waiting for the screen. Each step gives the
// milliseconds of script, and those until the picture is finished.
const viewBench = `
	const load = (name) => import("/static/js/view/" + name + ".js");
	const [{ Scene }, { Camera }, { Renderer }, { library }] = await Promise.all(["scene", "camera", "renderer", "library"].map(load));
	const models = %s.map((packed) => module.unpack(packed)), count = %s;
	await library.load(models);
	const gl = document.createElement("canvas").getContext("webgl2", { alpha: false });
	const renderer = new Renderer(gl), scene = new Scene(), camera = new Camera(), tally = {};
	const place = (i) => scene.set("m" + i, models[i %% models.length], { position: [i %% 20 * 12, 0, Math.floor(i / 20) * 12] });
	const placeAll = () => { for (let i = 0; i < count; i++) place(i); };
	placeAll();
	renderer.resize(1280, 720, 1);
	camera.aspect = 1280 / 720;
	camera.go(camera.fitted(scene.bounds()), false);

	const instanced = gl.drawElementsInstanced.bind(gl);
	let calls = 0, each = Infinity;
	gl.drawElementsInstanced = (mode, indices, type, offset, instances) => {
		const sent = gl.getVertexAttrib(3, gl.VERTEX_ATTRIB_ARRAY_BUFFER_BINDING);
		gl.bindBuffer(gl.ARRAY_BUFFER, sent);
		for (let first = 0; first < instances; first += each, calls++) {
			if (each < Infinity) pointAt(first);
			instanced(mode, indices, type, offset, Math.min(each, instances - first));
		}
		pointAt(0);
	};
	const pointAt = (first) => {
		for (let i = 0; i < 3; i++) gl.vertexAttribPointer(3 + i, 4, gl.FLOAT, false, 64, 64 * first + 16 * i);
		gl.vertexAttribIPointer(6, 2, gl.UNSIGNED_INT, 64, 64 * first + 48);
	};
	window.step = ({ bricksPerCall, change, detail = "bodies" }) => {
		each = bricksPerCall || Infinity;
		calls = 0;
		const start = performance.now();
		if (change === "one") place(7);
		if (change === "all") { scene.clear(); placeAll(); }
		camera.orbit(1, 0);
		renderer.draw(scene, camera, null, 0, detail, tally);
		const script = performance.now() - start;
		gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4));
		return { script, frame: performance.now() - start, calls: calls || tally.drawCalls };
	};
	step({})`

// BenchmarkView draws 50,000 bricks, as 500 models of 10 shapes, at 1280 x 720, from too far for studs.
// Chromium draws in software here, so script-ms is the figure that carries over to a graphics card.
func BenchmarkView(b *testing.B) {
	const models, bricksEach = 500, 100
	var towers [][]byte
	for _, design := range []int32{3001, 3002, 3003, 3004, 3005, 3010, 3020, 3022, 3039, 3068} {
		towers = append(towers, towerOf(b, bricksEach, design))
	}
	s := newStage(b, 16, 16)
	s.run(viewBench, towers, models)

	type step map[string]any
	for _, c := range []struct {
		name string
		step step
	}{
		{"frame/call per shape", step{}},
		{"frame/dots, while moving", step{"detail": "dots"}},
		{"frame/baseline, call per model", step{"bricksPerCall": bricksEach}},
		{"frame/baseline, call per brick", step{"bricksPerCall": 1}},
		{"place a model/its group alone", step{"change": "one"}},
		{"place a model/baseline, all groups", step{"change": "all"}},
	} {
		b.Run(c.name, func(b *testing.B) {
			type times struct{ Script, Frame, Calls float64 }
			var sum times
			for b.Loop() {
				took := browser.Eval[times](s.Tab, `step(%s)`, c.step)
				sum = times{sum.Script + took.Script, sum.Frame + took.Frame, took.Calls}
			}
			b.ReportMetric(sum.Script/float64(b.N), "script-ms")
			b.ReportMetric(sum.Frame/float64(b.N), "frame-ms")
			b.ReportMetric(sum.Calls, "calls")
		})
	}
}
