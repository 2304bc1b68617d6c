import { Surface } from "../shell/canvas.js";
import { h } from "../shell/dom.js";
import { prefersReducedMotion } from "../shell/theme.js";
import { Playback } from "./animation.js";
import { fit, paintLife } from "./art/painter.js";
import { paintGround } from "./art/terrain.js";
import { CELLS, indexOf, isSame, spell } from "./cells.js";
import { t } from "./strings.js";

/** @import { Cell, Field, Happening } from "./messages.js" */

/**
 * @typedef {object} Handlers
 * @property {(cell: Cell, isTouch: boolean) => void} onPress
 * @property {(cell: Cell | undefined) => void} [onPoint] The mouse or the keyboard is on a cell.
 * @property {(cell: Cell) => void} [onDrag] The mouse is held down on a cell.
 */

/** @type {Record<string, Cell>} */
const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

/** The field: two canvases under 64 buttons. It knows no rules. */
export class Board {
  #surface;
  /** The ground is dear to paint, so it has a canvas of its own, painted only when it changes. */
  #backdrop;
  /** @type {import("./art/terrain.js").Ground} */
  #ground = { terrain: [], aura: [] };
  #buttons;
  /** @type {Field | undefined} */
  #field;
  /** @type {import("./art/marks.js").Marks} */
  #marks = {};
  /** @type {{playback: Playback, began: number, onEnd: () => void, timer: number} | undefined} */
  #playing;

  /**
   * @param {AbortSignal} signal
   * @param {Handlers} handlers
   */
  constructor(signal, { onPress, onPoint, onDrag }) {
    let isTouch = false;
    this.#buttons = CELLS.map((cell, index) => {
      const drag = (/** @type {PointerEvent} */ event) =>
        event.pointerType === "mouse" && event.buttons === 1 && onDrag?.(cell);
      return h("button", {
        type: "button",
        tabindex: index ? -1 : 0,
        onclick: () => onPress(cell, isTouch),
        onpointerdown: (event) => {
          isTouch = event.pointerType !== "mouse";
          drag(event);
        },
        onpointerenter: (event) => {
          if (event.pointerType === "mouse") onPoint?.(cell);
          drag(event);
        },
        onpointerleave: (event) => event.pointerType === "mouse" && onPoint?.(undefined),
        onkeydown: (event) => {
          isTouch = false;
          const step = ARROWS[event.key];
          if (!step) return;
          event.preventDefault();
          /** @type {Cell} */
          const next = [(cell[0] + step[0]) & 7, (cell[1] + step[1]) & 7];
          this.focus(next);
          onPoint?.(next);
        },
      });
    });
    const [backdrop, canvas] = [h("canvas"), h("canvas")];
    const ruler = (/** @type {string} */ name) =>
      h(
        "div",
        { class: name, "aria-hidden": "true" },
        ...[..."01234567"].map((n) => h("span", {}, n)),
      );
    const cells = h(
      "div",
      { class: "cells", role: "group", "aria-label": t("field") },
      ...this.#buttons,
    );
    this.element = h(
      "div",
      { class: "board", dir: "ltr" },
      ruler("columns"),
      ruler("rows"),
      backdrop,
      canvas,
      cells,
    );
    this.#surface = new Surface(canvas, signal, (pen, size) => this.#paint(pen, size));
    this.#backdrop = new Surface(backdrop, signal, (pen, size) => {
      fit(pen, size);
      paintGround(pen, this.#ground);
    });
    signal.addEventListener("abort", () => clearTimeout(this.#playing?.timer));
  }

  /** @param {Cell} cell */
  focus(cell) {
    for (const [index, button] of this.#buttons.entries())
      button.tabIndex = index === indexOf(cell) ? 0 : -1;
    this.#buttons[indexOf(cell)]?.focus({ preventScroll: true });
  }

  /**
   * Shows a field, after playing the events that led to it. An earlier animation is dropped.
   * @param {Field} field
   * @param {Happening[]} [events]
   * @param {() => void} [onEnd]
   */
  show(field, events = [], onEnd = () => {}) {
    const before = this.#field ?? field;
    this.#field = field;
    CELLS.forEach((cell, index) => {
      const unit = field.units.find(({ at }) => isSame(at, cell));
      const what = unit
        ? t("unit.hp", { name: t(unit.kind), count: unit.hp })
        : t(field.terrain[index] ?? "plain");
      this.#buttons[index]?.setAttribute("aria-label", `${spell(cell)} ${what}`);
    });
    clearTimeout(this.#playing?.timer);
    const playback = new Playback(before, prefersReducedMotion() ? [] : events);
    this.#playing = {
      playback,
      began: performance.now(),
      onEnd,
      timer: setTimeout(() => this.skip(), playback.length),
    };
    if (!playback.length) this.skip();
    this.#surface.redraw();
  }

  /** Jumps to the end of the animation. */
  skip() {
    const playing = this.#playing;
    this.#playing = undefined;
    clearTimeout(playing?.timer);
    playing?.onEnd();
    this.#surface.redraw();
  }

  /** @param {import("./art/marks.js").Marks} marks */
  mark(marks) {
    this.#marks = marks;
    this.#surface.redraw();
  }

  /**
   * @param {CanvasRenderingContext2D} pen
   * @param {number} size
   */
  #paint(pen, size) {
    const frame = this.#playing?.playback.frame(performance.now() - this.#playing.began);
    const scene = frame?.scene ?? this.#field;
    if (!scene) return false;
    const ground = { terrain: scene.terrain, aura: scene.aura };
    if (JSON.stringify(ground) !== JSON.stringify(this.#ground)) {
      this.#ground = ground;
      this.#backdrop.redraw();
    }
    const isStill = prefersReducedMotion();
    fit(pen, size);
    paintLife(pen, scene, frame ? {} : this.#marks, isStill ? 0 : performance.now());
    frame?.draw(pen);
    return !isStill;
  }
}
