import { fatesOf } from "../forecast.js";
import { at, box, CELL, finish, label, OUTLINE, oval, shape } from "./ink.js";
import { paintUnit } from "./units.js";

/** @import { Cell, Happening } from "../messages.js" */

/**
 * What is drawn besides the field.
 * @typedef {object} Marks
 * @property {Cell} [selected]
 * @property {Cell[]} [ready] Friends that can still act.
 * @property {Cell[]} [destinations]
 * @property {Cell[]} [threatened] Where the selected enemy can go.
 * @property {Cell[]} [targets]
 * @property {Cell} [hint]
 * @property {Happening[]} [preview] What the action under the pointer would do.
 * @property {Happening[]} [reply] What the enemies would do after that.
 */

export const GOLD = "#ffd75e";
const RED = "#ff5a4f";

/**
 * The marks that lie on the ground, under the units.
 * @param {CanvasRenderingContext2D} pen
 * @param {Marks} marks
 */
export function paintUnder(pen, { selected, ready = [], destinations = [], threatened = [] }) {
  /** @type {(cell: Cell, fill: string | null, stroke: string, width?: number) => void} */
  const tile = (cell, fill, stroke, width) =>
    at(pen, cell, () => box(pen, [-45, -45, 90, 90, 10], fill, stroke, width));
  for (const cell of destinations) tile(cell, "rgb(170 225 255 / 0.55)", "rgb(240 250 255 / 0.95)");
  for (const cell of threatened) tile(cell, "rgb(255 90 70 / 0.28)", "rgb(255 130 110 / 0.8)");
  for (const cell of ready) tile(cell, "rgb(255 215 94 / 0.16)", "rgb(255 226 130 / 0.9)", 3);
  if (selected) tile(selected, "rgb(255 215 94 / 0.45)", GOLD, 5);
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {Marks} marks
 * @param {import("./units.js").Sprite[]} units
 * @param {number} ms
 */
export function paintOver(pen, { targets = [], hint, preview = [], reply = [] }, units, ms) {
  const corners = "M-43-25v-18h18M25-43h18v18M43 25v18h-18M-25 43h-18v-18";
  for (const cell of targets) {
    at(pen, cell, () => {
      shape(pen, corners, null, OUTLINE, 9);
      shape(pen, corners, null, RED, 5);
    });
  }
  if (hint) {
    const radius = 40 + 3 * Math.sin(ms / 220);
    at(pen, hint, () => {
      oval(pen, [0, 0, radius, radius], "rgb(255 215 94 / 0.25)", OUTLINE, 12);
      oval(pen, [0, 0, radius, radius], null, GOLD, 7);
    });
  }
  paintForecast(pen, reply, units, false);
  paintForecast(pen, preview, units, true);
}

/**
 * Arrows for moves and pushes, and each unit's change in hit points where it ends up.
 * @param {CanvasRenderingContext2D} pen
 * @param {Happening[]} events
 * @param {import("./units.js").Sprite[]} units
 * @param {boolean} isOwn Whether it is the player's action, rather than the enemies' reply.
 */
function paintForecast(pen, events, units, isOwn) {
  /** @type {Cell[]} Where the units that move start from, in their order. */
  const movers = [];
  for (const event of events) {
    if (event.type === "moved") {
      const unit = units.find(({ id }) => id === event.unit);
      movers.push(...event.path.slice(0, 1));
      pen.globalAlpha = 0.5;
      if (unit) paintUnit(pen, { ...unit, at: event.path.at(-1) ?? unit.at, hp: 0 });
      pen.globalAlpha = 1;
      arrow(pen, event.path, isOwn ? "#fff" : "#ffab8f");
    } else if (event.type === "levelled") {
      at(pen, event.at, () => shape(pen, "M-4-26 8-8-8 4 6 26", null, GOLD, 6));
    } else if (event.type === "attacked") {
      if (!isOwn) arrow(pen, [event.at, event.target], RED);
    } else if (event.type === "pushed") {
      arrow(pen, [event.at, event.to], GOLD);
    } else if (event.type === "blocked" && event.by) {
      arrow(pen, [event.at, event.by], GOLD);
    }
  }
  for (const { at: cell, change, dies } of fatesOf(events).values()) {
    const y = isOwn ? -32 : 22;
    at(pen, cell, () => {
      if (dies) paintSkull(pen, y);
      else if (change) {
        box(pen, [9, y - 15, 40, 30, 13], change > 0 ? "#1f8a4f" : "#c8352d", "#fff", 3);
        label(pen, signed(change), [29, y + 1, 22], "#fff", null);
      }
    });
  }
  for (const [index, cell] of isOwn ? [] : movers.entries()) {
    at(pen, cell, () => {
      oval(pen, [-33, -33, 14, 14], OUTLINE, "#ffab8f", 3);
      label(pen, String(index + 1), [-33, -32, 20], "#fff", null);
    });
  }
}

/** @param {number} change */
export const signed = (change) => (change > 0 ? `+${change}` : `−${-change}`);

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {number} y
 */
function paintSkull(pen, y) {
  pen.translate(30, y);
  shape(pen, "M-7 14V8q-7-3-7-10q0-13 14-13t14 13q0 7-7 10v6z", "#fff", OUTLINE, 3);
  shape(pen, "M-5-2h.1M5-2h.1", null, OUTLINE, 7);
  shape(pen, "M-2 9v4M2 9v4", null, OUTLINE, 1.5);
}

/**
 * An arrow through some cells, which stops short of the centres at both ends.
 * @param {CanvasRenderingContext2D} pen
 * @param {Cell[]} cells
 * @param {string} colour
 */
function arrow(pen, cells, colour) {
  const [first, second, before, last] = [cells[0], cells[1], cells.at(-2), cells.at(-1)];
  if (!first || !second || !before || !last) return;
  /** @type {(from: Cell, to: Cell, part: number) => [number, number]} */
  const along = (from, to, part) => [
    (from[1] + (to[1] - from[1]) * part + 0.5) * CELL,
    (from[0] + (to[0] - from[0]) * part + 0.5) * CELL,
  ];
  const path = new Path2D();
  path.moveTo(...along(first, second, 0.32));
  for (const cell of cells.slice(1, -1)) path.lineTo(...along(cell, cell, 0));
  const [x, y] = along(before, last, 0.7);
  const [down, across] = [11 * (last[0] - before[0]), 11 * (last[1] - before[1])];
  path.lineTo(x, y);
  path.moveTo(x - across - down, y - down - across);
  path.lineTo(x, y);
  path.lineTo(x - across + down, y - down + across);
  finish(pen, path, null, OUTLINE, 11);
  finish(pen, path, null, colour, 6);
}
