import { letterOf, pointOf } from "./geometry.js";
import { hash, noise, sheet } from "./pixels.js";

/** @import { Values } from "../../shell/preferences.js" */
/** @import { Geometry } from "./geometry.js" */

/** The side of the grain's picture, which is scaled to every board. */
const GRAIN_PIXELS = 1100;
/** Samples of the ring profile per pixel, and the pixels by which rings may wander sideways. */
const FINENESS = 4;
const WANDER = 60;
/** Red, green and blue of plain wood, and what the darkest ring takes from each. */
const WOOD = [233, 190, 118];
const RING = [34, 46, 52];
const WOOD_INK = {
  lines: "rgb(58 36 12 / 0.8)",
  stars: "rgb(58 36 12)",
  text: "rgb(74 44 12 / 0.82)",
};
/** The minimal board is mid-grey on a dark page, so that both colours of stone stand out. */
const PLAIN = {
  light: { ground: "#e9ecf1", lines: "#a9b1be", stars: "#7d8695", text: "#59616e" },
  dark: { ground: "#858e9d", lines: "#596170", stars: "#3d4450", text: "#1d222b" },
};

/** @type {OffscreenCanvas | undefined} */
let grain;

/** Darkness across the plank: each year's ring darkens slowly and ends sharply. */
function ringProfile() {
  const profile = new Float32Array((GRAIN_PIXELS + 2 * WANDER) * FINENESS);
  let years = 0;
  for (let index = 0; index < profile.length; index++) {
    const x = index / FINENESS;
    years += (0.105 + 0.1 * noise(x / 110, 1) + 0.07 * noise(x / 13, 2)) / FINENESS;
    const season = years % 1;
    const ring = season ** 3 * Math.min(1, (1 - season) * 7);
    const strength = 0.25 + 0.6 * hash(Math.floor(years), 3);
    profile[index] = ring * strength + 0.26 * noise(x / 190, 4) + 0.13 * noise(x / 37, 5);
  }
  return profile;
}

/** Straight-grained wood, as in a quarter-sawn board. */
function drawGrain() {
  const { canvas, context } = sheet(GRAIN_PIXELS);
  const image = context.createImageData(GRAIN_PIXELS, GRAIN_PIXELS);
  const profile = ringProfile();
  const leaning = Float32Array.from({ length: GRAIN_PIXELS }, (_, x) => noise(x / 260, 6));
  for (let y = 0, index = 0; y < GRAIN_PIXELS; y++) {
    const drift = 16 * noise(y / 520, 7) + 2 * noise(y / 90, 8);
    const spread = 52 * noise(y / 640, 9) + 7 * noise(y / 150, 10);
    for (let x = 0; x < GRAIN_PIXELS; x++, index += 4) {
      const across = x + WANDER + drift + spread * leaning[x];
      const fibre = noise(y / 26 + x * 0.618, x);
      const dark = profile[Math.floor(across * FINENESS)] + 0.13 * fibre;
      image.data[index] = WOOD[0] - RING[0] * dark;
      image.data[index + 1] = WOOD[1] - RING[1] * dark;
      image.data[index + 2] = WOOD[2] - RING[2] * dark;
      image.data[index + 3] = 255;
    }
  }
  context.putImageData(image, 0, 0);
  return canvas;
}

/**
 * The empty board: wood under a lamp, lines, star points and coordinates.
 * @param {Geometry} geometry
 * @param {boolean} isDim Lowers the light, for a dark page.
 * @param {Values["look"]} look
 */
export function drawEmptyBoard(geometry, isDim, look) {
  const { canvas, context } = sheet(geometry.pixels);
  const plain = look === "minimal" && PLAIN[isDim ? "dark" : "light"];
  if (plain) {
    context.fillStyle = plain.ground;
    context.fillRect(0, 0, geometry.pixels, geometry.pixels);
  } else {
    drawWood(context, geometry.pixels, isDim, look === "realistic");
  }
  drawLines(context, geometry, plain || WOOD_INK);
  if (geometry.labelled) drawCoordinates(context, geometry, (plain || WOOD_INK).text);
  return canvas;
}

/**
 * @param {OffscreenCanvasRenderingContext2D} context
 * @param {number} pixels
 * @param {boolean} isDim
 * @param {boolean} isWaxed Deepens the grain, and lets the far side catch the lamp.
 */
function drawWood(context, pixels, isDim, isWaxed) {
  grain ??= drawGrain();
  context.imageSmoothingQuality = "high";
  context.drawImage(grain, 0, 0, pixels, pixels);
  if (isWaxed) {
    context.save();
    Object.assign(context, { globalCompositeOperation: "multiply", globalAlpha: 0.42 });
    context.drawImage(grain, 0, 0, pixels, pixels);
    context.restore();
    const sheen = context.createLinearGradient(0, 0, 0.25 * pixels, 0.8 * pixels);
    sheen.addColorStop(0, "rgb(255 246 222 / 0.36)");
    sheen.addColorStop(1, "rgb(255 246 222 / 0)");
    context.fillStyle = sheen;
    context.fillRect(0, 0, pixels, pixels);
  }

  const [x, y] = [pixels * 0.36, pixels * 0.28];
  const lamp = context.createRadialGradient(x, y, 0, x, y, pixels);
  lamp.addColorStop(0, `rgb(255 240 200 / ${isDim ? 0.1 : 0.24})`);
  lamp.addColorStop(0.5, `rgb(170 105 35 / ${isDim ? 0.16 : 0.04})`);
  lamp.addColorStop(1, `rgb(96 48 8 / ${isDim ? 0.42 : 0.24})`);
  context.fillStyle = lamp;
  context.fillRect(0, 0, pixels, pixels);
}

/**
 * @param {OffscreenCanvasRenderingContext2D} context
 * @param {Geometry} geometry
 * @param {typeof WOOD_INK} ink
 */
function drawLines(context, geometry, ink) {
  const { size, step, origin, lineWidth } = geometry;
  const span = step * (size - 1);
  context.strokeStyle = ink.lines;
  context.lineWidth = lineWidth;
  context.beginPath();
  for (let at = origin + step; at < origin + span; at += step) {
    context.moveTo(at, origin);
    context.lineTo(at, origin + span);
    context.moveTo(origin, at);
    context.lineTo(origin + span, at);
  }
  context.stroke();

  const outset = lineWidth / 2;
  context.lineWidth = 2 * lineWidth;
  context.strokeRect(origin - outset, origin - outset, span + 2 * outset, span + 2 * outset);

  context.fillStyle = ink.stars;
  for (const star of geometry.stars()) {
    const { x, y } = geometry.place(star);
    context.beginPath();
    context.arc(x, y, step * 0.085, 0, 2 * Math.PI);
    context.fill();
  }
}

/**
 * @param {OffscreenCanvasRenderingContext2D} context
 * @param {Geometry} geometry
 * @param {string} ink
 */
function drawCoordinates(context, geometry, ink) {
  const { size, step, origin, pixels } = geometry;
  const inset = (origin - step * 0.42) / 2;
  const height = Math.min(step * 0.42, Math.max(step * 0.26, 9.5 * devicePixelRatio));
  context.font = `600 ${height}px system-ui, sans-serif`;
  context.fillStyle = ink;
  context.textAlign = "center";
  context.textBaseline = "middle";
  for (let line = 0; line < size; line++) {
    const { x, y } = geometry.place(pointOf({ column: line, row: line }));
    for (const edge of [inset, pixels - inset]) {
      context.fillText(letterOf(line), x, edge);
      context.fillText(String(line + 1), edge, y + height * 0.06);
    }
  }
}
