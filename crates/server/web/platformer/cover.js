import { DAY } from "./art/scenery.js";
import { drawWorld, heroAt } from "./art/world.js";

/** @type {Record<string, string>} */
const TILES = {
  X: "ground",
  "%": "platform",
  "|": "scenery",
  o: "coin",
  Q: "coin_block",
  S: "brick",
};
const ROWS = [
  "--------------",
  "--------------",
  "-------oo-----",
  "SQ------------",
  "--------------",
  "--------XXXXXX",
  "XXXX----XXXXXX",
  "XXXX----XXXXXX",
];

/**
 * @param {CanvasRenderingContext2D} context
 * @param {number} width
 * @param {number} height
 */
export default function drawCover(context, width, height) {
  const scale = Math.max(height / 128, width / 224);
  context.scale(scale, scale);
  const scene = {
    tiles: ROWS.map((row) => [...row].map((symbol) => TILES[symbol] ?? "air")),
    grid: false,
    finish: /** @type {[number, number]} */ ([12, 4]),
    hero: { ...heroAt([5, 3]), height: 24, grounded: false },
    bodies: [{ kind: "blob", x: 144, y: 79, heading: -1, winged: false }],
    climate: DAY,
    secrets: false,
  };
  const view = { left: 0, top: 128 - height / scale, width: width / scale, height: height / scale };
  drawWorld(context, scene, view, 0);
}
