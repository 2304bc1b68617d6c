import { CELLS } from "../cells.js";
import { at, box, oval, shape } from "./ink.js";

/** @import { Field } from "../messages.js" */
/** @typedef {Pick<Field, "terrain" | "aura">} Ground */

/**
 * A number from 0 to 1 that is always the same for one cell and purpose.
 * @param {number} index
 * @param {number} purpose
 */
const grain = (index, purpose) =>
  Math.abs(Math.sin(index * 12.9898 + purpose * 78.233) * 43758.5453) % 1;

/** A tile's two shades, its edge, its tufts, and the line round the area, by the sign of its aura. */
const SOILS = {
  plain: { tops: ["#a0c671", "#93bb66"], edge: "#79a053", tuft: "#7ba454", fence: null },
  drained: { tops: ["#a995c0", "#9e89b7"], edge: "#806b9c", tuft: "#7d6799", fence: "#e3c6ff" },
  healing: { tops: ["#69b98a", "#5faf81"], edge: "#47936a", tuft: "#3f8f66", fence: "#c9ffe0" },
};

/** @param {number} effect */
const soilOf = (effect) => (effect < 0 ? SOILS.drained : effect ? SOILS.healing : SOILS.plain);

/**
 * What never moves.
 * @param {CanvasRenderingContext2D} pen
 * @param {Ground} ground
 */
export function paintGround(pen, { terrain, aura }) {
  box(pen, [-3, -3, 806, 806, 8], "#566f48");
  CELLS.forEach((cell, index) => {
    at(pen, cell, () => {
      const effect = aura[index] ?? 0;
      const soil = soilOf(effect);
      const isOcean = terrain[index] === "ocean";
      if (isOcean) {
        paintOcean(pen, index, (step) => terrain[index + step] === "ocean");
      } else {
        box(pen, [-49, -49, 98, 98, 7], soil.edge);
        box(pen, [-49, -49, 98, 92, 7], soil.tops[(cell[0] + cell[1]) % 2] ?? null);
        shape(pen, "M-42-47h84", null, "rgb(255 255 255 / 0.18)", 2);
        paintGrass(pen, index, soil.tuft);
      }
      // Where several swamps overlap, the ground is darker.
      const depth = Math.min(3, Math.abs(effect) - Number(!isOcean));
      pen.globalAlpha = 0.22 * Math.max(0, depth);
      box(pen, [-50, -50, 100, 100, 0], effect < 0 ? "#5a2494" : "#0b7d63");
      pen.globalAlpha = 1;
      if (soil.fence) paintFence(pen, cell, aura, soil.fence);
      if (terrain[index] === "swamp") (effect > 0 ? paintForest : paintSwamp)(pen);
      if (terrain[index] === "mountain") paintMountain(pen, index);
    });
  });
  const light = pen.createRadialGradient(300, 250, 100, 400, 400, 640);
  light.addColorStop(0, "rgb(255 244 200 / 0.1)");
  light.addColorStop(1, "rgb(10 25 45 / 0.22)");
  pen.fillStyle = light;
  pen.fillRect(0, 0, 800, 800);
}

/**
 * Ripples on the water, and motes that rise where a swamp or a forest acts.
 * @param {CanvasRenderingContext2D} pen
 * @param {Ground} ground
 * @param {number} ms
 */
export function paintWeather(pen, { terrain, aura }, ms) {
  CELLS.forEach((cell, index) => {
    const { fence } = soilOf(aura[index] ?? 0);
    if (terrain[index] === "ocean") {
      at(pen, cell, () => {
        pen.translate(7 * Math.sin(ms / 1100 + 6 * grain(index, 0)), grain(index, 1) * 10 - 5);
        shape(pen, "M-30-6q6 6 12 0q6 6 12 0M4 20q6 6 12 0q6 6 12 0", null, "#93d0f0", 3);
      });
    }
    if (fence) {
      at(pen, cell, () => {
        const part = (ms / 3200 + grain(index, 11)) % 1;
        pen.globalAlpha = 0.8 * Math.sin(Math.PI * part);
        oval(pen, [grain(index, 12) * 70 - 35, 30 - 60 * part, 4, 4], null, fence, 2);
      });
    }
  });
}

/**
 * A dashed line on each side of a cell where the aura ends.
 * @param {CanvasRenderingContext2D} pen
 * @param {import("../messages.js").Cell} cell
 * @param {number[]} aura
 * @param {string} colour
 */
function paintFence(pen, [row, column], aura, colour) {
  const index = 8 * row + column;
  pen.setLineDash([9, 11]);
  if (row > 0 && !aura[index - 8]) shape(pen, "M-45-47h90", null, colour, 4);
  if (row < 7 && !aura[index + 8]) shape(pen, "M-45 47h90", null, colour, 4);
  if (column > 0 && !aura[index - 1]) shape(pen, "M-47-45v90", null, colour, 4);
  if (column < 7 && !aura[index + 1]) shape(pen, "M47-45v90", null, colour, 4);
  pen.setLineDash([]);
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {number} index
 * @param {string} colour
 */
function paintGrass(pen, index, colour) {
  for (let tuft = 0; tuft < 3; tuft++) {
    pen.save();
    pen.translate(grain(index, tuft) * 70 - 35, grain(index, tuft + 3) * 62 - 28);
    if (grain(index, tuft + 6) > 0.9) oval(pen, [0, 0, 2.2, 2.2], "#f2c94c", "#fdf8e4", 2.4);
    else shape(pen, "M-4 0l-2-5M0 0v-7M4 0l2-5", null, colour, 2);
    pen.restore();
  }
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {number} index
 * @param {(step: number) => boolean} isOcean Of the cell so many places on.
 */
function paintOcean(pen, index, isOcean) {
  box(pen, [-50, -50, 100, 100, 0], (index + (index >> 3)) % 2 ? "#3488c2" : "#3990ca");
  if (!isOcean(-8)) {
    box(pen, [-50, -50, 100, 19, 0], "#2670a8");
    shape(pen, "M-50-50h100v11h-100z", "#8a6a45");
    shape(pen, "M-49-38q12 5 24 0q13 5 25 0q13 5 25 0q12 5 24 0", null, "#d5f0fb", 3);
  }
  if (index % 8 === 0 || !isOcean(-1)) box(pen, [-50, -50, 3, 100, 0], "#d9c791");
  if (index % 8 === 7 || !isOcean(1)) box(pen, [47, -50, 3, 100, 0], "#d9c791");
  if (!isOcean(8)) box(pen, [-50, 47, 100, 3, 0], "#d9c791");
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {number} index
 */
export function paintMountain(pen, index) {
  pen.save();
  pen.scale(grain(index, 9) > 0.5 ? 1 : 0.94, 0.92 + 0.12 * grain(index, 10));
  oval(pen, [3, 33, 45, 10], "rgb(30 50 20 / 0.3)");
  shape(pen, "M2 34 24-16 45 34z", "#8d8a8c", "#45424d");
  shape(pen, "M24-16 45 34H28l-6-26z", "#6d6a74");
  shape(pen, "M-44 36-27 0l6-4 13-38L8-10l5 3 16 43z", "#aaa5a0", "#45424d");
  shape(pen, "M-8-42 8-10l5 3 16 43H0l-10-28 5-18z", "#7f7b82");
  shape(pen, "M-8-42 3-20l-7-2-5 9-4-8-3 2z", "#f7f8fb");
  pen.restore();
}

/** @param {CanvasRenderingContext2D} pen */
export function paintSwamp(pen) {
  shape(
    pen,
    "M-42 2q-3-30 28-32q18-8 38 1q22 7 18 33q2 32-34 32q-50 6-50-34z",
    "#45305e",
    "#4d5a35",
    5,
  );
  oval(pen, [0, 5, 28, 19], "#633f8c");
  oval(pen, [-12, 8, 7, 7], "#9d6fd1", "#d6b8f5", 1.5);
  oval(pen, [8, -6, 4, 4], "#9d6fd1", "#d6b8f5", 1.5);
  oval(pen, [13, 16, 10, 5], "#7fa843");
  shape(pen, "M-30-8v-26M-23-12l3-24M30 0l2-26", null, "#39511f", 3);
  shape(pen, "M-30-30v-9M-20-34l1-8M32-24v-9", null, "#7a4a2b", 6);
}

/** @param {CanvasRenderingContext2D} pen */
export function paintForest(pen) {
  for (const [x = 0, y = 0] of [
    [-18, -8],
    [20, -4],
    [0, 14],
  ]) {
    pen.save();
    pen.translate(x, y);
    box(pen, [-3, 14, 6, 12, 1], "#6b472b");
    shape(pen, "M0-32 13-8H7l14 24h-42l14-24h-6z", "#2c7a4b", "#17402a");
    pen.restore();
  }
}
