import { select } from "../shell/controls.js";
import { OPENING_RULES } from "./opening.js";
import { t } from "./strings.js";

/** @import { OpeningRule, TimeControl } from "./messages.js" */

const MINUTE = 60_000;

/** @type {(TimeControl | null)[]} */
const CLOCKS = [
  null,
  ...[
    [1, 0],
    [3, 2],
    [5, 0],
    [5, 3],
    [10, 5],
    [30, 10],
  ].map(([minutes, seconds]) => ({
    kind: /** @type {const} */ ("game"),
    ms: minutes * MINUTE,
    incrementMs: seconds * 1000,
  })),
  ...[10, 30, 60].map((seconds) => ({ kind: /** @type {const} */ ("move"), ms: seconds * 1000 })),
];

/** @param {TimeControl | null} clock */
export function clockName(clock) {
  if (!clock) return t("clock.none");
  if (clock.kind === "move") return t("clock.move", { seconds: clock.ms / 1000 });
  const [minutes, seconds] = [clock.ms / MINUTE, clock.incrementMs / 1000];
  return t(seconds ? "clock.increment" : "clock.game", { minutes, seconds });
}

/** @param {TimeControl | null} current */
export function clockField(current) {
  const options = CLOCKS.map((value) => ({ value, label: clockName(value) }));
  const value = options.find(({ label }) => label === clockName(current))?.value ?? null;
  return select({ label: t("clock"), value, options });
}

/**
 * @param {OpeningRule} value
 * @param {() => void} onChange
 */
export function openingField(value, onChange) {
  const options = OPENING_RULES.map((value) => ({ value, label: t(`opening.rule.${value}`) }));
  return select({ label: t("opening"), value, options, onChange });
}

/**
 * Whether the opening rule keeps stones to squares around the centre, which an even board lacks.
 * @param {OpeningRule} rule
 */
export const needsCentre = (rule) => !["free", "swap2", "swap-first"].includes(rule);
