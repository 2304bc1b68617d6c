import { ask, segmented, select } from "../shell/controls.js";
import { h } from "../shell/dom.js";
import { t } from "./strings.js";

/** @import { Color, Rule, Seats, View } from "./messages.js" */

/** @type {Rule[]} */
const RULES = ["renju", "freestyle", "standard", "caro"];
const SIZES = [15, 19, 20];
/** @type {Color[]} */
export const COLORS = ["black", "white"];

/** @type {{rule: Rule, size: number, seats: {black: null, white: number}}} */
export const FIRST_GAME = { rule: "renju", size: 15, seats: { black: null, white: 3 } };

/**
 * The engine's levels, as choices.
 * @param {number} count
 */
export function levelChoices(count) {
  return Array.from({ length: count }, (_, index) => {
    const level = index + 1;
    const name = t(/** @type {"level.1"} */ (`level.${level}`));
    return { value: level, label: t("seat.level", { level, name }) };
  });
}

/**
 * Asks what to play next, starting from the present game's choices.
 * @param {HTMLElement} owner
 * @param {View} view
 * @returns {Promise<{rule: Rule, size: number, seats: Seats} | null>}
 */
export async function askNewGame(owner, view) {
  const { black, white } = view.seats;
  const about = h("p", { class: "soft about" });
  const rule = segmented({
    label: t("rule"),
    value: view.rule,
    options: RULES.map((value) => ({ value, label: t(`rule.${value}`) })),
    onChange: update,
  });
  const size = segmented({
    label: t("size"),
    value: SIZES.includes(view.size) ? view.size : FIRST_GAME.size,
    options: SIZES.map((size) => ({ value: size, label: t("size.value", { size }) })),
  });
  const engines = segmented({
    label: t("new.mode"),
    value: [black, white].filter(Boolean).length,
    options: [
      { value: 1, label: t("new.engine") },
      { value: 0, label: t("new.people") },
      { value: 2, label: t("new.watch") },
    ],
    onChange: update,
  });
  const color = segmented({
    label: t("new.color"),
    value: COLORS[black && !white ? 1 : 0],
    options: COLORS.map((value) => ({ value, label: t(value) })),
  });
  const level = select({
    label: t("new.level"),
    value: white ?? black ?? FIRST_GAME.seats.white,
    options: levelChoices(view.levels),
  });

  function update() {
    about.textContent = t(`about.${rule.value}`);
    color.hidden = engines.value !== 1;
    level.hidden = engines.value === 0;
  }
  update();

  const fields = [rule, about, size, engines, color, level];
  if (!(await ask(owner, { title: t("new"), confirm: t("new.start") }, ...fields))) return null;
  /** @param {Color} side */
  const seat = (side) =>
    engines.value === 2 || (engines.value === 1 && side !== color.value) ? level.value : null;
  const seats = { black: seat("black"), white: seat("white") };
  return { rule: rule.value, size: size.value, seats };
}
