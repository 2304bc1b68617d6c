/**
 * A square canvas outside the page.
 * @param {number} side
 */
export function sheet(side) {
  const canvas = new OffscreenCanvas(side, side);
  const context = /** @type {OffscreenCanvasRenderingContext2D} */ (canvas.getContext("2d"));
  return { canvas, context };
}

/**
 * A repeatable number from 0 to 1 for a pair of integers.
 * @param {number} a
 * @param {number} b
 */
export function hash(a, b) {
  let bits = Math.imul(a, 0x27d4eb2d) ^ Math.imul(b + 0x3c6e, 0x165667b1);
  bits = Math.imul(bits ^ (bits >>> 15), 0x2c1b3c6d);
  bits = Math.imul(bits ^ (bits >>> 13), 0x297a2d39);
  return ((bits ^ (bits >>> 16)) >>> 0) / 2 ** 32;
}

/**
 * Smooth noise from -0.5 to 0.5 that changes about once per unit. Each seed gives another.
 * @param {number} at
 * @param {number} seed
 */
export function noise(at, seed) {
  const whole = Math.floor(at);
  const part = at - whole;
  const from = hash(whole, seed);
  return from + (hash(whole + 1, seed) - from) * part * part * (3 - 2 * part) - 0.5;
}
