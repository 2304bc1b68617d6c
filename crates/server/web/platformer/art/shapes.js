/** @typedef {CanvasRenderingContext2D} Context */

/** The side of a tile, in the game's pixels. All art is drawn in those. */
export const TILE = 16;

/**
 * @param {Context} context
 * @param {string} colour
 * @param {[number, number, number, number]} box Left, top, width and height.
 * @param {number | number[]} [radius]
 */
export function slab(context, colour, box, radius = 0) {
  context.fillStyle = colour;
  if (radius === 0) {
    context.fillRect(...box);
    return;
  }
  context.beginPath();
  context.roundRect(...box, radius);
  context.fill();
}

/**
 * @param {Context} context
 * @param {string} colour
 * @param {[number, number, number, number?, number?]} shape Centre, radii and rotation.
 */
export function oval(context, colour, [x, y, across, down = across, turn = 0]) {
  context.fillStyle = colour;
  context.beginPath();
  context.ellipse(x, y, across, down, turn, 0, 2 * Math.PI);
  context.fill();
}

/** @type {Map<string, Path2D>} */
const paths = new Map();

/**
 * Fills a fixed SVG path, or strokes it if given a width.
 * @param {Context} context
 * @param {string} colour
 * @param {string} data
 * @param {number} [width]
 */
export function figure(context, colour, data, width) {
  const path = paths.get(data) ?? new Path2D(data);
  paths.set(data, path);
  if (width) {
    Object.assign(context, { strokeStyle: colour, lineWidth: width, lineCap: "round" });
    context.stroke(path);
  } else {
    context.fillStyle = colour;
    context.fill(path);
  }
}

/**
 * A fixed number from 0 to 1 for each whole number, to scatter decoration by.
 * @param {number} seed
 */
export function scatter(seed) {
  const mixed = Math.imul(seed ^ (seed >>> 7) ^ 0x5bd1e995, 0x9e3779b1);
  return (Math.imul(mixed ^ (mixed >>> 15), 0x85ebca6b) >>> 0) / 2 ** 32;
}
