import { tenths } from "../shell/i18n.js";
/** @import { Frame, Layout, Sprite } from "./messages.js" */

/** The length of a tick. */
export const TICK_MS = 30;
/** No body moves further than this in a tick, in pixels. */
const FURTHEST_MOVE = 24;

/**
 * A time in ticks as seconds, to one decimal place.
 * @param {number} ticks
 */
export const seconds = (ticks) => tenths((ticks * TICK_MS) / 1000);

/** The frames of a run, which can be looked at from any moment. */
export class Film {
  #layout;
  #tiles;
  /** How many frames' changes `#tiles` includes. */
  #applied = 0;

  /**
   * @param {Layout} layout
   * @param {Frame[]} frames At least one. More may be pushed later.
   * @param {string[]} actions What led to each frame after the first.
   */
  constructor(layout, frames, actions) {
    this.#layout = layout;
    this.#tiles = structuredClone(layout.tiles);
    this.frames = frames;
    this.actions = actions;
  }

  get length() {
    return this.frames.length - 1;
  }

  /** @param {number} index */
  frame(index) {
    return /** @type {Frame} */ (this.frames[Math.max(0, Math.min(this.length, index))]);
  }

  /**
   * The game at a moment, which may lie between two frames.
   * @param {number} tick
   */
  at(tick) {
    const [before, after] = [this.frame(Math.floor(tick)), this.frame(Math.ceil(tick))];
    this.#seek(Math.min(Math.ceil(tick), this.length) + 1);
    const share = tick - Math.floor(tick);
    /** @type {<T extends {x: number, y: number}>(from: T, to: T) => T} */
    const between = (from, to) => ({
      ...to,
      x: from.x + (to.x - from.x) * share,
      y: from.y + (to.y - from.y) * share,
    });
    const bodies = after.bodies.map((body) => between(earlier(body, before.bodies), body));
    return { ...after, hero: between(before.hero, after.hero), bodies, tiles: this.#tiles };
  }

  /** @param {number} count */
  #seek(count) {
    while (this.#applied !== count) {
      const forwards = this.#applied < count;
      for (const { cell, tile } of this.frame(forwards ? this.#applied++ : --this.#applied)
        .changes) {
        const [column, row] = cell;
        // No tile changes twice, so undoing a change restores the level's own.
        this.#tiles[row]?.splice(
          column,
          1,
          forwards ? tile : (this.#layout.tiles[row]?.[column] ?? tile),
        );
      }
    }
  }
}

/**
 * The same body a frame earlier: the nearest of its kind, or itself if it is new.
 * @param {Sprite} body
 * @param {Sprite[]} candidates
 */
function earlier(body, candidates) {
  let [best, least] = [body, FURTHEST_MOVE];
  for (const other of candidates) {
    const distance = Math.hypot(other.x - body.x, other.y - body.y);
    if (other.kind === body.kind && distance < least) [best, least] = [other, distance];
  }
  return best;
}
