import { Surface } from "../../shell/canvas.js";
import { h } from "../../shell/dom.js";
import { colour } from "../../shell/theme.js";
import { t } from "./strings.js";
import { chancesOf } from "./words.js";

/** @import { Step } from "./messages.js" */

/** Room for the dots at the edges, in CSS pixels. */
const INSET = 5;
/** Black's share is dark and white's is light, on any page. */
const FILLS = { black: "#2b2b30", white: "#f1ece1", middle: "rgb(140 132 120 / 0.6)" };
const REMARKS = {
  inaccuracy: "#3d8fd9",
  mistake: "#e59a1c",
  blunder: "#e5402f",
  "missed-win": "#b565e0",
};

/** Black's chances along the present line. Picking a place on it goes to that move. */
export class Curve {
  element = h("canvas", { class: "curve", role: "img", "aria-label": t("curve") });
  #surface;
  /** @type {Step[]} */
  #line = [];
  #index = 0;

  /**
   * @param {AbortSignal} signal
   * @param {(node: number) => void} go
   */
  constructor(signal, go) {
    this.#surface = new Surface(this.element, signal, (...frame) => this.#paint(...frame));
    const under = (/** @type {MouseEvent} */ event) => {
      const share =
        (this.#surface.locate(event).x - INSET) / (this.element.clientWidth - 2 * INSET);
      const last = this.#line.length - 1;
      return this.#line.at(Math.max(0, Math.min(last, Math.round(share * last))));
    };
    this.element.onpointerdown = this.element.onpointermove = (event) => {
      const step = under(event);
      if (!step) return;
      const chances = step.evaluation === null ? "" : chancesOf(step.evaluation);
      this.element.title = t("move", { number: step.number, move: chances });
      if (event.buttons === 1) go(step.node);
    };
  }

  /**
   * @param {Step[]} line
   * @param {number} index
   */
  show(line, index) {
    [this.#line, this.#index] = [line, index];
    this.#surface.redraw();
  }

  /**
   * @param {CanvasRenderingContext2D} context
   * @param {number} width
   * @param {number} height
   * @param {number} _nowMs
   */
  #paint(context, width, height, _nowMs) {
    const xOf = (/** @type {number} */ index) =>
      INSET + ((width - 2 * INSET) * index) / Math.max(1, this.#line.length - 1);
    const points = this.#line.flatMap(({ evaluation, remark }, index) =>
      evaluation === null
        ? []
        : { x: xOf(index), y: height - INSET - evaluation * (height - 2 * INSET), remark },
    );
    // Between the curve and the middle, the side that leads has its colour.
    for (const side of /** @type {const} */ (["black", "white"])) {
      if (points.length < 2) break;
      context.save();
      context.beginPath();
      context.rect(0, side === "black" ? 0 : height / 2, width, height / 2);
      context.clip();
      context.beginPath();
      context.moveTo(points[0].x, height / 2);
      for (const { x, y } of points) context.lineTo(x, y);
      context.lineTo(points[points.length - 1].x, height / 2);
      context.fillStyle = FILLS[side];
      context.fill();
      context.restore();
    }
    context.fillStyle = FILLS.middle;
    context.fillRect(0, height / 2 - 0.5, width, 1);
    context.beginPath();
    for (const { x, y } of points) context.lineTo(x, y);
    context.strokeStyle = colour("--text-soft");
    context.lineJoin = "round";
    context.stroke();
    context.fillStyle = colour("--accent");
    context.fillRect(xOf(this.#index) - 1, 0, 2, height);
    for (const { x, y, remark } of points) {
      if (!remark) continue;
      context.beginPath();
      context.arc(x, y, 4, 0, 2 * Math.PI);
      context.fillStyle = REMARKS[remark];
      context.fill();
    }
  }
}
