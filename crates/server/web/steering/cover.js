import { dart, tint } from "./agents.js";

const BIRDS = 170;
const TRAIL_STEPS = 16;

/**
 * A flock that streams round a whirl.
 * @param {CanvasRenderingContext2D} context
 * @param {number} width
 * @param {number} height
 */
export default function paintCover(context, width, height) {
  const sky = context.createRadialGradient(width / 2, height / 2, 0, width / 2, height / 2, width);
  sky.addColorStop(0, "#16233c");
  sky.addColorStop(1, "#080c16");
  context.fillStyle = sky;
  context.fillRect(0, 0, width, height);
  /** @type {(x: number, y: number) => number} */
  const flow = (x, y) => {
    const [across, down] = [x - 0.62 * width, y - 0.52 * height];
    const pull = 5200 / (across * across + down * down + 900);
    return Math.atan2((across * pull) / 30 - 0.25, 1 - (down * pull) / 30);
  };
  for (let bird = 1; bird <= BIRDS; bird++) {
    let x = ((bird * 0.754878) % 1) * (width + 40) - 40;
    let y = ((bird * 0.56984) % 1) * height;
    context.beginPath();
    for (let step = 0; step < TRAIL_STEPS; step++) {
      const angle = flow(x, y);
      [x, y] = [x + 2 * Math.cos(angle), y + 2 * Math.sin(angle)];
      context.lineTo(x, y);
    }
    const [ahead, down] = [Math.cos(flow(x, y)), Math.sin(flow(x, y))];
    const hue = 0.72 - 0.22 * ahead + 0.14 * down;
    context.strokeStyle = tint(hue, 0.25);
    context.stroke();
    context.beginPath();
    dart(context, x, y, 5 * ahead, 5 * down, 0.55);
    context.fillStyle = tint(hue);
    context.fill();
  }
}
