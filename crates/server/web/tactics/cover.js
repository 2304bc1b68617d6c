import { paintField } from "./art/painter.js";

/** @import { Field, Unit } from "./messages.js" */

const PICTURE = [
  "..M..OO.",
  ".M...OOO",
  "......O.",
  "........",
  ".M....M.",
  "OO......",
  "OO.M....",
  "........",
];
/** @type {Record<string, Field["terrain"][number]>} */
const TERRAIN = { M: "mountain", O: "ocean" };
/** @type {[Unit["kind"], number, number, number][]} The kind, the row, the column, the hit points. */
const UNITS = [
  ["tank", 3, 2, 3],
  ["soldier", 4, 3, 2],
  ["fighter", 2, 2, 2],
  ["bee", 3, 5, 3],
  ["hydralisk", 2, 4, 1],
];
const CELLS_SHOWN = 5.4;

/** @type {import("../shell/canvas.js").Paint} */
export default function paint(pen, width, height) {
  const size = (Math.max(width, height) * 8) / CELLS_SHOWN;
  pen.translate((width - size) / 2, height / 2 - size * 0.43);
  paintField(pen, size, {
    terrain: [...PICTURE.join("")].map((letter) => TERRAIN[letter] ?? "plain"),
    aura: [],
    units: UNITS.map(([kind, row, column, hp], index) => ({
      kind,
      friend: index < 3,
      at: [row, column],
      hp,
    })),
  });
}
