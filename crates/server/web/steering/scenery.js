import { place, tint } from "./agents.js";

/** @import { Camera, Spot } from "./camera.js" */
/** @import { Frame } from "./frame.js" */
/** @import { Insight, Stage } from "./messages.js" */

const STONE = "#2c394f";
const STONE_EDGE = "#8b9dbb";
const FAINT = "rgb(150 180 230 / 0.09)";
export const HANDLE_PIXELS = 11;
/** Velocities are drawn to a scale at which the wish is this many pixels long. */
const WISH_PIXELS = 70;
/** Cones beyond the nearest few would hide each other. */
const CONES = 4;

/**
 * Adds a line through points on the ground to the path.
 * @param {CanvasRenderingContext2D} context
 * @param {Camera} camera
 * @param {Spot[]} points
 */
function trace(context, camera, points, height = 0) {
  for (const [index, [x, y]] of points.entries()) {
    camera.project(x, y, height);
    if (index) context.lineTo(camera.x, camera.y);
    else context.moveTo(camera.x, camera.y);
  }
}

/**
 * Strokes the path that `build` makes.
 * @param {CanvasRenderingContext2D} context
 * @param {{colour: string, width: number, dashes?: number[], fill?: string}} style
 * @param {() => void} build
 */
function draw(context, { colour, width, dashes = [], fill }, build) {
  context.beginPath();
  build();
  Object.assign(context, {
    strokeStyle: colour,
    lineWidth: width,
    lineCap: "round",
    lineJoin: "round",
  });
  context.setLineDash(dashes);
  if (fill) {
    context.fillStyle = fill;
    context.fill();
  }
  context.stroke();
  context.setLineDash([]);
}

/**
 * The grid on the ground, and a 3D scene's box.
 * @param {CanvasRenderingContext2D} context
 * @param {Camera} camera
 * @param {Stage} stage
 */
export function paintGround(context, camera, { view: [low, high], spatial }) {
  const [[left, near, floor], [right, far, ceiling]] = [low, high];
  const spacing = (right - left) / 16;
  const lines = spatial ? 8 : 24;
  const [x, y] = [(left + right) / 2, (near + far) / 2];
  const reach = lines * spacing;
  draw(context, { colour: FAINT, width: 1 }, () => {
    for (let at = -reach; at < reach + spacing / 2; at += spacing) {
      trace(
        context,
        camera,
        [
          [x + at, y - reach],
          [x + at, y + reach],
        ],
        floor,
      );
      trace(
        context,
        camera,
        [
          [x - reach, y + at],
          [x + reach, y + at],
        ],
        floor,
      );
    }
  });
  if (!spatial) return;
  /** @type {Spot[]} */
  const corners = [
    [left, near],
    [right, near],
    [right, far],
    [left, far],
    [left, near],
  ];
  draw(context, { colour: "rgb(150 180 230 / 0.22)", width: 1 }, () => {
    for (const height of [floor, ceiling]) trace(context, camera, corners, height);
    for (const corner of corners) {
      trace(context, camera, [corner], floor);
      context.lineTo(camera.project(...corner, ceiling).x, camera.y);
    }
  });
}

/**
 * Paths, walls and obstacles.
 * @param {CanvasRenderingContext2D} context
 * @param {Camera} camera
 * @param {Stage} stage
 * @param {[Spot, Spot] | undefined} sketch The wall that is being drawn.
 */
export function paintScenery(context, camera, stage, sketch) {
  draw(context, { colour: "rgb(190 210 245 / 0.4)", width: 1.5, dashes: [2, 7] }, () => {
    if (!stage.spatial) for (const guide of stage.guides) trace(context, camera, guide);
  });
  draw(context, { colour: STONE, width: 1, fill: STONE }, () => {
    for (const [low, high] of stage.blocks) {
      trace(context, camera, [low, [high[0], low[1]], high, [low[0], high[1]], low]);
    }
  });
  draw(context, { colour: STONE_EDGE, width: 1.5, fill: STONE }, () => {
    for (const polygon of stage.polygons) {
      trace(context, camera, polygon);
      context.closePath();
    }
    for (const [x, y, height, radius] of stage.spheres) {
      const size = radius * camera.project(x, y, height).zoom;
      context.moveTo(camera.x + size, camera.y);
      context.arc(camera.x, camera.y, size, 0, 2 * Math.PI, true);
    }
  });
  draw(context, { colour: "#dbe6fa", width: 3.5 }, () => {
    for (const polygon of stage.polygons) if (polygon.length === 2) trace(context, camera, polygon);
  });
  if (sketch)
    draw(context, { colour: "#dbe6fa", width: 3.5, dashes: [1, 8] }, () =>
      trace(context, camera, sketch),
    );
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Camera} camera
 * @param {Spot[]} handles
 */
export function paintHandles(context, camera, handles) {
  for (const handle of handles) {
    const { x, y } = camera.project(...handle);
    const ring = (/** @type {number} */ radius) => () => context.arc(x, y, radius, 0, 2 * Math.PI);
    draw(
      context,
      { colour: "rgb(255 214 130 / 0.18)", width: 10, fill: "rgb(10 16 28 / 0.45)" },
      ring(HANDLE_PIXELS),
    );
    draw(context, { colour: "#ffd682", width: 2.5 }, ring(HANDLE_PIXELS));
    draw(context, { colour: "#ffd682", width: 3 }, ring(1.5));
  }
}

/**
 * The watched agent's velocity space, centred on it: a cone of velocities for each neighbour that
 * they would hit, the half-planes made from those, its wish (dashed) and its velocity.
 * @param {CanvasRenderingContext2D} context
 * @param {Camera} camera
 * @param {{stage: Stage, frame: Frame, insight: Insight}} scene
 */
export function paintInsight(context, camera, { stage, frame, insight }) {
  const { x, y } = place(camera, frame, insight.agent);
  const top = stage.sliders.find(({ name }) => name === "max_speed")?.value || 1;
  const [scale, reach] = [WISH_PIXELS / (0.7 * top), 2 * WISH_PIXELS];
  const at = (/** @type {Spot} */ [across, up]) =>
    /** @type {Spot} */ ([x + across * scale, y - up * scale]);
  draw(context, { colour: "rgb(255 255 255 / 0.55)", width: 1.5, dashes: [5, 5] }, () => {
    context.moveTo(x, y);
    for (const point of insight.route) context.lineTo(camera.project(...point).x, camera.y);
  });
  context.save();
  draw(context, { colour: "rgb(255 255 255 / 0.3)", width: 1, fill: "rgb(8 12 22 / 0.45)" }, () =>
    context.arc(x, y, reach, 0, 2 * Math.PI),
  );
  context.clip();
  for (const { neighbour, apex, angle, spread } of insight.obstacles.slice(0, CONES)) {
    const hue = stage.hues[neighbour] ?? 0;
    draw(context, { colour: tint(hue, 0.5), width: 1, fill: tint(hue, 0.13) }, () => {
      context.moveTo(...at(apex));
      context.arc(...at(apex), 3 * reach, -angle - spread, -angle + spread);
      context.closePath();
    });
  }
  draw(context, { colour: "rgb(255 255 255 / 0.2)", width: 1 }, () => {
    for (const [across, up, offset] of insight.constraints) {
      context.moveTo(...at([across * offset - up * 3 * top, up * offset + across * 3 * top]));
      context.lineTo(...at([across * offset + up * 3 * top, up * offset - across * 3 * top]));
    }
  });
  context.restore();
  const ray = (/** @type {Spot} */ velocity) => () => {
    context.moveTo(x, y);
    context.lineTo(...at(velocity));
  };
  draw(context, { colour: "#ffd682", width: 2, dashes: [4, 5] }, ray(insight.wish));
  draw(context, { colour: "#fff", width: 3 }, ray(insight.velocity));
  draw(context, { colour: "#fff", width: 2, fill: "#fff" }, () =>
    context.arc(...at(insight.velocity), 3, 0, 2 * Math.PI),
  );
}
