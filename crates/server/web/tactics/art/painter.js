import { CELL } from "./ink.js";
import { paintOver, paintUnder } from "./marks.js";
import { paintGround, paintWeather } from "./terrain.js";
import { paintUnit } from "./units.js";

/** @typedef {import("./terrain.js").Ground & {units: import("./units.js").Sprite[]}} Scene */

/**
 * Sets the pen to the art's units, for a field in a square of `size` pixels.
 * @param {CanvasRenderingContext2D} pen
 * @param {number} size
 */
export const fit = (pen, size) => pen.scale(size / (8 * CELL), size / (8 * CELL));

/**
 * Paints all that moves: everything above the ground.
 * @param {CanvasRenderingContext2D} pen
 * @param {Scene} scene
 * @param {import("./marks.js").Marks} marks
 * @param {number} ms The clock of the idle motion.
 */
export function paintLife(pen, scene, marks, ms) {
  paintWeather(pen, scene, ms);
  paintUnder(pen, marks);
  for (const unit of [...scene.units].sort((a, b) => a.at[0] - b.at[0])) paintUnit(pen, unit, ms);
  paintOver(pen, marks, scene.units, ms);
}

/**
 * Paints a still picture of a field in a square of `size` pixels.
 * @param {CanvasRenderingContext2D} pen
 * @param {number} size
 * @param {Scene} scene
 */
export function paintField(pen, size, scene) {
  fit(pen, size);
  paintGround(pen, scene);
  paintLife(pen, scene, {}, 0);
}
