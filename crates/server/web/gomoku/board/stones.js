import { hash, noise, sheet } from "./pixels.js";

/** @import { Color } from "../messages.js" */

/** A stone's radius, in cells. */
export const STONE_RADIUS = 0.475;

/** Shell stones differ in their grain, so that no two neighbours need look alike. */
const SHELL_VARIANTS = 7;
/** How steeply a stone's face has turned away at its rim; 1 would be a ball. */
const CURVE = 0.86;
/** Unit vectors: toward the lamp, and halfway between that and the eye. */
const LAMP = [-0.42, -0.56, 0.714];
const GLINT = [-0.28, -0.374, 0.884];

/** Slate and clamshell: colour in shadow, what full light adds, and the strengths of reflections. */
const MATERIALS = {
  black: { shadow: [7, 8, 10], lit: [25, 26, 29], sheen: 44, glint: 50, bounce: [44, 29, 12] },
  white: { shadow: [184, 178, 167], lit: [63, 67, 72], sheen: 5, glint: 12, bounce: [34, 22, 4] },
};

/** The minimal theme's discs: a fill and a rim. */
const DISCS = { black: ["#171a20", "#171a20"], white: ["#ffffff", "#8b94a3"] };
/** In the realistic theme, how much of a stone's underside shows below its face, in radii. */
const DEPTH = 0.2;
/** A falling stone starts this much larger, and this many radii higher. */
const FALL = { growth: 0.3, rise: 0.35 };

/**
 * @param {Color} color
 * @param {number} radius
 * @param {number} side
 */
function drawDisc(color, radius, side) {
  const { canvas, context } = sheet(side);
  [context.fillStyle, context.strokeStyle] = DISCS[color];
  context.lineWidth = Math.max(1, radius / 14);
  context.arc(side / 2, side / 2, radius * 0.93, 0, 2 * Math.PI);
  context.fill();
  context.stroke();
  return canvas;
}

/**
 * A polished stone for a tilted board: its face, over the underside that curves away to the wood.
 * @param {OffscreenCanvas} face
 * @param {number} radius
 */
function raised(face, radius) {
  const margin = Math.ceil(DEPTH * radius);
  const { canvas, context } = sheet(face.width + 2 * margin);
  context.drawImage(face, margin, 2 * margin - 0.4 * margin);
  context.globalCompositeOperation = "source-atop";
  context.fillStyle = "rgb(60 36 10 / 0.42)";
  context.fillRect(0, 0, canvas.width, canvas.width);
  context.globalCompositeOperation = "source-over";
  context.drawImage(face, margin, 0.5 * margin);
  const [x, y] = [canvas.width / 2 - 0.3 * radius, canvas.width / 2 - 0.55 * radius];
  const glint = context.createRadialGradient(x, y, 0, x, y, 0.3 * radius);
  glint.addColorStop(0, "rgb(255 255 255 / 0.7)");
  glint.addColorStop(0.35, "rgb(255 255 255 / 0.22)");
  glint.addColorStop(1, "rgb(255 255 255 / 0)");
  context.fillStyle = glint;
  context.fillRect(0, 0, canvas.width, canvas.width);
  return canvas;
}

/**
 * Shades one stone, pixel by pixel, on a sheet of `side` pixels.
 * @param {Color} color
 * @param {number} radius
 * @param {number} side
 * @param {number} variant
 */
function drawStone(color, radius, side, variant) {
  const { canvas, context } = sheet(side);
  const image = context.createImageData(side, side);
  const { shadow, lit, sheen, glint, bounce } = MATERIALS[color];
  const [cos, sin] = [Math.cos(variant * 2.4), Math.sin(variant * 2.4)];
  for (let pixel = 0; pixel < side * side; pixel++) {
    const x = ((pixel % side) + 0.5 - side / 2) / radius;
    const y = (Math.floor(pixel / side) + 0.5 - side / 2) / radius;
    const distance = Math.hypot(x, y);
    const coverage = Math.min(1, (1 - distance) * radius + 0.5);
    if (coverage <= 0) continue;

    // A lens: nearly flat in the middle, rolling off toward the rim.
    const slope = CURVE * (0.8 + 0.3 * Math.min(1, distance) ** 6);
    const [nx, ny] = [x * slope, y * slope];
    const nz = Math.sqrt(Math.max(0, 1 - nx * nx - ny * ny));
    const diffuse = Math.max(0, 0.2 + 0.8 * (nx * LAMP[0] + ny * LAMP[1] + nz * LAMP[2]));
    const mirror = Math.max(0, nx * GLINT[0] + ny * GLINT[1] + nz * GLINT[2]);
    const reflected = sheen * mirror ** 12 + glint * mirror ** 56;
    const fromBoard = Math.max(0, 0.5 * x + 0.8 * y) * (1 - nz) * 1.2;
    const [along, across] = [x * cos + y * sin, y * cos - x * sin];
    const texture =
      color === "white"
        ? 8 * noise((across + 0.16 * along * along) * 13, variant)
        : 3 * (hash(pixel, 0) - 0.5);

    for (let channel = 0; channel < 3; channel++) {
      const body = shadow[channel] + lit[channel] * diffuse + bounce[channel] * fromBoard;
      image.data[4 * pixel + channel] = body + reflected + texture;
    }
    image.data[4 * pixel + 3] = 255 * coverage;
  }
  context.putImageData(image, 0, 0);
  return canvas;
}

/**
 * A stone's shadow: a wide soft one cast by the lamp, and a tight one where it meets the wood.
 * @param {number} radius
 */
function drawShadow(radius) {
  const side = Math.ceil(radius * 3.6);
  const { canvas, context } = sheet(side);
  for (const { shift, inner, outer, alpha } of [
    { shift: 0.24, inner: 0.62, outer: 1.3, alpha: 0.58 },
    { shift: 0.07, inner: 0.9, outer: 1.1, alpha: 0.5 },
  ]) {
    const [x, y] = [side / 2 + 0.7 * shift * radius, side / 2 + shift * radius];
    const fade = context.createRadialGradient(x, y, inner * radius, x, y, outer * radius);
    fade.addColorStop(0, `rgb(48 24 2 / ${alpha})`);
    fade.addColorStop(0.6, `rgb(48 24 2 / ${alpha * 0.3})`);
    fade.addColorStop(1, "rgb(48 24 2 / 0)");
    context.fillStyle = fade;
    context.fillRect(0, 0, side, side);
  }
  return canvas;
}

/** The pictures of stones for one size of cell. */
export class StoneSet {
  #sprites;
  #shadow;

  /**
   * @param {import("./geometry.js").Geometry} geometry
   * @param {import("../../shell/preferences.js").Values["look"]} look
   */
  constructor({ step, lineWidth }, look) {
    const radius = step * STONE_RADIUS;
    // With the same parity as the lines, a sprite centred on a point lands on whole pixels.
    const side = 2 * Math.ceil(radius + 1) + (lineWidth % 2);
    /** @type {(color: Color, variant: number) => OffscreenCanvas} */
    const draw = (color, variant) => {
      if (look === "minimal") return drawDisc(color, radius, side);
      const stone = drawStone(color, radius, side, variant);
      return look === "realistic" ? raised(stone, radius) : stone;
    };
    this.#shadow =
      look === "minimal" ? null : drawShadow(radius * (look === "realistic" ? 1.12 : 1));
    this.#sprites = {
      black: [draw("black", 0)],
      white: Array.from({ length: SHELL_VARIANTS }, (_, n) => draw("white", n)),
    };
  }

  /**
   * @param {CanvasRenderingContext2D} context
   * @param {{x: number, y: number}} place
   */
  shadow(context, { x, y }) {
    if (this.#shadow)
      context.drawImage(this.#shadow, x - this.#shadow.width / 2, y - this.#shadow.width / 2);
  }

  /**
   * @param {CanvasRenderingContext2D} context
   * @param {{x: number, y: number}} place
   * @param {Color} color
   * @param {number} [height] From 1 as it starts to fall, to 0 at rest.
   */
  stone(context, { x, y }, color, height = 0) {
    const sprites = this.#sprites[color];
    const sprite = sprites[Math.floor(hash(x, y) * sprites.length)];
    const half = (sprite.width / 2) * (1 + FALL.growth * height ** 2);
    context.drawImage(
      sprite,
      x - half,
      y - half * (1 + FALL.rise * height ** 2),
      2 * half,
      2 * half,
    );
  }
}
