import { at, label, oval } from "./art/ink.js";
import { GOLD, signed } from "./art/marks.js";
import { indexOf } from "./cells.js";

/** @import { Cell, Field, Happening } from "./messages.js" */

/**
 * One stretch of an animation. `part` runs from 0 to 1.
 * @typedef {object} Beat
 * @property {number} start In milliseconds from the start of the animation.
 * @property {number} length
 * @property {(scene: import("./art/painter.js").Scene, part: number) => void} [change]
 * @property {(pen: CanvasRenderingContext2D, part: number) => void} [draw]
 */

const MS = { step: 85, attack: 220, push: 190, number: 620, death: 300, pause: 110 };

/** @type {(from: Cell, to: Cell, part: number) => Cell} */
const between = (from, to, part) => [
  from[0] + (to[0] - from[0]) * part,
  from[1] + (to[1] - from[1]) * part,
];

/** Plays the rules' events, from the field as it stood before them. */
export class Playback {
  #before;
  /** @type {Beat[]} */
  #beats = [];
  /** In milliseconds. */
  length = 0;

  /**
   * @param {Field} before
   * @param {Happening[]} events
   */
  constructor(before, events) {
    this.#before = before;
    let now = 0;
    let busyUntil = 0;
    for (const event of events) {
      // The effects of one attack happen together; the next unit waits for them.
      const isSwamp = "cause" in event && event.cause === "swamp";
      const opens = event.type === "moved" || event.type === "attacked";
      if (opens || event.type === "died" || isSwamp) now = Math.max(now, busyUntil);
      const beat = { ...beatOf(event), start: now };
      this.#beats.push(beat);
      if (opens) now += beat.length;
      if (event.type !== "died" && !isSwamp)
        busyUntil = Math.max(busyUntil, now + (opens ? MS.pause : MS.push));
      this.length = Math.max(this.length, beat.start + beat.length);
    }
  }

  /**
   * The scene at a moment, and what to draw over it.
   * @param {number} ms
   */
  frame(ms) {
    const scene = structuredClone(this.#before);
    const begun = this.#beats.filter(({ start }) => start <= ms);
    const partOf = (/** @type {Beat} */ beat) =>
      Math.min(1, (ms - beat.start + 1) / (beat.length + 1));
    for (const beat of begun) beat.change?.(scene, partOf(beat));
    const draw = (/** @type {CanvasRenderingContext2D} */ pen) => {
      for (const beat of begun) if (partOf(beat) < 1) beat.draw?.(pen, partOf(beat));
    };
    return { scene, draw };
  }
}

/**
 * @param {Happening} event
 * @returns {Omit<Beat, "start">}
 */
function beatOf(event) {
  if (event.type === "levelled") {
    const change = (/** @type {{terrain: string[]}} */ scene) =>
      scene.terrain.splice(indexOf(event.at), 1, "plain");
    return { length: MS.number, change, draw: burst(event.at, "#8d8a8c") };
  }
  /** @type {(changes: (unit: import("./art/units.js").Sprite, part: number) => object) => Beat["change"]} */
  const sets = (changes) => (scene, part) => {
    const unit = scene.units.find(({ id }) => id === event.unit);
    if (unit) Object.assign(unit, changes(unit, part));
  };
  /** @type {(from: Cell, to: Cell) => Beat["change"]} */
  const lunges = (from, to) => {
    const distance = Math.hypot(to[0] - from[0], to[1] - from[1]) || 1;
    return sets((_, part) => ({
      at: between(from, to, (Math.sin(Math.PI * part) * 0.3) / distance),
    }));
  };
  switch (event.type) {
    case "moved": {
      const steps = event.path.length - 1;
      const change = sets(({ at: cell }, part) => {
        const [from = cell, to = from] = event.path.slice(Math.floor(part * steps));
        return { at: between(from, to, (part * steps) % 1) };
      });
      return { length: MS.step * steps, change };
    }
    case "attacked": {
      /** @type {Beat["draw"]} */
      const draw = (pen, part) =>
        at(pen, between(event.at, event.target, part), () =>
          oval(pen, [0, -8, 8, 8], "#fff", GOLD, 6),
        );
      return { length: MS.attack, change: lunges(event.at, event.target), draw };
    }
    case "pushed":
      return {
        length: MS.push,
        change: sets((_, part) => ({ at: between(event.at, event.to, part * (2 - part)) })),
      };
    case "blocked":
      return { length: MS.push, change: lunges(event.at, event.by ?? event.at) };
    case "hit":
    case "healed": {
      const amount = event.type === "hit" ? -event.amount : event.amount;
      const colour = amount > 0 ? "#7dedac" : event.cause === "swamp" ? "#d6b8f5" : "#ffb37a";
      /** @type {Beat["draw"]} */
      const draw = (pen, part) => {
        burst(event.at, colour)(pen, part);
        // A blow and its collision land together, so their numbers stand apart.
        const [x, y] = event.cause === "attack" ? [-22, -12] : [24, 16];
        at(pen, event.at, () => label(pen, signed(amount), [x, y - 28 * part, 36], colour));
      };
      const recoil = (/** @type {number} */ part) => Math.sin(Math.PI * Math.min(1, 3 * part));
      const change = sets(({ hp }, part) => ({
        hp: hp + amount,
        recoil: amount < 0 ? recoil(part) : 0,
      }));
      return { length: MS.number, change, draw };
    }
    case "drowned":
      return { length: MS.number, draw: burst(event.at, "#e2f6ff") };
    case "disarmed":
      return { length: 0, change: sets(() => ({ disarmed: true })) };
    case "died":
      return { length: MS.death, change: sets((_, part) => ({ fade: part })) };
  }
}

/**
 * Sparks that fly out from a cell.
 * @param {Cell} cell
 * @param {string} colour
 * @returns {NonNullable<Beat["draw"]>}
 */
function burst(cell, colour) {
  return (pen, part) =>
    at(pen, cell, () => {
      const [reach, size] = [16 + 40 * Math.sqrt(part), 8 * (1 - part)];
      for (let spark = 0; spark < 9; spark++) {
        oval(
          pen,
          [reach * Math.cos(spark * 0.7), reach * Math.sin(spark * 0.7), size, size],
          colour,
        );
      }
    });
}
