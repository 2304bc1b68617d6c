import { at, box, label, OUTLINE, oval, shape } from "./ink.js";

/** @import { Unit } from "../messages.js" */
/** @typedef {Pick<Unit, "kind" | "friend" | "at" | "hp"> & Partial<Unit> & {fade?: number, recoil?: number}} Sprite */

const STEEL = "#e9eff7";
const BLUE = "#3672d9";
const NAVY = "#24468a";
/** More hit points than this are shown as a number. */
const MAX_PIPS = 5;

/** @type {Record<Unit["kind"], (pen: CanvasRenderingContext2D) => void>} Each faces right. */
export const FIGURES = {
  soldier(pen) {
    shape(pen, "M-12 12v14h10l1-10h3l1 10h11l-3-14z", NAVY, OUTLINE);
    shape(pen, "M20 24 26-28", null, OUTLINE, 7);
    shape(pen, "M20 24 26-28", null, "#c59a5b", 3);
    shape(pen, "M28-44l4 15-6 6-5-7z", STEEL, OUTLINE);
    box(pen, [-14, -10, 28, 26, 8], BLUE, OUTLINE);
    oval(pen, [21, 3, 5, 5], "#f3c9a0", OUTLINE);
    oval(pen, [1, -19, 13, 12], "#f3c9a0", OUTLINE);
    shape(pen, "M-15-20q0-19 16-19t16 17l3 2z", STEEL, OUTLINE);
    shape(pen, "M3-15v2M10-15v2", null, OUTLINE, 3);
    shape(pen, "M-28-8l12-4 12 4v12q-2 10-12 15q-10-5-12-15z", STEEL, OUTLINE);
    shape(pen, "M-22 0l6 7 6-7", null, BLUE, 4);
  },
  tank(pen) {
    box(pen, [8, -20, 30, 8, 2], STEEL, OUTLINE);
    box(pen, [34, -22, 8, 12, 2], NAVY, OUTLINE);
    shape(pen, "M-18-24l-4-14", null, OUTLINE, 2);
    shape(pen, "M-24-4q-1-23 13-23h14q13 0 14 23z", BLUE, OUTLINE);
    shape(pen, "M-10-18l5 6 5-6", null, STEEL, 3.5);
    box(pen, [-37, 5, 74, 22, 11], "#3a4254", OUTLINE);
    for (const x of [-25, -8, 8, 25]) oval(pen, [x, 17, 5.5, 5.5], "#b8c3d6", OUTLINE, 2);
    shape(pen, "M-38 9l6-15h56l15 15z", STEEL, OUTLINE);
    shape(pen, "M-26 2h24", null, BLUE, 4);
  },
  fighter(pen) {
    pen.translate(0, -9);
    pen.rotate(-0.4);
    shape(pen, "M-30-4-44 0l14 4z", "#ffb03a");
    shape(pen, "M12 0-14-34h-9l7 34-7 34h9z", BLUE, OUTLINE);
    shape(pen, "M-11-24h-6M-11 24h-6", null, STEEL, 3);
    shape(pen, "M-18 0-31-16h-5l4 16-4 16h5z", NAVY, OUTLINE);
    shape(pen, "M42 0Q22-11-2-8l-29 3V5l29 3Q22 11 42 0z", STEEL, OUTLINE);
    oval(pen, [16, 0, 10, 4], "#58d2f0", OUTLINE, 2);
  },
  bee(pen) {
    pen.translate(0, -7);
    shape(pen, "M2-8Q-30-18-22-34Q-2-38 2-8zM4-8Q-2-40 14-36Q24-26 4-8z", "#e6f6ff", OUTLINE, 2);
    shape(pen, "M-26 2-42 14l18-1z", OUTLINE, OUTLINE);
    shape(pen, "M-2 18l-3 8M9 16l1 9M24-12q2-12 11-13", null, OUTLINE);
    oval(pen, [-6, 4, 24, 17], "#f9b91f", OUTLINE);
    shape(pen, "M-17-8q-5 12 0 24M-3-10q-5 14 0 28", null, "#3a2622", 6);
    oval(pen, [21, 0, 14, 14], "#c8452d", OUTLINE);
    oval(pen, [25, 0, 5.5, 5.5], "#fff3c9");
    oval(pen, [27, 1, 2.5, 2.5], OUTLINE);
    shape(pen, "M18-8l13 5", null, OUTLINE, 3);
  },
  hydralisk(pen) {
    shape(pen, "M-8 2-24-6l12-4-12-13 16 1-5-17 17 8z", "#ffcf70", OUTLINE);
    shape(
      pen,
      "M-40 6q12 12 24 6q10-6 5-24q-2-21 18-21q20 0 28 14l-2 5H16q10 18 4 30q-5 12-27 11q-28 1-33-21z",
      "#d13f4f",
      OUTLINE,
    );
    shape(pen, "M12-6q7 18-2 26", null, "#ffc9a8", 6);
    shape(pen, "M20-14l3 8 3-8M27-14l3 7 2-7", "#fff", OUTLINE, 1.5);
    oval(pen, [15, -23, 4.5, 3.5], "#fff3c9", OUTLINE, 1.5);
    oval(pen, [16, -23, 1.4, 3], OUTLINE);
    shape(pen, "M-18 19h.1M-7 17h.1M-3 5h.1", null, "#8f2338", 5);
  },
};

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {Sprite} unit
 * @param {number} [ms] The clock of the idle motion.
 */
export function paintUnit(pen, unit, ms = 0) {
  const { id = 0, kind, friend, flies, at: cell, hp, disarmed, fade = 0, recoil = 0 } = unit;
  const isSpent = friend && unit.destinations?.length === 0 && unit.targets?.length === 0;
  const sway = isSpent ? 0 : Math.sin(ms / 380 + 2 * id);
  at(pen, cell, () => {
    pen.globalAlpha *= 1 - fade;
    oval(pen, [0, 26, 34, 11], "rgb(15 25 20 / 0.3)", friend ? "#dcebff" : "#e5484d", 2.5);
    pen.save();
    if (isSpent) pen.globalAlpha *= 0.72;
    // Air units hover and land units breathe. A hit squashes either toward its feet.
    pen.translate(0, 26 + (flies ? 3 * sway : 0));
    pen.scale(1 + 0.2 * recoil, 1 - 0.2 * recoil + (flies ? 0 : 0.018 * sway));
    pen.translate(0, -26);
    pen.scale((friend ? 1 : -1) * (1 - fade / 2), 1 - fade / 2);
    FIGURES[kind](pen);
    pen.restore();
    const colour = friend ? "#7dedac" : "#ff8a7a";
    if (hp > MAX_PIPS) label(pen, String(hp), [0, 38, 22], colour);
    else if (hp > 0) {
      box(pen, [-7 * hp - 2, 33, 14 * hp + 4, 13, 5], OUTLINE);
      for (let pip = 0; pip < hp; pip++) box(pen, [14 * pip - 7 * hp + 1.5, 36, 11, 7, 2], colour);
    }
    if (disarmed) {
      oval(pen, [-33, -33, 11, 11], OUTLINE, "#ffcf70", 3);
      shape(pen, "M-40-40l14 14", null, "#ffcf70", 3);
    }
  });
}
