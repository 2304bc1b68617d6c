import { Surface } from "../../shell/canvas.js";
import { fill, h, loadStyles } from "../../shell/dom.js";
import { knock, speak } from "../../shell/sound.js";
import { prefersReducedMotion } from "../../shell/theme.js";
import { t } from "../strings.js";
import { cellOf, Geometry, pointOf } from "./geometry.js";
import { Painter } from "./painter.js";
import { Touches } from "./touch.js";

/** @import { Scene } from "./painter.js" */

await loadStyles(import.meta.resolve("./board.css"));

const LANDING_MS = 150;

/** @type {Record<string, [number, number] | undefined>} Columns to the right and rows up. */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };

/**
 * @typedef {object} Intentions
 * @property {(point: string) => void} onPick A click, Enter, a steady press or a second tap.
 * @property {(point: string | null, isTap: boolean) => void} onHover The mouse or the keyboard's
 *   cursor has moved, or a first tap has pointed.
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
  /** @type {string | null} The point of the keyboard or of a first tap. */
  #cursor = null;
  #hasShown = false;
  /** @type {{at: string, beganMs: number} | null} */
  #landing = null;

  /**
   * @param {AbortSignal} signal
   * @param {Intentions} intentions
   */
  constructor(signal, intentions) {
    super();
    this.#intentions = intentions;
    this.#surface = new Surface(this.#canvas, signal, (context) => {
      context.resetTransform();
      const height = this.#landing
        ? 1 - (performance.now() - this.#landing.beganMs) / LANDING_MS
        : 0;
      const falling = this.#landing && height > 0 ? { at: this.#landing.at, height } : undefined;
      this.#painter.paint(context, { ...this.#scene, falling }, this.#cursor);
      return Boolean(falling);
    });
    this.#listen();
  }

  connectedCallback() {
    fill(this, this.#canvas, this.#spoken);
  }

  /** @param {Scene} scene */
  show(scene) {
    if (scene.size !== this.#scene.size) this.#cursor = this.#hovered = null;
    const before = this.#scene.stones;
    const placed =
      scene.stones.length === before.length + 1 && scene.stones.find(({ at }) => at === scene.last);
    if (placed && this.#hasShown && !before.some(({ at }) => at === placed.at))
      this.#land(placed, scene.size);
    this.#scene = scene;
    this.#hasShown = true;
    this.#surface.redraw();
  }

  /**
   * @param {Scene["stones"][number]} stone
   * @param {number} size
   */
  #land({ at, color }, size) {
    const { column, row } = cellOf(at);
    knock((2 * column) / (size - 1) - 1, (2 * row) / (size - 1) - 1);
    speak(t(`played.${color}`, { point: `${at[0].toUpperCase()} ${row + 1}` }));
    this.#landing = prefersReducedMotion() ? null : { at, beganMs: performance.now() };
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
    // Offsets allow for the tilt of the realistic theme.
    return this.#geometry().pointAt(
      event.offsetX * devicePixelRatio,
      event.offsetY * devicePixelRatio,
    );
  }

  #listen() {
    const canvas = this.#canvas;
    const touches = new Touches();
    let isTouch = false;
    canvas.onpointerdown = (event) => {
      isTouch = event.pointerType === "touch";
      if (isTouch) touches.begin(event, this.#pointUnder(event));
    };
    canvas.onpointerup = (event) => {
      const touch = isTouch && touches.end(event);
      if (!touch) return;
      const isMeant = touch.isPress || touch.point === this.#cursor;
      this.#hover(isMeant ? null : touch.point, true, !isMeant);
      if (isMeant) this.#intentions.onPick(touch.point);
    };
    canvas.oncontextmenu = () => !isTouch;
    canvas.onpointermove = (event) => {
      if (event.pointerType === "touch") touches.move(event);
      else this.#hover(this.#pointUnder(event), false);
    };
    canvas.onpointerleave = (event) => {
      if (event.pointerType !== "touch" && !this.#cursor) this.#hover(null, false);
    };
    canvas.onclick = (event) => {
      const point = this.#pointUnder(event);
      if (point && !isTouch) this.#intentions.onPick(point);
    };
    canvas.onfocus = () => {
      if (canvas.matches(":focus-visible")) this.#step(0, 0);
    };
    canvas.onblur = () => {
      if (this.#cursor && !isTouch) this.#hover(null, false);
    };
    canvas.onkeydown = (event) => {
      isTouch = false;
      this.#press(event);
    };
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    const arrow = ARROWS[event.key];
    const isPick = event.key === "Enter" || event.key === " ";
    const isRead = event.code === "KeyS";
    if (event.altKey || event.ctrlKey || event.metaKey || !(arrow || isPick || isRead)) return;
    event.preventDefault();
    if (arrow) this.#step(...arrow);
    else if (isRead) this.#readStones();
    else if (!this.#cursor) this.#step(0, 0);
    else if (!event.repeat) this.#intentions.onPick(this.#cursor);
  }

  #readStones() {
    const [black, white] = ["black", "white"].map((side) =>
      this.#scene.stones
        .filter(({ color }) => color === side)
        .map(({ at }) => at)
        .join(", "),
    );
    this.#spoken.textContent = t("board.stones", { black: black || "–", white: white || "–" });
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
   * @param {boolean} showsCursor
   * @param {boolean} [isTap]
   */
  #hover(point, showsCursor, isTap = false) {
    const cursor = showsCursor ? point : null;
    if (point === this.#hovered && cursor === this.#cursor) return;
    this.#hovered = point;
    this.#cursor = cursor;
    this.#surface.redraw();
    this.#intentions.onHover(point, isTap);
  }
}

customElements.define("gomoku-board", Board);
