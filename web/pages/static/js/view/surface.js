// A view's canvas and its graphics context, which may be lacking, or be lost and come back.

import { Pace } from "./pace.js";
import { Renderer } from "./renderer.js";

export class Surface {
  element = document.createElement("div");
  canvas = document.createElement("canvas");
  /** @type {Renderer | null} null while there is nothing to draw with */
  renderer = null;
  /** How fast that renderer is. */
  pace = new Pace();

  #notice = document.createElement("p");
  #signal;
  #changed;

  /**
   * @param {string} label
   * @param {AbortSignal} signal frees the context, of which a page has few, and removes the element
   * @param {() => void} changed is told when the picture has to be drawn again
   */
  constructor(label, signal, changed) {
    const { element, canvas } = this;
    this.#signal = signal;
    this.#changed = changed;
    element.className = "brick-view";
    element.append(canvas, this.#notice);
    this.#notice.setAttribute("role", "status");
    canvas.tabIndex = 0;
    canvas.setAttribute("role", "application");
    canvas.setAttribute("aria-label", label);

    const gl = canvas.getContext("webgl2", { alpha: false });
    if (gl) this.#start(gl);
    else this.#stop("The 3D view needs WebGL 2, which this browser lacks or has turned off.");
    canvas.addEventListener("webglcontextlost", (event) => {
      event.preventDefault();
      this.#stop("Waiting for the graphics card…");
      changed();
    }, { signal });
    canvas.addEventListener("webglcontextrestored", () => {
      if (gl) this.#start(gl);
      changed();
    }, { signal });

    const resizes = new ResizeObserver(changed);
    resizes.observe(element);
    this.#watchPixelRatio();
    signal.addEventListener("abort", () => {
      resizes.disconnect();
      this.renderer?.gl.getExtension("WEBGL_lose_context")?.loseContext();
      this.renderer = null;
      element.remove();
    });
  }

  /**
   * Shows a line over the picture, unless one says why there is none.
   * @param {string} text
   */
  say(text) {
    if (this.renderer) this.#notice.textContent = text;
  }

  /** @param {WebGL2RenderingContext} gl */
  #start(gl) {
    this.renderer = new Renderer(gl);
    this.pace = new Pace(this.renderer.software);
    this.#notice.textContent = "";
  }

  /** @param {string} why */
  #stop(why) {
    this.renderer = null;
    this.#notice.textContent = why;
  }

  #watchPixelRatio() {
    matchMedia(`(resolution: ${devicePixelRatio}dppx)`).addEventListener("change", () => {
      this.#watchPixelRatio();
      this.#changed();
    }, { once: true, signal: this.#signal });
  }
}
