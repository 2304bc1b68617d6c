import { percent } from "../../shell/i18n.js";
import { opposite } from "../club/page.js";
import { refereeing } from "../club/referee.js";
import { PASS, rateFor } from "./words.js";

/** @import { Scene } from "../board/painter.js" */
/** @import { Findings } from "./findings.js" */
/** @import { Display } from "./kept.js" */
/** @import { Color, View } from "./messages.js" */

/** @typedef {{moves: string[], color: Color, replacesLast?: boolean}} Preview */
/** @typedef {NonNullable<Scene["marks"]>} Marks */

/** Of the best lines' first moves, this many get their win rate on the board. */
const MAX_RATES = 5;
/** More stubborn defences than this single out nothing. */
const MAX_RINGS = 30;

/** @param {View} view */
export const lastPoint = ({ line, index }) => line[index].played?.[1];

/**
 * The position with what the record notes on it, and nothing of the engine's.
 * @param {View} view
 * @param {Display} display
 * @returns {Scene & {marks: Marks, labels: NonNullable<Scene["labels"]>}}
 */
export function plainScene(view, display) {
  const last = lastPoint(view);
  return {
    size: view.size,
    stones: view.stones,
    coordinates: true,
    numbers: display.numbers,
    last: last === PASS ? null : last,
    winningLine: view.winningLine,
    marks: view.marks.map(([at, shape]) => ({
      at,
      shape: shape === "circle" ? "ring" : shape,
      tone: "note",
    })),
    labels: view.labels.map(([at, text]) => ({ at, text, tone: "plain" })),
  };
}

/**
 * @param {View} view
 * @param {Display} display
 * @param {Preview} preview
 * @returns {Scene}
 */
export function previewScene(view, display, { moves, color, replacesLast }) {
  const ghosts = moves
    .map((at, index) => ({ at, color: index % 2 ? opposite(color) : color, number: index + 1 }))
    .filter(({ at }) => at !== PASS);
  const stones = view.stones.filter(({ at }) => !(replacesLast && at === lastPoint(view)));
  const bare = { numbers: false, marks: [], labels: [], winningLine: [] };
  return { ...plainScene(view, display), ...bare, stones, ghosts };
}

/**
 * @param {View} view
 * @param {Display} display
 * @param {Findings} findings
 * @param {string | null} hovered
 * @returns {{scene: Scene, words: string}}
 */
export function liveScene(view, display, findings, hovered) {
  const { mode, toMove } = view;
  const scene = plainScene(view, display);
  const ruling = view.losingFoul ?? view.rulings.find(({ at }) => at === hovered);
  const referee = refereeing(view.rulings, ruling);
  /** @type {(points: string[], shape: Marks[0]["shape"], tone: Marks[0]["tone"]) => void} */
  const mark = (points, shape, tone) => {
    for (const at of points) if (at !== PASS) scene.marks.push({ at, shape, tone });
  };
  /** @type {(at: string, text: string, tone: Marks[0]["tone"]) => void} */
  const label = (at, text, tone) => {
    const isFree = at !== PASS && !scene.labels.some((other) => other.at === at);
    if (isFree) scene.labels.push({ at, text, tone });
  };

  scene.rows = referee.rows;
  scene.marks.push(...referee.marks);
  if (view.next.length > 1) mark(view.next, "dot", "plain");
  mark(view.excluded, "cross", "plain");
  if (display.threats) {
    for (const { at, color, isFive } of view.threats) {
      mark([at], isFive ? "square" : "triangle", color === toMove ? "legal" : "foul");
    }
  }
  if (mode.type === "explore" && mode.defences.length <= MAX_RINGS)
    mark(mode.defences, "ring", "note");
  if (mode.type === "retry" && !["right", "revealed"].includes(mode.state)) {
    if (mode.played[1] !== PASS) label(mode.played[1], "?", "foul");
    if (mode.tried) label(mode.tried, mode.state === "wrong" ? "×" : "…", "plain");
  }
  if (view.better && !view.stones.some(({ at }) => at === view.better?.moves[0])) {
    label(view.better.moves[0], "!", "note");
  }
  if (findings.balanced) label(findings.balanced, "=", "note");
  mark(findings.defences ?? [], "ring", "legal");
  const lines = display.rates ? (findings.search?.lines ?? []) : [];
  for (const [index, { moves, evaluation }] of lines.slice(0, MAX_RATES).entries()) {
    label(moves[0], percent(rateFor(toMove, evaluation)), index ? "plain" : "legal");
  }
  const spots = display.heat ? (findings.survey?.spots ?? []) : [];
  const hottest = Math.max(...spots.map(({ share }) => share));
  scene.heat = spots.map(({ at, share }) => ({ at, strength: Math.sqrt(share / hottest) }));

  const isOpen = hovered && !view.outcome && !view.stones.some(({ at }) => at === hovered);
  if (isOpen) scene.ghosts = [{ at: hovered, color: toMove }];
  return { scene, words: referee.words };
}
