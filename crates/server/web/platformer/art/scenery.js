import { figure, oval, scatter, slab } from "./shapes.js";

/** @import { Context } from "./shapes.js" */

/**
 * @typedef {object} Climate
 * @property {[string, string]} sky Top and horizon.
 * @property {[string, string, string]} hills From far to near.
 * @property {string} sun
 * @property {[string, string]} turf Its shade and its light.
 * @property {[string, string]} soil
 * @property {boolean} [starry]
 */

/** @type {Climate} */
export const DAY = {
  sky: ["#6db9e8", "#e6f5ec"],
  hills: ["#b4d8e0", "#94c9b8", "#74b596"],
  sun: "#fff8d6",
  turf: ["#3f9648", "#7ccb58"],
  soil: ["#7d5339", "#96694a"],
};

/** @type {Climate} */
const DUSK = {
  sky: ["#5b5296", "#ffc48f"],
  hills: ["#d99a98", "#a97590", "#785a82"],
  sun: "#ffe9b8",
  turf: ["#b5702f", "#e8ac48"],
  soil: ["#553545", "#6d4757"],
};

/** @type {Climate} */
const NIGHT = {
  sky: ["#111734", "#33507a"],
  hills: ["#2b4068", "#223456", "#1a2844"],
  sun: "#e6ecff",
  turf: ["#227a74", "#4cc2a4"],
  soil: ["#3d3550", "#51476a"],
  starry: true,
};

/** @type {Climate} */
const FROST = {
  sky: ["#7fa6d8", "#f3ecf5"],
  hills: ["#d3dcf0", "#b2c2e2", "#8fa6cf"],
  sun: "#ffffff",
  turf: ["#c5dcf2", "#ffffff"],
  soil: ["#56608a", "#6c77a3"],
};

/** @type {Record<string, Climate>} By level. The rest are by day. */
export const CLIMATES = {
  waterworks: DUSK,
  burrow: NIGHT,
  battery: DUSK,
  stones: FROST,
  backtrack: DUSK,
  invisible: NIGHT,
  summit: FROST,
};

const CLOUD = "M0 0a7 7 0 0 1 7-9a11 11 0 0 1 20-4a8 8 0 0 1 12 6a5 5 0 0 1 2 7z";
const FIR = "M0-30l6 12h-3l6 10h-4l6 12h-22l6-12h-4l6-10h-3z";

/**
 * The sky and hills behind a view, which slide by more slowly the further off they are.
 * @param {Context} context
 * @param {Climate} climate
 * @param {{left: number, width: number, height: number}} view In the game's pixels.
 */
export function drawScenery(context, climate, { left, width, height }) {
  const sky = context.createLinearGradient(0, 0, 0, height * 0.85);
  sky.addColorStop(0, climate.sky[0]);
  sky.addColorStop(1, climate.sky[1]);
  context.fillStyle = sky;
  context.fillRect(0, 0, width, height);
  for (const [radius, alpha] of /** @type {const} */ ([
    [34, 0.1],
    [23, 0.18],
    [14, 1],
  ])) {
    context.globalAlpha = alpha;
    oval(context, climate.sun, [width * 0.8, height * 0.24, radius]);
  }
  if (climate.starry) {
    for (let star = 0; star < 70; star++) {
      context.globalAlpha = scatter(star + 200);
      slab(context, "#fff", [scatter(star) * width, scatter(star + 99) * height * 0.6, 0.8, 0.8]);
    }
  }
  context.globalAlpha = climate.starry ? 0.08 : 0.65;
  repeat(context, left * 0.1, width, 130, (seed) => {
    context.translate(scatter(seed) * 70, 28 + scatter(seed + 50) * height * 0.3);
    context.scale(0.8 + scatter(seed + 9) * 0.6, 0.9);
    figure(context, "#fff", CLOUD);
  });
  context.globalAlpha = 1;
  climate.hills.forEach((colour, depth) => {
    const shift = left * 0.15 * (depth + 1);
    /** @param {number} x */
    const ridge = (x) =>
      height * (0.56 + 0.11 * depth) +
      Math.sin(x / (62 - 8 * depth) + 2 * depth) * (20 - 5 * depth) +
      Math.sin(x / 23 + depth) * (6 - 2 * depth);
    context.fillStyle = colour;
    context.beginPath();
    for (let x = -(shift % 4); x < width + 4; x += 4) context.lineTo(x, ridge(x + shift));
    context.lineTo(width + 4, height);
    context.lineTo(-4, height);
    context.fill();
    if (depth === 0) return;
    repeat(context, shift, width, 19, (seed) => {
      if (scatter(seed * 3 + depth) < 0.55) return;
      const size = (0.25 + 0.25 * depth) * (0.7 + 0.6 * scatter(seed));
      context.translate(0, ridge(seed * 19));
      context.scale(size, size);
      figure(context, colour, FIR);
    });
  });
}

/**
 * Draws at each multiple of `spacing` that is in view.
 * @param {Context} context
 * @param {number} shift
 * @param {number} width
 * @param {number} spacing
 * @param {(seed: number) => void} draw
 */
function repeat(context, shift, width, spacing, draw) {
  for (let seed = Math.floor(shift / spacing) - 1; (seed - 1) * spacing < shift + width; seed++) {
    context.save();
    context.translate(seed * spacing - shift, 0);
    draw(seed);
    context.restore();
  }
}
