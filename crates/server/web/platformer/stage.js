import { Surface } from "../shell/canvas.js";
import { h } from "../shell/dom.js";
import { prefersReducedMotion } from "../shell/theme.js";
import { drawHero } from "./art/creatures.js";
import { slab, TILE } from "./art/shapes.js";
import { drawWorld } from "./art/world.js";
import { drawReach, drawRoute, drawSearch, drawTrail, frameCell } from "./overlays.js";
import { t } from "./strings.js";

/** @import { Scene, View } from "./art/world.js" */
/** @import { Frame, Hero } from "./messages.js" */

/**
 * What to draw now.
 * @typedef {Scene & Notes} Shot
 * @typedef {object} Notes
 * @property {boolean} follows Whether the camera follows the hero.
 * @property {boolean} isMoving Whether the next frame will differ.
 * @property {string[]} [reach]
 * @property {[number, number][]} [route]
 * @property {[number, number, number, number][]} [search]
 * @property {Frame[]} [trail]
 * @property {Hero} [ghost] Where another run is at the same moment.
 * @property {{cell: [number, number], colour: string}[]} [marks]
 */

const MOST_ROWS = 16;
const FEWEST_ROWS = 8;

/** @type {Record<string, string>} The colours of the overview. Other tiles are stone. */
const OVERVIEW_COLOURS = {
  coin: "#ffce45",
  brick: "#d67d55",
  pipe: "#b96f3e",
  platform: "#dba566",
};

/** The view of a level, with an overview under it. */
export class Stage {
  canvas = h("canvas", {
    class: "view",
    tabindex: 0,
    role: "application",
    "aria-label": t("stage"),
  });
  overview = h("canvas", { class: "overview", role: "img", "aria-label": t("overview") });
  /** The middle of the view, in the game's pixels. */
  centre = { x: 0, y: 0 };
  /** @type {View} */
  #view = { left: 0, top: 0, width: 1, height: 1 };
  /** @type {Shot | null} */
  #shot = null;
  #surface;
  #map;

  /**
   * @param {AbortSignal} signal
   * @param {(nowMs: number) => Shot | null} shoot
   * @param {(x: number) => void} onPick Called with a place picked on the overview.
   */
  constructor(signal, shoot, onPick) {
    this.#map = new Surface(this.overview, signal, (...args) => this.#paintOverview(...args));
    this.#surface = new Surface(this.canvas, signal, (context, width, height, nowMs) => {
      this.#shot = shoot(nowMs);
      if (!this.#shot) return false;
      this.#paint(context, width, height, this.#shot, nowMs);
      this.#map.redraw();
      return this.#shot.isMoving;
    });
    /** @param {PointerEvent} event */
    const pick = (event) => {
      if (!(event.buttons & 1)) return;
      this.overview.setPointerCapture(event.pointerId);
      onPick((this.#map.locate(event).x / this.overview.clientWidth) * this.#size().width);
      this.redraw();
    };
    this.overview.onpointerdown = this.overview.onpointermove = pick;
  }

  redraw() {
    this.#surface.redraw();
  }

  /**
   * @param {MouseEvent} event
   * @returns {[number, number]}
   */
  cellAt(event) {
    const { x, y } = this.#surface.locate(event);
    const scale = this.#view.width / this.canvas.clientWidth;
    return [
      Math.floor((this.#view.left + x * scale) / TILE),
      Math.floor((this.#view.top + y * scale) / TILE),
    ];
  }

  /**
   * Moves the view just enough to show a cell.
   * @param {[number, number]} cell
   */
  reveal([column, row]) {
    /** @type {(centre: number, at: number, span: number) => number} */
    const near = (centre, at, span) =>
      Math.max(at - span / 2 + 2 * TILE, Math.min(at + span / 2 - TILE, centre));
    const { width, height } = this.#view;
    this.centre = {
      x: near(this.centre.x, column * TILE, width),
      y: near(this.centre.y, row * TILE, height),
    };
  }

  #size() {
    const tiles = this.#shot?.tiles ?? [];
    return { width: (tiles[0]?.length ?? 1) * TILE, height: tiles.length * TILE };
  }

  /**
   * @param {CanvasRenderingContext2D} context
   * @param {number} width
   * @param {number} height
   * @param {Shot} shot
   * @param {number} nowMs
   */
  #paint(context, width, height, shot, nowMs) {
    const size = this.#size();
    if (shot.grid) size.height += TILE;
    const rows = Math.max(FEWEST_ROWS, Math.min(MOST_ROWS, size.height / TILE));
    // Tiles are a whole number of device pixels, and start on one, so that no seams show.
    const pixelsPerUnit = Math.max(1, Math.floor(context.canvas.height / rows)) / TILE;
    context.setTransform(pixelsPerUnit, 0, 0, pixelsPerUnit, 0, 0);
    const scale = (pixelsPerUnit * width) / context.canvas.width;
    const [across, down] = [width / scale, height / scale];
    if (shot.follows) this.centre = { x: shot.hero.x + across / 10, y: shot.hero.y };
    const left =
      across > size.width
        ? (size.width - across) / 2
        : Math.max(0, Math.min(size.width - across, this.centre.x - across / 2));
    const top = Math.min(size.height - down, Math.max(0, this.centre.y - down / 2));
    this.centre = { x: left + across / 2, y: top + down / 2 };
    const snap = (/** @type {number} */ at) => Math.round(at * pixelsPerUnit) / pixelsPerUnit;
    const view = { left: snap(left), top: snap(top), width: across, height: down };
    this.#view = view;

    const time = shot.isMoving && !prefersReducedMotion() ? nowMs / 1000 : 0;
    drawWorld(context, shot, view, time, () => {
      if (shot.reach) drawReach(context, shot.reach, view);
      if (shot.search) drawSearch(context, shot.search, view);
      if (shot.route) drawRoute(context, shot.route, view);
      if (shot.trail) drawTrail(context, shot.trail, 1.1);
      if (shot.ghost) drawGhost(context, shot.ghost, time);
    });
    for (const { cell, colour } of shot.marks ?? []) frameCell(context, cell, colour);
  }

  /**
   * @param {CanvasRenderingContext2D} context
   * @param {number} width
   * @param {number} height
   * @param {number} _nowMs
   */
  #paintOverview(context, width, height, _nowMs) {
    const shot = this.#shot;
    if (!shot) return;
    const size = this.#size();
    const [across, down] = [width / size.width, height / size.height];
    slab(context, shot.climate.hills[0], [0, 0, width, height]);
    context.save();
    context.scale(across, down);
    if (shot.reach) drawReach(context, shot.reach, { left: 0, top: 0, ...size });
    shot.tiles.forEach((line, row) => {
      line.forEach((tile, column) => {
        if (tile === "air" || tile === "scenery" || tile.startsWith("hidden")) return;
        const colour =
          tile === "ground" ? shot.climate.soil[0] : (OVERVIEW_COLOURS[tile] ?? "#69738a");
        slab(context, colour, [column * TILE, row * TILE, TILE + 0.5 / across, TILE + 0.5 / down]);
      });
    });
    if (shot.trail) drawTrail(context, shot.trail, 3);
    context.restore();
    slab(context, "#f5872e", [shot.hero.x * across - 3, shot.hero.y * down - 6, 6, 6], 3);
    for (const { cell, colour } of shot.marks ?? []) {
      slab(
        context,
        colour,
        [(cell[0] + 0.5) * TILE * across - 3, cell[1] * TILE * down - 2, 6, 6],
        1,
      );
    }
    const [from, to] = [this.#view.left * across, (this.#view.left + this.#view.width) * across];
    slab(context, "#10101840", [0, 0, Math.max(0, from), height]);
    slab(context, "#10101840", [to, 0, width, height]);
  }
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Hero} hero
 * @param {number} time
 */
function drawGhost(context, hero, time) {
  context.save();
  context.globalAlpha = 0.4;
  drawHero(context, hero, time);
  context.restore();
}
