import { t } from "./strings.js";

/**
 * The solver's word, and whether it is good news.
 * @param {import("./messages.js").Analysis | undefined} analysis
 * @param {number} [roundsLeft] The rounds left to meet the goal in, this one included.
 * @returns {{text: string, tone: "good" | "bad" | "open"}}
 */
export function verdict(analysis, roundsLeft = Infinity) {
  if (!analysis) return { text: t("verdict.thinking"), tone: "open" };
  const { result, rounds, at_least: least, done } = analysis;
  if (result === "loss") return { text: t("verdict.loss"), tone: "bad" };
  if ((least ?? 0) > roundsLeft) return { text: t("verdict.late"), tone: "bad" };
  if (rounds === null)
    return { text: t(done ? "verdict.unknown" : "verdict.thinking"), tone: "open" };
  const key = rounds === least ? "verdict.fastest" : done ? "verdict.win" : "verdict.winSoFar";
  return { text: t(key, { count: rounds }), tone: rounds <= roundsLeft ? "good" : "open" };
}
