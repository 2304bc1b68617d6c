import { FORCE, HEADING, POSITION, STUCK } from "./frame.js";

/** @import { Camera } from "./camera.js" */
/** @import { Frame } from "./frame.js" */
/** @import { Stage } from "./messages.js" */

/** Agents are sorted into this many hues, so that thousands take a few fills. */
const HUES = 24;
/** Agents smaller than this many pixels are drawn at this size. */
const MIN_RADIUS = 1.3;
/** The part of a trail that fades in a second. */
const FADE_PER_SECOND = 0.93;
/** A force of this size is drawn one unit long; larger ones grow with their root. */
const UNIT_FORCE = 3;
const STUCK_COLOUR = "#ff5d5d";

/**
 * @param {number} turn A hue from 0 to 1.
 * @param {number} [opacity]
 */
export const tint = (turn, opacity = 1) => `oklch(0.8 0.145 ${360 * turn + 20} / ${opacity})`;

/**
 * Adds an arrowhead to the path.
 * @param {CanvasRenderingContext2D} context
 * @param {number} x
 * @param {number} y
 * @param {number} ahead The x of the vector from its centre to its tip.
 * @param {number} down That vector's y.
 * @param {number} girth Half its width, as a part of that vector.
 */
export function dart(context, x, y, ahead, down, girth) {
  context.moveTo(x + ahead, y + down);
  context.lineTo(x - 0.75 * ahead - girth * down, y - 0.75 * down + girth * ahead);
  context.lineTo(x - 0.35 * ahead, y - 0.35 * down);
  context.lineTo(x - 0.75 * ahead + girth * down, y - 0.75 * down - girth * ahead);
}

/**
 * The agents of each hue. A flock of one kind is coloured by where each is heading.
 * @param {Stage} stage
 * @param {Frame} frame
 */
export function byHue(stage, frame) {
  const isFlock =
    !stage.travellers && frame.count > 100 && stage.hues.every((hue) => hue === stage.hues[0]);
  const groups = Array.from({ length: HUES }, (_, index) => ({
    hue: index / HUES,
    agents: /** @type {number[]} */ ([]),
  }));
  for (let agent = 0; agent < frame.count; agent++) {
    const [x, y] = [frame.get(agent, HEADING), frame.get(agent, HEADING + 1)];
    const hue = isFlock ? 0.66 + 0.2 * x + 0.11 * y : (stage.hues[agent] ?? 0);
    groups[Math.round(hue * HUES) % HUES]?.agents.push(agent);
  }
  return groups.filter(({ agents }) => agents.length);
}

/** @typedef {ReturnType<typeof byHue>} Groups */

/**
 * Projects an agent's position, moved by a multiple of one of its vectors.
 * @param {Camera} camera
 * @param {Frame} frame
 * @param {number} agent
 */
export function place(camera, frame, agent, vector = HEADING, length = 0) {
  return camera.project(
    frame.get(agent, POSITION) + length * frame.get(agent, vector),
    frame.get(agent, POSITION + 1) + length * frame.get(agent, vector + 1),
    frame.get(agent, POSITION + 2) + length * frame.get(agent, vector + 2),
  );
}

/**
 * Draws vehicles as darts, and people who avoid each other as discs.
 * @param {CanvasRenderingContext2D} context
 * @param {Camera} camera
 * @param {{stage: Stage, frame: Frame, groups: Groups}} scene
 */
export function paintAgents(context, camera, { stage, frame, groups }) {
  const areDiscs = stage.plain !== null;
  /** @type {(agent: number, length: number) => void} */
  const arrow = (agent, length) => {
    const { x, y, zoom } = place(camera, frame, agent);
    const size = Math.max(length * (stage.radii[agent] ?? 0), (1.6 * MIN_RADIUS) / camera.scale);
    const tip = place(camera, frame, agent, HEADING, size);
    // A bird that flies at the eye is short, but no thinner.
    const shown = Math.max(Math.hypot(tip.x - x, tip.y - y), 0.01);
    dart(context, x, y, tip.x - x, tip.y - y, (0.55 * size * zoom) / shown);
  };
  /** @type {(agent: number, grow?: number) => void} */
  const disc = (agent, grow = 0) => {
    const { x, y, zoom } = place(camera, frame, agent);
    const radius = Math.max((stage.radii[agent] ?? 0) * zoom, MIN_RADIUS) + grow;
    context.moveTo(x + radius, y);
    context.arc(x, y, radius, 0, 2 * Math.PI);
  };
  const all = groups.flatMap(({ agents }) => agents);
  for (const { hue, agents } of groups) {
    context.beginPath();
    for (const agent of agents) areDiscs ? disc(agent) : arrow(agent, 1.5);
    context.fillStyle = tint(hue);
    context.fill();
  }
  context.beginPath();
  for (const agent of all) {
    if (areDiscs && (stage.radii[agent] ?? 0) * camera.scale > 4) arrow(agent, 0.62);
  }
  context.fillStyle = "rgb(10 16 28 / 0.7)";
  context.fill();
  context.beginPath();
  for (const agent of all) if (areDiscs && frame.get(agent, STUCK)) disc(agent, 0.5);
  context.strokeStyle = STUCK_COLOUR;
  context.lineWidth = 1;
  context.stroke();
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Camera} camera
 * @param {Frame} frame
 */
export function paintForces(context, camera, frame) {
  context.beginPath();
  for (let agent = 0; agent < frame.count; agent++) {
    const size = Math.hypot(...[0, 1, 2].map((axis) => frame.get(agent, FORCE + axis)));
    if (!size) continue;
    context.moveTo(place(camera, frame, agent).x, camera.y);
    const length = Math.min(Math.sqrt(size / UNIT_FORCE), 6);
    context.lineTo(place(camera, frame, agent, FORCE, length / size).x, camera.y);
  }
  context.strokeStyle = "#ffb454";
  context.lineWidth = frame.count > 300 ? 0.7 : 1.5;
  context.stroke();
}

/** Where agents have lately been: a layer that fades as the scene runs. */
export class Trails {
  #canvas = document.createElement("canvas");
  /** @type {Frame | undefined} */
  #last;
  #unfadedSeconds = 0;

  clear() {
    this.#last = undefined;
    this.#canvas.width = 1;
  }

  /**
   * @param {CanvasRenderingContext2D} target
   * @param {Camera} camera
   * @param {{frame: Frame, groups: Groups, width: number, height: number}} scene
   */
  paint(target, camera, { frame, groups, width, height }) {
    const [canvas, last] = [this.#canvas, this.#last];
    if (canvas.width !== width || canvas.height !== height)
      Object.assign(canvas, { width, height });
    const context = canvas.getContext("2d");
    this.#last = frame;
    if (context && last && last !== frame && last.count === frame.count) {
      this.#fade(context, frame.seconds - last.seconds);
      context.lineWidth = frame.count > 300 ? 1 : 2;
      for (const { hue, agents } of groups) {
        context.beginPath();
        for (const agent of agents) {
          const { x, y } = place(camera, last, agent);
          place(camera, frame, agent);
          // An agent that has wrapped round the world didn't cross it.
          if (Math.abs(camera.x - x) + Math.abs(camera.y - y) > height / 4) continue;
          context.moveTo(x, y);
          context.lineTo(camera.x, camera.y);
        }
        context.strokeStyle = tint(hue, frame.count > 300 ? 0.4 : 0.6);
        context.stroke();
      }
    }
    target.drawImage(canvas, 0, 0);
  }

  /**
   * @param {CanvasRenderingContext2D} context
   * @param {number} seconds
   */
  #fade(context, seconds) {
    // Eight-bit pixels don't fade to nothing by smaller steps than this.
    this.#unfadedSeconds += seconds;
    if (this.#unfadedSeconds < 0.06) return;
    context.globalCompositeOperation = "destination-out";
    context.fillStyle = `rgb(0 0 0 / ${1 - (1 - FADE_PER_SECOND) ** this.#unfadedSeconds})`;
    context.fillRect(0, 0, this.#canvas.width, this.#canvas.height);
    context.globalCompositeOperation = "source-over";
    this.#unfadedSeconds = 0;
  }
}
