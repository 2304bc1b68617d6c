import { Surface } from "../shell/canvas.js";
import { h } from "../shell/dom.js";
import { drawCreature, drawHero } from "./art/creatures.js";
import { DAY } from "./art/scenery.js";
import { figure } from "./art/shapes.js";
import { drawTile } from "./art/tiles.js";
import { heroAt } from "./art/world.js";

/** @typedef {{air: string, start: string, goal: string} & Record<string, string>} Symbols By brush. */

/** @type {Symbols} */
export const TEXT_BRUSHES = {
  air: "-",
  ground: "X",
  stone: "#",
  platform: "%",
  brick: "S",
  coin: "o",
  coin_block: "Q",
  power_block: "?",
  hidden_coin: "2",
  pipe: "t",
  plant: "T",
  muzzle: "*",
  blob: "g",
  snail: "k",
  wary_snail: "r",
  urchin: "y",
  winged_blob: "G",
  winged_snail: "K",
  start: "M",
  goal: "F",
};

/** @type {Symbols} */
export const GRID_BRUSHES = {
  air: ".",
  stone: "B",
  coin: "C",
  sentry: "E",
  trap: "T",
  start: "S",
  goal: "G",
};

/**
 * A small picture of what a brush paints.
 * @param {string} brush
 * @param {AbortSignal} signal
 */
export function brushPicture(brush, signal) {
  const canvas = h("canvas");
  new Surface(canvas, signal, (context, width) => {
    const kind = brush.replace("winged_", "");
    const side = kind.endsWith("snail") || kind !== brush ? 26 : 20;
    context.scale(width / side, width / side);
    context.translate((side - 16) / 2, side - 18);
    if (brush === "air") figure(context, "#c2554d", "M4 4l8 8M12 4l-8 8", 2);
    if (brush === "start") drawHero(context, { ...heroAt([0, 0]), x: 10 }, 0);
    drawCreature(context, { kind, x: 8, y: 15, heading: 1, winged: kind !== brush }, 0);
    drawTile(context, brush, { near: () => "none", seed: 1, climate: DAY, time: 0, secrets: true });
  });
  return canvas;
}
