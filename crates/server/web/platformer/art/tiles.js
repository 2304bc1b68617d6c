import { figure, oval, scatter, slab, TILE } from "./shapes.js";

/** @import { Climate } from "./scenery.js" */
/** @import { Context } from "./shapes.js" */

/**
 * @typedef {object} Place
 * @property {(right: number, down: number) => string} near The tile so far from this one.
 * @property {number} seed
 * @property {Climate} climate
 * @property {number} time In seconds.
 * @property {boolean} secrets Whether to show what a player can't see.
 */

/** @typedef {(context: Context, place: Place) => void} Painter */

const GOLD = "#ffce45";
const SPARK = "M8 3.5l1.3 3.2l3.2 1.3l-3.2 1.3l-1.3 3.2l-1.3-3.2l-3.2-1.3l3.2-1.3z";

/** @type {Painter} */
function ground(context, { near, seed, climate }) {
  const [top, left, right, under] = [near(0, -1), near(-1, 0), near(1, 0), near(0, 1)].map(
    (tile) => tile !== "ground",
  );
  const corners = [top && left, top && right, under && right, under && left].map((is) =>
    is ? 4 : 0,
  );
  slab(context, climate.soil[0], [0, 0, TILE, TILE], corners);
  oval(context, climate.soil[1], [3 + scatter(seed) * 10, 9 + scatter(seed + 1) * 4, 2, 1.2]);
  oval(context, climate.soil[1], [2 + scatter(seed + 2) * 12, 3 + scatter(seed + 3) * 4, 1, 0.8]);
  if (!top) return;
  const ends = [left ? 3 : 0, right ? 3 : 0, 0, 0];
  for (const x of [2.7, 8, 13.3]) oval(context, climate.turf[0], [x, 4, 2.7, 2.4]);
  slab(context, climate.turf[0], [0, 0, TILE, 4], ends);
  slab(context, climate.turf[1], [0, 0, TILE, 2.6], ends);
  if (near(0, -1) !== "air" || scatter(seed + 4) < 0.6) return;
  context.translate(3 + scatter(seed + 5) * 10, 0);
  figure(context, climate.turf[0], "M0 0v-3.5M0 0l-2-2.5M0 0l2-2.5", 0.8);
  if (scatter(seed + 6) > 0.6) oval(context, "#fff3c9", [0, -4, 1.2]);
}

/**
 * A bevelled block.
 * @param {Context} context
 * @param {[string, string, string]} colours Its shade, face and light.
 */
function block(context, [shade, face, light]) {
  slab(context, shade, [0, 0, TILE, TILE], 2);
  slab(context, light, [0.6, 0.6, 14.8, 13], 1.6);
  slab(context, face, [0.6, 1.8, 14.8, 12.6], 1.6);
}

/** @type {Painter} */
function brick(context) {
  slab(context, "#8a4434", [0, 0, TILE, TILE], 1);
  for (const [x, y, width] of /** @type {const} */ ([
    [0.5, 0.5, 9],
    [10.3, 0.5, 5.2],
    [0.5, 8.3, 5.2],
    [6.5, 8.3, 9],
  ])) {
    slab(context, "#f0a377", [x, y, width, 6], 1);
    slab(context, "#d67d55", [x, y + 1, width, 6], 1);
  }
}

/**
 * @param {Painter} draw
 * @param {string} colour Of the dot that tells an editor what is inside.
 * @returns {Painter}
 */
const holding = (draw, colour) => (context, place) => {
  draw(context, place);
  if (!place.secrets) return;
  oval(context, "#fff", [12, 4, 3]);
  oval(context, colour, [12, 4, 2.2]);
};

/** @type {Painter} */
function crate(context, { time, seed }) {
  block(context, ["#4b3a94", "#7a62d6", "#a996f2"]);
  context.globalAlpha = 0.8 + 0.2 * Math.sin(3 * time + seed);
  figure(context, "#fff0a8", SPARK);
}

/** @type {Painter} */
function hidden(context, place) {
  if (!place.secrets) return;
  context.setLineDash([2, 2.5]);
  figure(context, "#a996f2", "M1 1h14v14h-14z", 1);
  figure(context, "#a996f2", SPARK);
}

/** @type {Record<string, Painter>} */
const PAINTERS = {
  ground,
  brick,
  coin_brick: holding(brick, GOLD),
  power_brick: holding(brick, "#d6335c"),
  life_brick: holding(brick, "#ff8fb1"),
  coin_block: crate,
  power_block: holding(crate, "#d6335c"),
  hidden_coin: hidden,
  hidden_life: hidden,
  spent: (context) => block(context, ["#3f3a58", "#625c80", "#7c769c"]),
  stone(context, { seed }) {
    block(context, ["#5c6478", "#8f99ad", "#bcc4d4"]);
    if (scatter(seed) > 0.6) figure(context, "#727c92", "M4 6l3 2l-1 3M7 8l4-1", 0.7);
  },
  scenery(context) {
    slab(context, "#6b4a34", [6, -11, 4, 27]);
    slab(context, "#8a6446", [6, -11, 1.5, 27]);
  },
  platform(context, { near }) {
    const [left, right] = [near(-1, 0), near(1, 0)].map((tile) => (tile === "platform" ? 0 : 2.5));
    const ends = [left ?? 0, right ?? 0, right ?? 0, left ?? 0];
    slab(context, "#8a5a36", [0, 0, TILE, 6], ends);
    slab(context, "#dba566", [0, 0, TILE, 4], ends);
    for (const x of [4, 12]) oval(context, "#8a5a36", [x, 2.2, 0.6]);
  },
  pipe(context, { near }) {
    const [left, right] = [near(-1, 0), near(1, 0)].map((tile) => tile !== "pipe");
    slab(context, "#b96f3e", [0, 0, TILE, TILE]);
    if (left) slab(context, "#e9a86c", [2.5, 0, 3.5, TILE]);
    if (right) slab(context, "#8b4c2b", [11, 0, 5, TILE]);
    if (near(0, -1) === "pipe") return;
    slab(context, "#39656b", [0, 0, TILE, 6]);
    slab(context, "#5fa3a0", [0, 0, TILE, 4.6]);
    for (const x of [4, 12]) oval(context, "#cdeee4", [x, 2.4, 0.9]);
  },
  muzzle(context) {
    slab(context, "#6b4a34", [3, 10, 10, 6]);
    slab(context, "#3a4054", [0, 1, TILE, 11], 2);
    slab(context, "#5c6680", [1, 2.5, 14, 2.2], 1);
    for (const x of [0, 13.5]) slab(context, "#d9a441", [x, 0, 2.5, 13], 1);
  },
  stand(context) {
    slab(context, "#6b4a34", [1, 0, 14, TILE], 1);
    figure(context, "#a87c52", "M3 2l10 12M13 2l-10 12", 1.6);
  },
  coin(context, { time, seed }) {
    const width = 0.35 + 0.65 * Math.abs(Math.cos(2 * time + seed / 400));
    oval(context, "#d9902a", [8, 8, 5 * width, 5]);
    oval(context, GOLD, [8, 7.6, 4.2 * width, 4.2]);
    oval(context, "#fff3c0", [8, 7.6, 1.6 * width, 1.6]);
  },
  trap(context) {
    figure(context, "#8f2440", "M0 16l3-14l2.5 10l2.5-12l2.5 12l2.5-10l3 14z");
    figure(context, "#e8506c", "M0 16l3-14v14zM5 16l3-16v16zM10 16l3-14v14z");
  },
  goal(context, { time }) {
    context.translate(4, TILE);
    context.scale(0.4, 0.4);
    drawBeacon(context, time);
  },
};

/**
 * Draws a tile with its top left corner at the origin. It may change the context's state.
 * @param {Context} context
 * @param {string} tile
 * @param {Place} place
 */
export function drawTile(context, tile, place) {
  PAINTERS[tile]?.(context, place);
}

/**
 * The lantern at the finish, with its foot at the origin.
 * @param {Context} context
 * @param {number} time
 */
export function drawBeacon(context, time) {
  oval(context, "#ffe9a02e", [11, -31, 17 + Math.sin(2 * time)]);
  oval(context, "#ffe9a052", [11, -31, 10]);
  figure(context, "#3a3040", "M0 0v-42q0-5 6-5t5 8", 2);
  slab(context, "#3a3040", [-4, -3, 8, 3], [2, 2, 0, 0]);
  slab(context, "#3a3040", [6, -39, 10, 15], 3);
  slab(context, "#ffe27a", [7.3, -36.5, 7.4, 10.5], 2);
  oval(context, "#fff", [11, -31, 1.8, 2.8]);
}
