import { spell } from "./cells.js";
import { t } from "./strings.js";

/** @import { Cell, Happening, Unit } from "./messages.js" */

/**
 * What some events do to each unit that they touch, by its id. `at` is where it first is touched.
 * @param {Happening[]} events
 */
export function fatesOf(events) {
  /** @type {Map<number, {at: Cell, change: number, dies: boolean, isPushed: boolean}>} */
  const fates = new Map();
  for (const event of events) {
    if (event.type === "moved" || event.type === "attacked" || event.type === "levelled") continue;
    const fate = fates.get(event.unit) ?? { at: event.at, change: 0, dies: false, isPushed: false };
    fates.set(event.unit, fate);
    if (event.type === "hit") fate.change -= event.amount;
    if (event.type === "healed") fate.change += event.amount;
    fate.dies ||= event.type === "died";
    fate.isPushed ||= event.type === "pushed";
  }
  return fates;
}

/**
 * The same in words, for those who can't see the field's marks.
 * @param {Happening[]} events
 * @param {Unit[]} units
 */
export function foretell(events, units) {
  const fates = fatesOf(events);
  const sentences = units.flatMap(({ id, kind, at }) => {
    const fate = fates.get(id);
    if (!fate || !(fate.dies || fate.change || fate.isPushed)) return [];
    const what = fate.dies ? "dies" : fate.change < 0 ? "loses" : fate.change ? "gains" : "pushed";
    return t(`fate.${what}`, { name: t(kind), cell: spell(at), amount: Math.abs(fate.change) });
  });
  return sentences.join(" ");
}
