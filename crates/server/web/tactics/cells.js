/** @import { Cell } from "./messages.js" */

/** @type {Cell[]} Row by row. */
export const CELLS = Array.from({ length: 64 }, (_, index) => [index >> 3, index & 7]);

/** @param {Cell} cell */
export const indexOf = ([row, column]) => 8 * row + column;

/** @type {(a: Cell | undefined, b: Cell) => boolean} */
export const isSame = (a, b) => a !== undefined && indexOf(a) === indexOf(b);

/** @type {(cells: Cell[], cell: Cell) => boolean} */
export const holds = (cells, cell) => cells.some((other) => isSame(other, cell));

/** @param {Cell} cell */
export const spell = ([row, column]) => `(${row}, ${column})`;
