import { preferences } from "../../shell/preferences.js";
import { isDark } from "../../shell/theme.js";
import { Geometry } from "./geometry.js";
import { STONE_RADIUS, StoneSet } from "./stones.js";
import { drawEmptyBoard } from "./wood.js";

/** @import { Color, Stone } from "../messages.js" */

/** @typedef {keyof typeof TONES} Tone */

/**
 * All that a board shows. It knows no rules: its owner says what is there.
 * @typedef {object} Scene
 * @property {number} size
 * @property {Stone[]} stones
 * @property {boolean} [coordinates]
 * @property {boolean} [numbers] Whether stones show their move numbers.
 * @property {string | null} [last] The point of the last move.
 * @property {{at: string, height: number}} [falling] A stone still in the air, from 1 down to 0.
 * @property {string[]} [winningLine]
 * @property {{points: string[], tone: Tone, dashed?: boolean}[]} [rows] Straight lines to outline.
 * @property {{at: string, shape: "cross" | "ring" | "dot" | "square" | "triangle", tone: Tone}[]} [marks]
 * @property {{at: string, color: Color, number?: number}[]} [ghosts] Stones that might be played.
 * @property {{at: string, strength: number}[]} [heat] Promising points, from 0 to 1.
 * @property {{at: string, text: string, tone: Tone}[]} [labels] A few characters on a disc.
 */

/** These lie on wood and stones, so they are the same on a light and a dark page. */
const TONES = { foul: "#c8231a", legal: "#11695a", note: "#1f4fa8", plain: "#5b3d1c" };
const HEAT = "222 52 20";
const LAST_MOVE = { black: "#ff7a5c", white: "#d5351f" };
const NUMBER = { black: "#f3eee4", white: "#28241f" };
const GOLD = "#ffd23f";
const SHADE = "rgb(44 22 4 / 0.2)";
const TURN = 2 * Math.PI;

/** Paints scenes in device pixels, and keeps the pictures that seldom change. */
export class Painter {
  /** @type {{key: string, geometry: Geometry, wood: OffscreenCanvas, stones: StoneSet} | undefined} */
  #kept;

  /**
   * @param {CanvasRenderingContext2D} context
   * @param {Scene} scene
   * @param {string | null} [cursor] The keyboard's point.
   * @param {number} [pixels] The board's side.
   */
  paint(context, scene, cursor = null, pixels = context.canvas.width) {
    const { geometry, wood, stones } = this.#pictures(scene, pixels);
    const pen = new Pen(context, geometry);
    context.drawImage(wood, 0, 0);
    for (const { at, strength } of scene.heat ?? []) pen.heat(at, strength);
    for (const { at } of scene.stones) stones.shadow(context, geometry.place(at));
    for (const { points, tone, dashed } of scene.rows ?? []) pen.row(points, TONES[tone], dashed);
    for (const { at, color } of scene.stones) {
      stones.stone(
        context,
        geometry.place(at),
        color,
        at === scene.falling?.at ? scene.falling.height : 0,
      );
    }
    if (scene.winningLine?.length) {
      // The rest of the board steps back into shade.
      context.fillStyle = SHADE;
      context.fillRect(0, 0, pixels, pixels);
      pen.glow(scene.winningLine);
      for (const { at, color } of scene.stones) {
        if (scene.winningLine.includes(at)) stones.stone(context, geometry.place(at), color);
      }
    }

    for (const { at, color, number } of scene.ghosts ?? []) {
      context.globalAlpha = number ? 0.72 : 0.5;
      stones.stone(context, geometry.place(at), color);
      context.globalAlpha = 1;
      if (number) pen.text(at, `${number}`, NUMBER[color]);
    }

    const marks = scene.marks ?? [];
    for (const { at, color, number } of scene.stones) {
      if (marks.some((mark) => mark.at === at)) continue;
      const isLast = at === scene.last;
      if (scene.numbers && number) pen.text(at, `${number}`, (isLast ? LAST_MOVE : NUMBER)[color]);
      else if (isLast) pen.dot(at, LAST_MOVE[color]);
    }
    for (const { at, shape, tone } of marks) pen[shape](at, TONES[tone]);
    for (const { at, text, tone } of scene.labels ?? []) pen.label(at, text, TONES[tone]);
    if (cursor) pen.cursor(cursor);
  }

  /**
   * @param {Scene} scene
   * @param {number} pixels
   */
  #pictures({ size, coordinates = false }, pixels) {
    const { look } = preferences.values;
    const key = [size, pixels, coordinates, isDark(), look].join();
    if (this.#kept?.key !== key) {
      const geometry = new Geometry(size, pixels, coordinates);
      const wood = drawEmptyBoard(geometry, isDark(), look);
      this.#kept = { key, geometry, wood, stones: new StoneSet(geometry, look) };
    }
    return this.#kept;
  }
}

/** Draws marks on points. Its lengths are in cells. */
class Pen {
  #context;
  #geometry;

  /**
   * @param {CanvasRenderingContext2D} context
   * @param {Geometry} geometry
   */
  constructor(context, geometry) {
    this.#context = context;
    this.#geometry = geometry;
  }

  /**
   * @param {string} point
   * @param {string} colour
   */
  dot(point, colour) {
    this.#at(point, colour, (context) => {
      context.arc(0, 0, 0.125, 0, TURN);
      context.fill();
    });
  }

  /**
   * @param {string} point
   * @param {string} colour
   */
  ring(point, colour) {
    this.#at(point, colour, (context) => {
      context.arc(0, 0, 0.16, 0, TURN);
      this.#strokeWithHalo(colour, 0.065);
    });
  }

  /**
   * @param {string} point
   * @param {string} colour
   */
  cross(point, colour) {
    const arm = 0.17;
    this.#at(point, colour, (context) => {
      for (const side of [-arm, arm]) {
        context.moveTo(-arm, side);
        context.lineTo(arm, -side);
      }
      this.#strokeWithHalo(colour, 0.09);
    });
  }

  /**
   * @param {string} point
   * @param {string} colour
   */
  square(point, colour) {
    this.#at(point, colour, (context) => {
      context.rect(-0.18, -0.18, 0.36, 0.36);
      this.#strokeWithHalo(colour, 0.065);
    });
  }

  /**
   * @param {string} point
   * @param {string} colour
   */
  triangle(point, colour) {
    this.#at(point, colour, (context) => {
      for (let corner = 0; corner < 3; corner++) {
        context.lineTo(0, -0.26);
        context.rotate(TURN / 3);
      }
      context.closePath();
      this.#strokeWithHalo(colour, 0.065);
    });
  }

  /**
   * @param {string} point
   * @param {number} strength
   */
  heat(point, strength) {
    this.#at(point, "", (context) => {
      const radius = 0.45 + 0.4 * strength;
      const glow = context.createRadialGradient(0, 0, 0.1, 0, 0, radius);
      glow.addColorStop(0, `rgb(${HEAT} / ${0.15 + 0.65 * strength})`);
      glow.addColorStop(1, `rgb(${HEAT} / 0)`);
      context.fillStyle = glow;
      context.arc(0, 0, radius, 0, TURN);
      context.fill();
    });
  }

  /**
   * @param {string} point
   * @param {string} text
   * @param {string} colour
   */
  label(point, text, colour) {
    this.#at(point, colour, (context) => {
      context.arc(0, 0, 0.34, 0, TURN);
      this.#strokeWithHalo(colour, 0.02);
      context.fill();
    });
    this.text(point, [...text].slice(0, 4).join(""), "#fffaf0", 0.62);
  }

  /** @param {string} point */
  cursor(point) {
    const [corner, end] = [0.5, 0.24];
    this.#at(point, TONES.note, (context) => {
      for (let quarter = 0; quarter < 4; quarter++) {
        context.moveTo(end, corner);
        context.lineTo(corner, corner);
        context.lineTo(corner, end);
        context.rotate(TURN / 4);
      }
      this.#strokeWithHalo(TONES.note, 0.07);
    });
  }

  /**
   * Outlines a straight row of points, beneath its stones.
   * @param {string[]} points
   * @param {string} colour
   * @param {boolean} [dashed]
   */
  row(points, colour, dashed) {
    this.#at(points[0], colour, (context) => {
      this.#capsule(points, STONE_RADIUS + 0.08);
      context.lineWidth = 0.06;
      if (dashed) context.setLineDash([0.14, 0.14]);
      context.stroke();
      context.globalAlpha = 0.24;
      context.fill();
    });
  }

  /**
   * Gold settings for the winning stones, joined by a bar.
   * @param {string[]} points
   */
  glow(points) {
    const shine = (/** @type {CanvasRenderingContext2D} */ context) => {
      context.shadowColor = "#ffe9a0";
      context.shadowBlur = this.#geometry.step * 0.45;
      context.fill();
    };
    this.#at(points[0], GOLD, (context) => {
      this.#capsule(points, 0.06);
      shine(context);
    });
    for (const point of points) {
      this.#at(point, GOLD, (context) => {
        context.arc(0, 0, STONE_RADIUS + 0.065, 0, TURN);
        shine(context);
      });
    }
  }

  /**
   * @param {string} point
   * @param {string} text
   * @param {string} colour
   * @param {number} [width] The most that it may take.
   */
  text(point, text, colour, width = 1) {
    const context = this.#context;
    const { x, y } = this.#geometry.place(point);
    const height = this.#geometry.step * (text.length > 2 ? 0.35 : 0.41);
    context.font = `500 ${height}px system-ui, sans-serif`;
    context.textAlign = "center";
    context.fillStyle = colour;
    const baseline = y + context.measureText("0").actualBoundingBoxAscent / 2;
    context.fillText(text, x, baseline, width * this.#geometry.step);
  }

  /**
   * @param {string[]} points
   * @param {number} radius
   */
  #capsule(points, radius) {
    const [from, to] = [points[0], points[points.length - 1]].map((p) => this.#geometry.place(p));
    const length = Math.hypot(to.x - from.x, to.y - from.y) / this.#geometry.step;
    this.#context.rotate(Math.atan2(to.y - from.y, to.x - from.x));
    this.#context.roundRect(-radius, -radius, length + 2 * radius, 2 * radius, radius);
  }

  /**
   * A pale edge keeps a mark legible on wood and on either colour of stone.
   * @param {string} colour
   * @param {number} width
   */
  #strokeWithHalo(colour, width) {
    const context = this.#context;
    context.strokeStyle = "rgb(255 244 220 / 0.8)";
    context.lineWidth = width + 0.06;
    context.stroke();
    context.strokeStyle = colour;
    context.lineWidth = width;
    context.stroke();
  }

  /**
   * Draws a new path with a point as the origin and a cell as the unit.
   * @param {string} point
   * @param {string} colour
   * @param {(context: CanvasRenderingContext2D) => void} draw
   */
  #at(point, colour, draw) {
    const context = this.#context;
    const { x, y } = this.#geometry.place(point);
    context.save();
    context.transform(this.#geometry.step, 0, 0, this.#geometry.step, x, y);
    context.fillStyle = context.strokeStyle = colour;
    context.lineCap = context.lineJoin = "round";
    context.beginPath();
    draw(context);
    context.restore();
  }
}
