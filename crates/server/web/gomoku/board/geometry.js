/** @typedef {{column: number, row: number}} Cell Counted from zero at the bottom left. */

const FIRST_LETTER = "a".charCodeAt(0);
/** Wood outside the outer lines, in cells, with and without coordinates on it. */
const MARGIN = { labelled: 1.12, plain: 0.72 };

/** @param {string} point Such as `h8`. */
export function cellOf(point) {
  return { column: point.charCodeAt(0) - FIRST_LETTER, row: Number(point.slice(1)) - 1 };
}

/** @param {number} column */
export function letterOf(column) {
  return String.fromCharCode(FIRST_LETTER + column);
}

/** @param {Cell} cell */
export function pointOf({ column, row }) {
  return `${letterOf(column)}${row + 1}`;
}

/** Where a board's points lie on a square canvas, in device pixels. */
export class Geometry {
  /**
   * @param {number} size Points along a side.
   * @param {number} pixels The canvas's side.
   * @param {boolean} labelled
   */
  constructor(size, pixels, labelled) {
    this.size = size;
    this.pixels = pixels;
    this.labelled = labelled;
    const margin = labelled ? MARGIN.labelled : MARGIN.plain;
    /** The distance between lines. It is whole, so that every line is equally sharp. */
    this.step = Math.max(1, Math.floor(pixels / (size - 1 + 2 * margin)));
    this.lineWidth = Math.max(1, Math.round(this.step / 44));
    /** Where the first line's middle is. */
    this.origin = Math.floor((pixels - this.step * (size - 1)) / 2) + (this.lineWidth % 2) / 2;
  }

  /** @param {string} point */
  place(point) {
    const { column, row } = cellOf(point);
    return {
      x: this.origin + column * this.step,
      y: this.origin + (this.size - 1 - row) * this.step,
    };
  }

  /**
   * The point nearest to a pixel, unless that is out on the rim.
   * @param {number} x
   * @param {number} y
   */
  pointAt(x, y) {
    const column = Math.round((x - this.origin) / this.step);
    const row = this.size - 1 - Math.round((y - this.origin) / this.step);
    const isOnBoard = Math.min(column, row) >= 0 && Math.max(column, row) < this.size;
    return isOnBoard ? pointOf({ column, row }) : null;
  }

  /** The star points: four near the corners, the centre if there is one, and on 19x19 the sides. */
  stars() {
    const { size } = this;
    const near = size >= 12 ? 3 : 2;
    const middle = (size - 1) / 2;
    const lines = size < 8 ? [] : [near, size - 1 - near];
    if (size >= 19 && size % 2) lines.push(middle);
    const cells = lines.flatMap((column) => lines.map((row) => ({ column, row })));
    if (size < 19 && size % 2) cells.push({ column: middle, row: middle });
    return cells.map(pointOf);
  }
}
