import { Surface } from "../../shell/canvas.js";
import { fill, h, loadStyles } from "../../shell/dom.js";
import { t } from "../strings.js";
import { cellOf, Geometry, pointOf } from "./geometry.js";
import { Painter } from "./painter.js";

/** @import { Scene } from "./painter.js" */

await loadStyles(import.meta.resolve("./board.css"));

/** @type {Record<string, [number, number] | undefined>} Columns to the right and rows up. */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };

/**
 * @typedef {object} Intentions
 * @property {(point: string, isTouch: boolean) => void} onPick A click, a tap or Enter on a point.
 * @property {(point: string | null) => void} onHover The mouse or the keyboard's cursor has moved.
 */

/** A board that shows a scene and reports what the visitor points at. It decides nothing. */
export class Board extends HTMLElement {
  #canvas = h("canvas", { tabindex: 0, role: "application", "aria-label": t("board.label") });
  #spoken = h("p", { class: "visually-hidden", "aria-live": "polite" });
  #painter = new Painter();
  #surface;
  #intentions;
  /** @type {Scene} */
  #scene = { size: 15, stones: [], coordinates: true };
  /** @type {string | null} */
  #hovered = null;
  /** @type {string | null} The keyboard's point, while the keyboard is in use. */
  #cursor = null;

  /**
   * @param {AbortSignal} signal
   * @param {Intentions} intentions
   */
  constructor(signal, intentions) {
    super();
    this.#intentions = intentions;
    this.#surface = new Surface(this.#canvas, signal, (context) => {
      context.resetTransform();
      this.#painter.paint(context, this.#scene, this.#cursor);
    });
    this.#listen();
  }

  connectedCallback() {
    fill(this, this.#canvas, this.#spoken);
  }

  /** @param {Scene} scene */
  show(scene) {
    if (scene.size !== this.#scene.size) this.#cursor = this.#hovered = null;
    this.#scene = scene;
    this.#surface.redraw();
  }

  /**
   * Where a point is, in CSS pixels from the board's top left corner.
   * @param {string} point
   */
  locate(point) {
    const { x, y } = this.#geometry().place(point);
    return { x: x / devicePixelRatio, y: y / devicePixelRatio };
  }

  #geometry() {
    const pixels = Math.round(this.#canvas.clientWidth * devicePixelRatio);
    return new Geometry(this.#scene.size, pixels, this.#scene.coordinates ?? false);
  }

  /** @param {MouseEvent} event */
  #pointUnder(event) {
    const { x, y } = this.#surface.locate(event);
    return this.#geometry().pointAt(x * devicePixelRatio, y * devicePixelRatio);
  }

  #listen() {
    const canvas = this.#canvas;
    let isTouch = false;
    canvas.onpointerdown = (event) => {
      isTouch = event.pointerType === "touch";
    };
    canvas.onpointermove = (event) => {
      if (event.pointerType !== "touch") this.#hover(this.#pointUnder(event), false);
    };
    canvas.onpointerleave = (event) => {
      if (event.pointerType !== "touch" && !this.#cursor) this.#hover(null, false);
    };
    canvas.onclick = (event) => {
      const point = this.#pointUnder(event);
      if (point) this.#intentions.onPick(point, isTouch);
    };
    canvas.onfocus = () => {
      if (canvas.matches(":focus-visible")) this.#step(0, 0);
    };
    canvas.onblur = () => {
      if (this.#cursor) this.#hover(null, false);
    };
    canvas.onkeydown = (event) => this.#press(event);
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    const arrow = ARROWS[event.key];
    const isPick = event.key === "Enter" || event.key === " ";
    if (event.altKey || event.ctrlKey || event.metaKey || !(arrow || isPick)) return;
    event.preventDefault();
    if (arrow) this.#step(...arrow);
    else if (!this.#cursor) this.#step(0, 0);
    else if (!event.repeat) this.#intentions.onPick(this.#cursor, false);
  }

  /**
   * Moves the cursor, which starts from the mouse, the last move or the centre.
   * @param {number} columns
   * @param {number} rows
   */
  #step(columns, rows) {
    const { size, last, stones } = this.#scene;
    const start = this.#hovered ?? last;
    const from = start ? cellOf(start) : { column: size >> 1, row: size >> 1 };
    const within = (/** @type {number} */ line) => Math.max(0, Math.min(size - 1, line));
    const point = pointOf({ column: within(from.column + columns), row: within(from.row + rows) });
    const color = stones.find((stone) => stone.at === point)?.color;
    this.#spoken.textContent = t(`board.${color ?? "empty"}`, { point });
    this.#hover(point, true);
  }

  /**
   * @param {string | null} point
   * @param {boolean} byKeyboard
   */
  #hover(point, byKeyboard) {
    const cursor = byKeyboard ? point : null;
    if (point === this.#hovered && cursor === this.#cursor) return;
    this.#hovered = point;
    this.#cursor = cursor;
    this.#surface.redraw();
    this.#intentions.onHover(point);
  }
}

customElements.define("gomoku-board", Board);
