import { ask, segmented, select, toggle } from "../shell/controls.js";
import { h } from "../shell/dom.js";
import { t } from "./strings.js";
import { clockField, needsCentre, openingField } from "./terms.js";

/** @import { Color, OpeningRule, Rule, Seats, Terms, View } from "./messages.js" */

/** @type {Rule[]} */
export const RULES = ["renju", "freestyle", "standard", "caro"];
export const SIZES = [15, 19, 20];
/** @type {Color[]} */
export const COLORS = ["black", "white"];

/** @typedef {{rule: Rule, size: number, opening: OpeningRule, seats: Seats, terms: Terms}} Choices */

const FIRST_LEVEL = 3;
/** @type {Choices} */
export const FIRST_GAME = {
  rule: "renju",
  size: 15,
  opening: "free",
  seats: { black: null, white: FIRST_LEVEL },
  terms: { clock: null, undoLimit: null, delay: false, tree: false },
};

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
 * The players by the colours that they began with, before any swap.
 * @param {View} view
 * @returns {Seats}
 */
export function firstSeats({ seats, opening }) {
  return opening.opener === "black" ? seats : { black: seats.white, white: seats.black };
}

/**
 * Asks what to play next, starting from the present game's choices.
 * @param {HTMLElement} owner
 * @param {View} view
 * @returns {Promise<Choices | null>}
 */
export async function askNewGame(owner, view) {
  const { black, white } = firstSeats(view);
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
    onChange: () => {
      if (size.value % 2 === 0 && needsCentre(opening.value)) opening.value = "swap2";
      update();
    },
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
  const seat = segmented({
    label: t("new.seat"),
    value: color.value,
    options: COLORS.map((value) => ({ value, label: t(`new.seat.${value}`) })),
  });
  const level = select({
    label: t("new.level"),
    value: white ?? black ?? FIRST_LEVEL,
    options: levelChoices(view.levels),
    onChange: update,
  });
  const opening = openingField(view.opening.rule, () => {
    if (size.value % 2 === 0 && needsCentre(opening.value)) size.value = FIRST_GAME.size;
    update();
  });
  const aboutOpening = h("p", { class: "soft about" });
  const clock = clockField(view.terms.clock);
  const undoLimit = segmented({
    label: t("new.undo"),
    value: view.terms.undoLimit,
    options: [
      { value: 0, label: t("new.undo.none") },
      { value: 3, label: t("new.undo.some", { count: 3 }) },
      { value: null, label: t("new.undo.any") },
    ],
  });
  const delay = toggle({ label: t("new.delay"), value: view.terms.delay });
  const tree = toggle({ label: t("new.tree"), value: view.terms.tree });

  function update() {
    about.textContent = t(`about.${rule.value}`);
    aboutOpening.textContent = t(`opening.about.${opening.value}`);
    color.hidden = engines.value !== 1 || opening.value !== "free";
    seat.hidden = engines.value !== 1 || opening.value === "free";
    level.hidden = delay.hidden = engines.value === 0;
    tree.hidden = level.hidden || level.value !== view.levels;
  }
  update();

  const fields = h(
    "div",
    { class: "new-game" },
    h("div", {}, rule, about, size, opening, aboutOpening, clock),
    h("div", {}, engines, color, seat, level, undoLimit, delay, tree),
  );
  if (!(await ask(owner, { title: t("new"), confirm: t("new.start") }, fields))) return null;
  const own = (opening.value === "free" ? color : seat).value;
  /** @param {Color} side */
  const player = (side) =>
    engines.value === 2 || (engines.value === 1 && side !== own) ? level.value : null;
  const seats = { black: player("black"), white: player("white") };
  const terms = {
    clock: clock.value,
    undoLimit: undoLimit.value,
    delay: delay.value,
    tree: tree.value,
  };
  return { rule: rule.value, size: size.value, opening: opening.value, seats, terms };
}
