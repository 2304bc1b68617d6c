import { drawCreature, drawHero } from "./creatures.js";
import { drawScenery } from "./scenery.js";
import { TILE } from "./shapes.js";
import { drawBeacon, drawTile } from "./tiles.js";

/** @import { Hero, Sprite } from "../messages.js" */
/** @import { Climate } from "./scenery.js" */
/** @import { Context } from "./shapes.js" */

/** @typedef {{left: number, top: number, width: number, height: number}} View In the game's pixels. */

/**
 * @typedef {object} Scene
 * @property {string[][]} tiles
 * @property {boolean} grid Whether it is walled in, and has goals in place of a finishing line.
 * @property {[number, number]} finish
 * @property {Hero} hero
 * @property {Sprite[]} bodies
 * @property {Climate} climate
 * @property {boolean} secrets
 */

/**
 * A hero standing in a cell.
 * @param {[number, number]} cell
 * @returns {Hero}
 */
export function heroAt([column, row]) {
  const [x, y] = [column * TILE + 8, row * TILE + 15];
  return { x, y, height: 12, heading: 1, form: "small", grounded: true, immune: false };
}

/**
 * Draws a scene, and leaves the context in the level's coordinates.
 * @param {Context} context Scaled to the game's pixels.
 * @param {Scene} scene
 * @param {View} view
 * @param {number} time In seconds.
 * @param {() => void} [underlay] Draws between the scenery and the level.
 */
export function drawWorld(context, scene, view, time, underlay) {
  const { tiles, climate, secrets } = scene;
  drawScenery(context, climate, view);
  context.translate(-view.left, -view.top);
  underlay?.();
  const columns = tiles[0]?.length ?? 0;
  /** @type {(column: number, row: number) => string} */
  const tileAt = (column, row) => {
    if (scene.grid && row >= tiles.length) return "ground";
    if (column < 0 || column >= columns) return scene.grid ? "stone" : "air";
    const tile = tiles[Math.min(row, tiles.length - 1)]?.[column] ?? "air";
    return row < tiles.length || tile === "ground" ? tile : "air";
  };
  const inView = scene.bodies.filter(
    ({ x }) => Math.abs(x - view.left - view.width / 2) < view.width,
  );
  // These come out from behind their tiles.
  const isBehind = (/** @type {Sprite} */ { kind }) =>
    /^(plant|berry|heart|ember|bullet)$/.test(kind);
  for (const body of inView.filter(isBehind)) drawCreature(context, body, time);
  // From the bottom up, so that a platform covers its posts.
  for (let row = Math.floor((view.top + view.height) / TILE); (row + 1) * TILE > view.top; row--) {
    for (
      let column = Math.floor(view.left / TILE);
      column * TILE < view.left + view.width;
      column++
    ) {
      const tile = tileAt(column, row);
      if (tile === "air") continue;
      /** @type {(right: number, down: number) => string} */
      const near = (right, down) =>
        tileAt(Math.max(0, Math.min(columns - 1, column + right)), row + down);
      context.save();
      context.translate(column * TILE, row * TILE);
      drawTile(context, tile, { near, seed: column * 263 + row * 7, climate, time, secrets });
      context.restore();
    }
  }
  if (!scene.grid) {
    context.save();
    context.translate(scene.finish[0] * TILE + 3, (scene.finish[1] + 1) * TILE);
    drawBeacon(context, time);
    context.restore();
  }
  for (const body of inView) if (!isBehind(body)) drawCreature(context, body, time);
  drawHero(context, scene.hero, time);
}
