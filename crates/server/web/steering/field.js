import { Surface } from "../shell/canvas.js";
import { h } from "../shell/dom.js";
import { byHue, paintAgents, paintForces, place, Trails } from "./agents.js";
import { Camera } from "./camera.js";
import { HANDLE_PIXELS, paintGround, paintHandles, paintInsight, paintScenery } from "./scenery.js";
import { t } from "./strings.js";

/** @import { Frame } from "./frame.js" */
/** @import { Spot } from "./camera.js" */
/** @import { Insight, Stage } from "./messages.js" */

/** A press that moves less than this is a tap. */
const TAP_PIXELS = 8;
const RADIANS_PER_PIXEL = 0.006;
/** @type {Record<string, Spot>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };

/**
 * @typedef {object} Intentions
 * @property {(handle: number, to: Spot) => void} onDrag
 * @property {(wall: [Spot, Spot]) => void} onWall
 * @property {(agent: number) => void} onTap
 */

/** The canvas: it draws what it is given, and reports what the visitor does to it. */
export class Field {
  element = h("canvas", { tabindex: 0, role: "img", "aria-label": t("stage") });
  show = { trails: true, forces: false };
  /** @type {Stage | undefined} */
  stage;
  /** @type {Frame | undefined} */
  frame;
  /** @type {Insight | undefined} */
  insight;

  #camera = new Camera();
  #trails = new Trails();
  #surface;
  #intentions;
  /** @type {{start: {x: number, y: number}, handle: number} | undefined} */
  #press;
  /** @type {[Spot, Spot] | undefined} */
  #sketch;

  /**
   * @param {AbortSignal} signal
   * @param {Intentions} intentions
   */
  constructor(signal, intentions) {
    const canvas = this.element;
    this.#intentions = intentions;
    this.#surface = new Surface(canvas, signal, (context, width, height) =>
      this.#paint(context, width, height),
    );
    canvas.onpointerdown = (event) => {
      const start = this.#surface.locate(event);
      canvas.setPointerCapture(event.pointerId);
      this.#press = { start, handle: this.#handleAt(start) };
    };
    canvas.onpointermove = (event) => this.#move(this.#surface.locate(event));
    canvas.onpointerup = () => this.#release();
    canvas.onpointercancel = () => {
      this.#press = this.#sketch = undefined;
    };
    canvas.onkeydown = (event) => {
      const [step, handle] = [ARROWS[event.key], this.stage?.handles[0]];
      if (!step || !handle) return;
      event.preventDefault();
      intentions.onDrag(0, [handle[0] + step[0], handle[1] + step[1]]);
    };
  }

  redraw() {
    this.#surface.redraw();
  }

  clearTrails() {
    this.#trails.clear();
  }

  /** @param {{x: number, y: number}} pixel */
  #handleAt({ x, y }) {
    const isUnder = (/** @type {Spot} */ handle) =>
      Math.hypot(this.#camera.project(...handle).x - x, this.#camera.y - y) < 2.2 * HANDLE_PIXELS;
    return this.stage?.handles.findIndex(isUnder) ?? -1;
  }

  /** @param {{x: number, y: number}} pixel */
  #move(pixel) {
    const [press, camera] = [this.#press, this.#camera];
    const isGrabbing = this.stage?.spatial || (press?.handle ?? this.#handleAt(pixel)) >= 0;
    this.element.classList.toggle("grabs", isGrabbing);
    if (!press) return;
    const [right, down] = [pixel.x - press.start.x, pixel.y - press.start.y];
    if (this.stage?.spatial) {
      camera.orbit(right * RADIANS_PER_PIXEL, down * RADIANS_PER_PIXEL);
      press.start = pixel;
      this.#trails.clear();
    } else if (press.handle >= 0) {
      this.#intentions.onDrag(press.handle, camera.locate(pixel));
    } else {
      const isLong = Math.hypot(right, down) > TAP_PIXELS;
      this.#sketch = isLong ? [camera.locate(press.start), camera.locate(pixel)] : undefined;
    }
    this.redraw();
  }

  #release() {
    const [press, frame] = [this.#press, this.frame];
    if (this.#sketch) {
      this.#intentions.onWall(this.#sketch);
    } else if (press && press.handle < 0 && frame?.count && !this.stage?.spatial) {
      const distances = Array.from({ length: frame.count }, (_, agent) => {
        const { x, y } = place(this.#camera, frame, agent);
        return Math.hypot(x - press.start.x, y - press.start.y);
      });
      this.#intentions.onTap(distances.indexOf(Math.min(...distances)));
    }
    this.#press = this.#sketch = undefined;
    this.redraw();
  }

  /**
   * @param {CanvasRenderingContext2D} context
   * @param {number} width
   * @param {number} height
   */
  #paint(context, width, height) {
    const { stage, frame, insight } = this;
    const camera = this.#camera;
    if (!stage) return;
    camera.fit(stage, width, height);
    paintGround(context, camera, stage);
    const groups = frame ? byHue(stage, frame) : [];
    if (frame && this.show.trails)
      this.#trails.paint(context, camera, { frame, groups, width, height });
    paintScenery(context, camera, stage, this.#sketch);
    if (frame) paintAgents(context, camera, { stage, frame, groups });
    if (frame && this.show.forces) paintForces(context, camera, frame);
    if (frame && insight) paintInsight(context, camera, { stage, frame, insight });
    paintHandles(context, camera, stage.handles);
  }
}
