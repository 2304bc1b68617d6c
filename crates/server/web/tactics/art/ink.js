/** Drawing helpers. All the art is drawn in units of which a cell has 100. */

export const CELL = 100;
export const OUTLINE = "#1c2230";

/** @type {Map<string, Path2D>} */
const paths = new Map();

/**
 * Fills an SVG outline, and strokes it if a colour is given for that.
 * @param {CanvasRenderingContext2D} pen
 * @param {string} outline A constant: each is parsed once and kept.
 * @param {string | null} fill
 * @param {string | null} [stroke]
 */
export function shape(pen, outline, fill, stroke = null, width = 2.5) {
  const path = paths.get(outline) ?? new Path2D(outline);
  paths.set(outline, path);
  finish(pen, path, fill, stroke, width);
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {[number, number, number, number]} place The centre and the two radii.
 * @param {string | null} fill
 * @param {string | null} [stroke]
 */
export function oval(pen, [x, y, across, down], fill, stroke = null, width = 2.5) {
  const path = new Path2D();
  path.ellipse(x, y, across, down, 0, 0, 2 * Math.PI);
  finish(pen, path, fill, stroke, width);
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {[number, number, number, number, number]} place The corner, the size and the rounding.
 * @param {string | null} fill
 * @param {string | null} [stroke]
 */
export function box(pen, [x, y, wide, high, radius], fill, stroke = null, width = 2.5) {
  const path = new Path2D();
  path.roundRect(x, y, wide, high, radius);
  finish(pen, path, fill, stroke, width);
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {Path2D} path
 * @param {string | null} fill
 * @param {string | null} stroke
 * @param {number} width
 */
export function finish(pen, path, fill, stroke, width) {
  if (fill) {
    pen.fillStyle = fill;
    pen.fill(path);
  }
  if (stroke) {
    Object.assign(pen, {
      strokeStyle: stroke,
      lineWidth: width,
      lineJoin: "round",
      lineCap: "round",
    });
    pen.stroke(path);
  }
}

/**
 * Centred, outlined text.
 * @param {CanvasRenderingContext2D} pen
 * @param {string} text
 * @param {[number, number, number]} place The centre and the size.
 * @param {string} colour
 * @param {string | null} [outline]
 */
export function label(pen, text, [x, y, size], colour, outline = OUTLINE) {
  pen.font = `800 ${size}px system-ui, sans-serif`;
  Object.assign(pen, { textAlign: "center", textBaseline: "middle", lineJoin: "round" });
  Object.assign(pen, {
    strokeStyle: outline ?? "transparent",
    lineWidth: size / 4,
    fillStyle: colour,
  });
  pen.strokeText(text, x, y);
  pen.fillText(text, x, y);
}

/**
 * Draws with the origin at the centre of a cell.
 * @param {CanvasRenderingContext2D} pen
 * @param {readonly [number, number]} cell The row and the column, which may be fractions.
 * @param {() => void} draw
 */
export function at(pen, [row, column], draw) {
  pen.save();
  pen.translate((column + 0.5) * CELL, (row + 0.5) * CELL);
  draw();
  pen.restore();
}
