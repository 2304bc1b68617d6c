import { button } from "../shell/controls.js";
import { fill, h } from "../shell/dom.js";
import { brushPicture, GRID_BRUSHES, TEXT_BRUSHES } from "./brushes.js";
import { named, t } from "./strings.js";

/** @import { Stage } from "./stage.js" */

/** Columns added or taken away at a time. */
const WIDTH_STEP = 10;
const MAX_UNDO = 200;
/** @type {Record<string, [number, number]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** Paints on a level's text. What the symbols mean is the server's business. */
export class Editor {
  isActive = false;
  /** @type {[number, number] | null} */
  cursor = null;
  /** @type {string[][]} */
  #rows = [];
  #symbols = TEXT_BRUSHES;
  #brush = "ground";
  /** @type {string[]} */
  #past = [];
  /** @type {string[]} */
  #future = [];
  /** Whether the present stroke has its entry in the history yet. */
  #isRecorded = false;
  #palette = h("fieldset", { class: "palette", "aria-label": t("palette") });
  #undo = button({
    label: t("undo"),
    icon: "undo",
    iconOnly: true,
    onClick: () => this.#travel(this.#past, this.#future),
  });
  #redo = button({
    label: t("redo"),
    icon: "redo",
    iconOnly: true,
    onClick: () => this.#travel(this.#future, this.#past),
  });
  #stage;
  #signal;
  #onChange;

  /**
   * @param {Stage} stage
   * @param {AbortSignal} signal
   * @param {{onChange: (text: string) => void, original: () => string}} host
   */
  constructor(stage, signal, { onChange, original }) {
    this.#stage = stage;
    this.#signal = signal;
    this.#onChange = onChange;
    const tools = h(
      "div",
      { class: "row tools" },
      this.#undo,
      this.#redo,
      button({ label: t("narrower"), onClick: () => this.#resize(-WIDTH_STEP) }),
      button({ label: t("wider"), onClick: () => this.#resize(WIDTH_STEP) }),
      button({ label: t("reset"), onClick: () => this.replace(original()) }),
      h("p", { class: "soft keys" }, t("editKeys")),
    );
    this.controls = h("div", { class: "editor" }, this.#palette, tools);
    this.#listen(stage.canvas);
  }

  get text() {
    return this.#rows.map((row) => `${row.join("")}\n`).join("");
  }

  /**
   * Starts on another level, with no history.
   * @param {string} text
   * @param {boolean} grid
   */
  load(text, grid) {
    this.#past.length = this.#future.length = 0;
    this.#undo.disabled = this.#redo.disabled = true;
    this.#read(text);
    this.#symbols = grid ? GRID_BRUSHES : TEXT_BRUSHES;
    if (!(this.#brush in this.#symbols)) this.#brush = "stone";
    const choices = Object.keys(this.#symbols).map((brush) => {
      const label = named(`brush.${brush}`);
      const input = h("input", {
        type: "radio",
        name: "brush",
        "aria-label": label,
        checked: brush === this.#brush,
      });
      input.oninput = () => {
        this.#brush = brush;
      };
      return h("label", { title: label }, input, brushPicture(brush, this.#signal));
    });
    fill(this.#palette, ...choices);
  }

  /**
   * Replaces the whole level, as one step that can be undone.
   * @param {string} text
   */
  replace(text) {
    this.#isRecorded = false;
    this.#edit(() => this.#read(text));
  }

  /** @param {string} text */
  #read(text) {
    this.#rows = text
      .split("\n")
      .filter(Boolean)
      .map((line) => [...line]);
  }

  /** @param {() => void} change */
  #edit(change) {
    const before = this.text;
    change();
    if (this.text === before) return;
    if (!this.#isRecorded) this.#past = [...this.#past.slice(-MAX_UNDO), before];
    this.#isRecorded = true;
    this.#future.length = 0;
    this.#publish();
  }

  /**
   * @param {string[]} from
   * @param {string[]} to
   */
  #travel(from, to) {
    const text = from.pop();
    if (text === undefined) return;
    to.push(this.text);
    this.#read(text);
    this.#publish();
  }

  #publish() {
    this.#undo.disabled = this.#past.length === 0;
    this.#redo.disabled = this.#future.length === 0;
    this.#onChange(this.text);
  }

  /** @param {number} columns Added at the right, as copies of the last, or taken away there. */
  #resize(columns) {
    const { air, start, goal } = this.#symbols;
    const width = (this.#rows[0]?.length ?? 0) + columns;
    const isEnd = (/** @type {string} */ symbol) => symbol === start || symbol === goal;
    const rows = this.#rows.map((row) => {
      const last = row.at(-1) ?? air;
      const resized = Array.from(
        { length: Math.max(0, width) },
        (_, column) => row[column] ?? (isEnd(last) ? air : last),
      );
      // A start or finish that is cut off comes back at the new edge.
      const ends = row.slice(width).filter(isEnd);
      return [...resized.slice(0, width - ends.length), ...ends].join("");
    });
    if (width >= WIDTH_STEP) this.replace(rows.join("\n"));
    this.#stage.reveal([width - 1, this.#rows.length - 1]);
  }

  /**
   * @param {[number, number]} cell
   * @param {string} brush
   */
  #paint([column, row], brush) {
    const { air, start, goal } = this.#symbols;
    const [line, symbol] = [this.#rows[row], this.#symbols[brush] ?? air];
    if (!line?.[column] || line[column] === start || line[column] === goal) return;
    if (symbol === start || symbol === goal) {
      for (const other of this.#rows)
        if (other.includes(symbol)) other[other.indexOf(symbol)] = air;
    }
    line[column] = symbol;
  }

  /** @param {HTMLCanvasElement} canvas */
  #listen(canvas) {
    /** @param {PointerEvent} event */
    const point = (event) => {
      if (!this.isActive) return;
      const to = this.#stage.cellAt(event);
      const from = event.type === "pointerdown" ? to : (this.cursor ?? to);
      if (event.type === "pointerdown") {
        this.#isRecorded = false;
        canvas.setPointerCapture(event.pointerId);
      }
      this.cursor = to;
      this.#stage.redraw();
      if (!canvas.hasPointerCapture(event.pointerId)) return;
      // A quick stroke skips cells, so those between its points are painted too.
      const steps = Math.max(1, Math.abs(to[0] - from[0]), Math.abs(to[1] - from[1]));
      this.#edit(() => {
        for (let step = 1; step <= steps; step++) {
          const along = (/** @type {0 | 1} */ axis) =>
            Math.round(from[axis] + ((to[axis] - from[axis]) * step) / steps);
          this.#paint([along(0), along(1)], event.buttons & 2 ? "air" : this.#brush);
        }
      });
    };
    canvas.onpointerdown = canvas.onpointermove = point;
    canvas.onpointerleave = () => {
      this.cursor = null;
      this.#stage.redraw();
    };
    canvas.addEventListener("contextmenu", (event) => this.isActive && event.preventDefault());
    canvas.onwheel = (event) => {
      if (!this.isActive || event.ctrlKey) return;
      event.preventDefault();
      this.#stage.centre[event.altKey ? "y" : "x"] += (event.deltaX + event.deltaY) / 2;
      this.#stage.redraw();
    };
    canvas.addEventListener("keydown", (event) => this.isActive && this.#moveCursor(event));
    addEventListener("keydown", (event) => this.isActive && this.#undoKey(event), {
      signal: this.#signal,
    });
  }

  /** @param {KeyboardEvent} event */
  #moveCursor(event) {
    const [right, down] = ARROWS[event.key] ?? [0, 0];
    const brush = { Enter: this.#brush, " ": this.#brush, Delete: "air", Backspace: "air" }[
      event.key
    ];
    if (!(right || down || brush)) return;
    event.preventDefault();
    const { x, y } = this.#stage.centre;
    const [column, row] = this.cursor ?? [Math.floor(x / 16), Math.floor(y / 16)];
    const within = (/** @type {number} */ at, length = 1) => Math.max(0, Math.min(length - 1, at));
    /** @type {[number, number]} */
    const cell = [
      within(column + right, this.#rows[0]?.length),
      within(row + down, this.#rows.length),
    ];
    this.cursor = cell;
    this.#isRecorded = false;
    if (brush) this.#edit(() => this.#paint(cell, brush));
    this.#stage.reveal(cell);
    this.#stage.redraw();
  }

  /** @param {KeyboardEvent} event */
  #undoKey(event) {
    if (!(event.ctrlKey || event.metaKey) || event.key.toLowerCase() !== "z") return;
    event.preventDefault();
    (event.shiftKey ? this.#redo : this.#undo).click();
  }
}
