import { figure, oval, slab } from "./shapes.js";

/** @import { Hero, Sprite } from "../messages.js" */
/** @import { Context } from "./shapes.js" */

/** @typedef {(context: Context, wobble: number) => void} Painter Faces right, feet at the origin. */

const INK = "#2a2238";

/**
 * @param {Context} context
 * @param {number} x
 * @param {number} y
 */
function eye(context, x, y) {
  oval(context, "#fff", [x, y, 1.8, 2.1]);
  oval(context, INK, [x + 0.6, y + 0.1, 0.95, 1.2]);
}

/**
 * @param {string} colour
 * @returns {Painter}
 */
const blob = (colour) => (context, wobble) => {
  context.scale(1 + wobble * 0.06, 1 - wobble * 0.06);
  figure(context, colour, "M-7.5-2q0-10.5 7.5-10.5t7.5 10.5q0 2-2 2h-11q-2 0-2-2z");
  oval(context, "#ffffff55", [-3.4, -9, 1.8, 1, -0.7]);
  eye(context, 0.4, -6.5);
  eye(context, 4.4, -6.5);
  figure(context, INK, "M-1.2-9.4l2.6 1M6-9.4l-2.4 1", 0.8);
};

/**
 * @param {Context} context
 * @param {[string, string]} colours
 */
function coil(context, [dark, light]) {
  oval(context, dark, [0, 0, 6.6]);
  oval(context, light, [0, -0.3, 5.6]);
  figure(context, dark, "M0 0a1.2 1.2 0 0 1 2 0a2.4 2.4 0 0 1-4.6 0.5a4 4 0 0 1 6.6-3.2", 1);
}

/**
 * @param {[string, string]} colours
 * @returns {Painter}
 */
const snail = (colours) => (context, wobble) => {
  slab(context, "#f4dcae", [-8 - wobble, -4, 15 + wobble, 4], 2);
  slab(context, "#f4dcae", [2, -17, 6, 17], 3);
  figure(context, "#f4dcae", "M3.5-16l-1-5M6.5-16l1-5", 1.2);
  eye(context, 2.5, -21.5);
  eye(context, 7.5, -21.5);
  context.translate(-2.5, -9.5);
  coil(context, colours);
};

/** @type {Record<string, Painter>} */
const PAINTERS = {
  blob: blob("#b04fc4"),
  sentry: blob("#5566c9"),
  snail: snail(["#1f7a8c", "#5cc8d7"]),
  wary_snail: snail(["#a8362f", "#f5826b"]),
  shell(context) {
    context.translate(0, -6.5);
    coil(context, ["#1f7a8c", "#5cc8d7"]);
  },
  urchin(context, wobble) {
    context.translate(0, -6);
    for (let spine = 0; spine < 12; spine++) {
      context.save();
      context.rotate((spine * Math.PI) / 6 + wobble * 0.1);
      figure(context, "#e8506c", "M-1.5-4l1.5-5l1.5 5z");
      context.restore();
    }
    oval(context, INK, [0, 0, 5.4]);
    eye(context, -0.8, -0.5);
    eye(context, 2.8, -0.5);
  },
  plant(context, wobble) {
    figure(context, "#2f7d5b", "M0 8q-3-6 0-10", 2.4);
    for (const side of [-1, 1]) {
      context.save();
      context.translate(0, -1);
      context.scale(side, 1);
      context.rotate(0.3 + wobble * 0.25);
      figure(context, "#fff", "M0-2l-2-1.5l2-1.5l-2-1.5l2-1.5l-2-1.5l2-1.5z");
      figure(context, "#f29e38", "M0 0q10-5 0-13z");
      context.restore();
    }
  },
  bullet(context) {
    figure(context, "#ffffff99", "M-10-8h-5M-10-4h-8", 1);
    figure(context, "#d9a05b", "M-2-11.5q9 0 11 5.5q-2 5.5-11 5.5z");
    slab(context, "#6b4a34", [-7, -12.5, 6, 13], [5, 1, 1, 5]);
    eye(context, 3, -7);
  },
  berry(context) {
    for (const [x, y] of /** @type {const} */ ([
      [-2.6, -7],
      [2.6, -7],
      [0, -3.2],
    ])) {
      oval(context, "#d6335c", [x, y, 3.4]);
      oval(context, "#ff9db4", [x - 1, y - 1, 0.9]);
    }
    figure(context, "#3f9648", "M0-9q-5-1-5-4q4 0 5 3q1-3 5-3q0 3-5 4z");
  },
  heart: (context) => figure(context, "#ff6f9c", "M0 0c-12-8-4-16 0-9c4-7 12 1 0 9z"),
  ember(context, wobble) {
    context.scale(1, 1 + wobble * 0.08);
    figure(context, "#f2622e", "M0 0c-9 0-6-9-1-14c0 4 3 4 4 2c4 5 4 12-3 12z");
    oval(context, "#ffe27a", [0, -3.8, 2.4, 3]);
  },
  fireball(context) {
    oval(context, "#f2622ecc", [-1, -4, 5, 3.8]);
    oval(context, "#ffe27a", [0.5, -4, 2.4]);
  },
};

/**
 * @param {Context} context
 * @param {Sprite} sprite
 * @param {number} time In seconds.
 */
export function drawCreature(context, { kind, x, y, heading, winged }, time) {
  context.save();
  context.translate(x, y + 1);
  context.scale(heading || 1, 1);
  if (winged) {
    const flap = Math.sin(22 * time) * 0.4;
    oval(context, "#ffffffb0", [-4, -16, 6, 2.6, 1.1 + flap]);
    oval(context, "#ffffffe0", [-8, -13, 6.5, 2.8, 0.5 + flap]);
  }
  PAINTERS[kind]?.(context, Math.sin(9 * time));
  context.restore();
}

/**
 * Pip, a fox cub in a scarf.
 * @param {Context} context
 * @param {Hero} hero
 * @param {number} time In seconds.
 */
export function drawHero(context, { x, y, height, heading, form, grounded, immune }, time) {
  const [fur, scarf] = form === "fire" ? ["#fff4e0", "#f2622e"] : ["#f5872e", "#1fa7a0"];
  const stride = grounded ? Math.sin(x / 4) * 2 : 2;
  const tall = height > 12;
  context.save();
  context.translate(x, y + 1);
  context.scale(heading * (tall ? 1.2 : 1), tall ? 1.2 : 1);
  if (immune) context.globalAlpha = 0.55;
  const neck = tall ? -10 : -4;
  const wag = Math.sin(6 * time) * 0.15 + (grounded ? 0.6 : 0.1);
  oval(context, fur, [-7, neck / 2 - 3, 4.6, 2.6, wag]);
  oval(context, "#fff", [-7 - 3.2 * Math.cos(wag), neck / 2 - 3 - 3.2 * Math.sin(wag), 1.9, 1.7]);
  for (const side of [-1, 1]) oval(context, INK, [side * (1.2 + stride), -1, 2, 1.2]);
  slab(context, fur, [-4, neck - 2, 8, 0.8 - neck], 3);
  if (tall) oval(context, "#fff", [1.2, -5, 2.2, 3]);
  slab(context, scarf, [-4.8, neck - 1.4, 9.6, 2.6], 1.3);
  context.translate(0, neck - 4.6);
  figure(context, fur, "M-5-1l0.4-7l4.2 4zM5-1l-0.4-7l-4.2 4z");
  figure(context, INK, "M-4-3.5l0.2-2.8l1.8 1.8zM4-3.5l-0.2-2.8l-1.8 1.8z");
  oval(context, fur, [0, 0, 5.6, 4.4]);
  oval(context, "#fff", [2.4, 1.9, 4, 2.1]);
  oval(context, INK, [6, 1.1, 0.95]);
  for (const at of [0.2, 3.6]) oval(context, INK, [at, -0.9, 0.75, 1.1]);
  context.restore();
}
