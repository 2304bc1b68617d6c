/** @import { Color, Stone } from "../messages.js" */

/** Stones that the visitor puts down freely, to set up a position or to search for one. */
export class Sketch {
  /** @type {Map<string, Color>} */
  #stones = new Map();

  /** @param {Stone[]} stones */
  constructor(stones = []) {
    for (const { at, color } of stones) this.#stones.set(at, color);
  }

  /** @returns {Stone[]} */
  get stones() {
    return [...this.#stones].map(([at, color]) => ({ at, color, number: null }));
  }

  /** The points of each colour. */
  get points() {
    const of = (/** @type {Color} */ wanted) =>
      this.stones.filter(({ color }) => color === wanted).map(({ at }) => at);
    return { black: of("black"), white: of("white") };
  }

  /** @returns {Color} The colour that has fewer stones, or else black. */
  get next() {
    const { black, white } = this.points;
    return black.length > white.length ? "white" : "black";
  }

  /**
   * Clears a point that has a stone, and otherwise puts one there.
   * @param {string} point
   * @param {Color} color
   */
  toggle(point, color = this.next) {
    if (!this.#stones.delete(point)) this.#stones.set(point, color);
  }
}

/**
 * The query that names a position in a link: `size=15&black=h8g7&white=i9`.
 * @param {number} size
 * @param {Stone[]} stones
 */
export function positionQuery(size, stones) {
  const { black, white } = new Sketch(stones).points;
  return new URLSearchParams({ size: `${size}`, black: black.join(""), white: white.join("") });
}
