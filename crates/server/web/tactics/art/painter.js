import { CELL } from "./ink.js";
import { paintOver, paintUnder } from "./marks.js";
import { paintGround } from "./terrain.js";
import { paintUnit } from "./units.js";

/** @typedef {import("./terrain.js").Ground & {units: import("./units.js").Sprite[]}} Scene */

/**
 * Paints a field in a square of `size` pixels, and leaves the pen in the art's units.
 * @param {CanvasRenderingContext2D} pen
 * @param {number} size
 * @param {Scene} scene
 * @param {import("./marks.js").Marks} [marks]
 */
export function paintField(pen, size, scene, marks = {}) {
  pen.scale(size / (8 * CELL), size / (8 * CELL));
  paintGround(pen, scene);
  paintUnder(pen, marks);
  for (const unit of [...scene.units].sort((a, b) => a.at[0] - b.at[0])) paintUnit(pen, unit);
  paintOver(pen, marks, scene.units);
}
