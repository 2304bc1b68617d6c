import { t } from "./strings.js";

/**
 * What a game starts from: a map under named `rules`, or without them a saved position.
 * `rounds` is the goal.
 * @typedef {{start: string, rules: string | null, rounds?: number}} Setup
 */

const VERSION = "1";

/**
 * A setup's address. A map is its text, with `.` for a space and `-` between lines.
 * @param {"play" | "editor"} page
 * @param {Setup} setup
 */
export function linkTo(page, { start, rules, rounds }) {
  const map = start.trim().replaceAll(" ", ".").replaceAll("\n", "-");
  const params = new URLSearchParams({
    v: VERSION,
    ...(rules ? { rules, map } : { position: start }),
    ...(rounds && { rounds: String(rounds) }),
  });
  return `#/tactics/${page}?${params}`;
}

/**
 * @param {URLSearchParams} params
 * @returns {Setup | string} A text is what is wrong.
 */
export function readLink(params) {
  const map = params.get("map")?.replaceAll(".", " ").replaceAll("-", "\n");
  const start = map ?? params.get("position");
  if (!start || params.get("v") !== VERSION) return t("link.bad");
  const rounds = Number(params.get("rounds"));
  return {
    start,
    rules: map ? (params.get("rules") ?? "swamp") : null,
    ...(Number.isInteger(rounds) && rounds > 0 ? { rounds } : {}),
  };
}
