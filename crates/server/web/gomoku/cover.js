import { Painter } from "./board/painter.js";

const SIZE = 11;
/** Lines of the board that show across the picture. */
const LINES_SHOWN = 7.4;
const MOVES = "f6 g7 g5 e7 f7 f5 h6 e6 d7 g4 i7 f4 e4 h5".split(" ");

const painter = new Painter();

/** @type {import("../shell/canvas.js").Paint} */
export default function paint(context) {
  const { width, height } = context.canvas;
  const pixels = Math.round((Math.max(width, height) * SIZE) / LINES_SHOWN);
  /** @type {import("./messages.js").Stone[]} */
  const stones = MOVES.map((at, n) => ({ at, color: n % 2 ? "white" : "black", number: null }));
  context.setTransform(1, 0, 0, 1, (width - pixels * 1.09) >> 1, (height - pixels) >> 1);
  painter.paint(context, { size: SIZE, stones, last: MOVES.at(-1) }, null, pixels);
}
