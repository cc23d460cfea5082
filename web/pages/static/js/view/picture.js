// Still pictures of bricks. A page may have only a few graphics contexts, so all pictures share one.

import { Camera } from "./camera.js";
import { library } from "./library.js";
import { Pace } from "./pace.js";
import { unpack } from "./parts.js";
import { Renderer } from "./renderer.js";
import { Scene } from "./scene.js";

const FILLED = 0.94;
const scene = new Scene();
/** @type {Renderer | undefined} */
let shared;

/**
 * Draws parts on a transparent canvas of its own. It fails without WebGL 2, or if shapes do not load.
 * @param {string | Uint8Array | import("./parts.js").Parts} parts
 * @param {{width?: number, height?: number, yaw?: number, pitch?: number}} [options] in the canvas's pixels, and degrees
 * @returns {Promise<HTMLCanvasElement>}
 */
export async function picture(parts, { width = 128, height = width, yaw = 35, pitch = 28 } = {}) {
  const list = unpack(parts);
  if (!library.has(list)) await library.load([list]);
  const renderer = sharedRenderer(), camera = new Camera();
  scene.set("", list, {});
  const box = scene.bounds();
  camera.aspect = width / height;
  camera.go({ yaw, pitch }, false);
  if (box) camera.go(camera.fitted(box, scene.boxes(), FILLED, 0), false);

  const studs = new Pace(renderer.software).allowsStuds(scene.triangles, false) && camera.resolvesStuds(box, height);
  renderer.resize(width, height, 1);
  renderer.draw(scene, camera, null, 0, studs ? "studs" : "bodies", { drawCalls: 0, triangles: 0, studs, frames: 0, uploaded: 0 });
  scene.clear();
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  canvas.getContext("2d")?.drawImage(renderer.gl.canvas, 0, 0);
  return canvas;
}

function sharedRenderer() {
  if (shared && !shared.gl.isContextLost()) return shared;
  const gl = document.createElement("canvas").getContext("webgl2");
  if (!gl) throw new Error("Pictures of bricks need WebGL 2, which this browser lacks or has turned off.");
  return shared = new Renderer(gl, { bare: true });
}
