import { slab, TILE } from "./art/shapes.js";

/** @import { Context } from "./art/shapes.js" */
/** @import { View } from "./art/world.js" */

/** From a player's feet up to its middle. */
const WAIST = 6;

/**
 * Tints the cells that the player may reach, and dims the rest.
 * @param {Context} context
 * @param {string[]} rows
 * @param {View} view
 */
export function drawReach(context, rows, view) {
  const first = Math.max(0, Math.floor(view.left / TILE));
  rows.forEach((line, row) => {
    const visible = line.slice(first, Math.ceil((view.left + view.width) / TILE));
    for (const run of visible.matchAll(/1+|0+/g)) {
      const colour = run[0].startsWith("1") ? "#eaffd824" : "#1a103059";
      slab(context, colour, [(first + run.index) * TILE, row * TILE, run[0].length * TILE, TILE]);
    }
  });
}

/**
 * The moves that the search tried.
 * @param {Context} context
 * @param {[number, number, number, number][]} moves
 * @param {View} view
 */
export function drawSearch(context, moves, view) {
  context.beginPath();
  for (const [fromX, fromY, toX, toY] of moves) {
    if (Math.max(fromX, toX) < view.left || Math.min(fromX, toX) > view.left + view.width) continue;
    context.moveTo(fromX, fromY - WAIST);
    context.lineTo(toX, toY - WAIST);
  }
  Object.assign(context, { strokeStyle: "#e0338ab0", lineWidth: 0.8 });
  context.stroke();
}

/**
 * @param {Context} context
 * @param {[number, number][]} cells
 * @param {View} view
 */
export function drawRoute(context, cells, view) {
  for (const [column, row] of cells) {
    const [x, y] = [column * TILE, row * TILE];
    if (x < view.left - TILE || x > view.left + view.width) continue;
    slab(context, "#2f5bea47", [x + 1, y + 1, TILE - 2, TILE - 2], 4);
  }
}

/**
 * The line that a run follows.
 * @param {Context} context
 * @param {{hero: {x: number, y: number}}[]} frames
 * @param {number} width
 */
export function drawTrail(context, frames, width) {
  context.beginPath();
  for (const { hero } of frames) context.lineTo(hero.x, hero.y - WAIST);
  Object.assign(context, { lineJoin: "round", strokeStyle: "#2a223855", lineWidth: width * 1.9 });
  context.stroke();
  Object.assign(context, { strokeStyle: "#fff", lineWidth: width });
  context.stroke();
}

/**
 * @param {Context} context
 * @param {[number, number]} cell
 * @param {string} colour
 */
export function frameCell(context, [column, row], colour) {
  context.beginPath();
  context.roundRect(column * TILE - 1, row * TILE - 1, TILE + 2, TILE + 2, 3);
  Object.assign(context, { strokeStyle: "#fff", lineWidth: 3 });
  context.stroke();
  Object.assign(context, { strokeStyle: colour, lineWidth: 1.6 });
  context.stroke();
}
