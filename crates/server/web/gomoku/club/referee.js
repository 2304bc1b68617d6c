import { explainRuling } from "../explain.js";

/** @import { Ruling } from "../messages.js" */

/**
 * What a board shows of the referee: a cross on each forbidden point, and the reason for one.
 * @param {Ruling[]} rulings
 * @param {Ruling | null | undefined} explained
 */
export function refereeing(rulings, explained) {
  const explanation = explained && explainRuling(explained);
  /** @type {import("../explain.js").Explanation["marks"]} */
  const crosses = rulings
    .filter(({ foul }) => foul)
    .map(({ at }) => ({ at, shape: "cross", tone: "foul" }));
  return {
    words: explanation?.title ?? "",
    rows: explanation?.rows ?? [],
    marks: [...crosses, ...(explanation?.marks ?? [])],
  };
}
