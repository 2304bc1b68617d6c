import { h } from "../shell/dom.js";
import { t } from "./strings.js";

/** @import { Scene } from "./board/painter.js" */
/** @import { Line, Rule, Ruling, VoidRow } from "./messages.js" */

/**
 * A decision of the referee, in words and as it is drawn on the board.
 * @typedef {object} Explanation
 * @property {string} title
 * @property {string[]} details
 * @property {import("./board/painter.js").Tone} tone
 * @property {NonNullable<Scene["rows"]>} rows
 * @property {NonNullable<Scene["marks"]>} marks
 */

/** @param {Line} line */
function describe({ shape, stones, obstacles }) {
  const reasons = obstacles.map(({ at: point, foul }) =>
    foul
      ? t("obstacle.forbidden", { point, foul: t(`foul.${foul}`) })
      : t("obstacle.five", { point }),
  );
  return [t(`shape.${shape}`, { points: stones.join(" ") }), ...reasons];
}

/**
 * @param {Ruling} ruling
 * @returns {Explanation}
 */
export function explainRuling({ at: point, foul, lines }) {
  const tone = foul ? "foul" : "legal";
  /** @type {Explanation["marks"]} */
  const marks = foul ? [{ at: point, shape: "cross", tone }] : [];
  for (const { completions, obstacles } of lines) {
    for (const at of completions) marks.push({ at, shape: "ring", tone });
    for (const { at } of obstacles) marks.push({ at, shape: "cross", tone: "note" });
  }
  return {
    title: foul
      ? t("ruling.forbidden", { point, foul: t(`foul.${foul}`) })
      : t("ruling.allowed", { point }),
    details: lines.flatMap(describe),
    tone,
    rows: lines.map(({ shape, stones: points }) =>
      shape === "false-three" ? { points, tone: "note", dashed: true } : { points, tone },
    ),
    marks,
  };
}

/**
 * @param {VoidRow} row
 * @param {Rule} rule
 * @returns {Explanation}
 */
export function explainVoidRow({ stones, closedBy }, rule) {
  const [first, second] = closedBy;
  const values = { rule: t(`rule.${rule}`), count: stones.length, first, second };
  return {
    title: t("void.title", { from: stones[0], to: stones[stones.length - 1] }),
    details: [t(closedBy.length ? "void.closed" : "void.overline", values)],
    tone: "note",
    rows: [{ points: stones, tone: "note", dashed: true }],
    marks: closedBy.map((at) => ({ at, shape: "ring", tone: "note" })),
  };
}

/** @param {Explanation} explanation */
export function explanationBox({ title, details, tone }) {
  const lines = details.map((detail) => h("p", {}, detail));
  return h("div", { class: `explanation ${tone}` }, h("strong", {}, title), ...lines);
}

/**
 * As much of a hint as has been asked for: 1 is the warning, 2 adds the area, and 3 the move.
 * @param {import("./messages.js").Hint} hint
 * @param {number} steps
 * @returns {Explanation}
 */
export function explainHint({ warning, area, at }, steps) {
  const move = at ? t("hint.move", { point: at }) : t("hint.pass");
  const around = at ? t("hint.area", { from: area[0], to: area[area.length - 1] }) : move;
  const marked = [[], area, at ? [at] : []][steps - 1];
  return {
    tone: "note",
    title: t(`hint.${warning}`),
    details: [[t("hint.next"), around, move][steps - 1]],
    rows: [],
    marks: marked.map((at) => ({ at, shape: steps === 2 ? "dot" : "ring", tone: "note" })),
  };
}
