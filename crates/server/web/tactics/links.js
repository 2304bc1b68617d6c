import { t } from "./strings.js";

const VERSION = "1";

/**
 * A map's address: its text, with `.` for a space and `-` between lines.
 * @param {"play" | "editor"} page
 * @param {{map: string, rules: string, rounds?: number}} shared
 */
export function linkTo(page, { map, rules, rounds }) {
  const params = new URLSearchParams({
    v: VERSION,
    rules,
    map: map.trim().replaceAll(" ", ".").replaceAll("\n", "-"),
  });
  if (rounds) params.set("rounds", String(rounds));
  return `#/tactics/${page}?${params}`;
}

/**
 * @param {URLSearchParams} params
 * @returns {{map: string, rules: string, rounds?: number} | string} A text is what is wrong.
 */
export function readLink(params) {
  const map = params.get("map");
  if (!map || params.get("v") !== VERSION) return t("link.bad");
  const rounds = Number(params.get("rounds"));
  return {
    map: map.replaceAll(".", " ").replaceAll("-", "\n"),
    rules: params.get("rules") ?? "swamp",
    ...(Number.isInteger(rounds) && rounds > 0 ? { rounds } : {}),
  };
}
