import { ask, segmented, toggle } from "../../shell/controls.js";
import { h } from "../../shell/dom.js";
import { RULES, SIZES } from "../new-game.js";
import { t as gomoku } from "../strings.js";
import { clockField, needsCentre, openingField } from "../terms.js";
import { choices, choose } from "./kept.js";
import { t } from "./strings.js";

/** @import { Request, Seat } from "./messages.js" */

/**
 * Asks for the terms of a new game, starting from the last ones.
 * @param {HTMLElement} owner
 * @returns {Promise<Request | null>}
 */
export async function askChallenge(owner) {
  const { terms } = choices;
  const about = h("p", { class: "soft about" });
  const aboutOpening = h("p", { class: "soft about" });
  const rule = segmented({
    label: gomoku("rule"),
    value: terms.rule,
    options: RULES.map((value) => ({ value, label: gomoku(`rule.${value}`) })),
    onChange: describe,
  });
  const clashes = () => size.value % 2 === 0 && needsCentre(opening.value);
  const size = segmented({
    label: gomoku("size"),
    value: terms.size,
    options: SIZES.map((size) => ({ value: size, label: gomoku("size.value", { size }) })),
    onChange: () => {
      if (clashes()) opening.value = "swap2";
      describe();
    },
  });
  const opening = openingField(terms.opening, () => {
    if (clashes()) size.value = SIZES[0];
    describe();
  });
  const clock = clockField(terms.clock);
  /** @type {(Seat | null)[]} */
  const seats = ["first", "second", null];
  const seat = segmented({
    label: t("new.seat"),
    value: choices.seat,
    options: seats.map((value) => ({ value, label: t(`new.seat.${value ?? "lot"}`) })),
  });
  const listed = toggle({ label: t("new.listed"), value: choices.listed });

  function describe() {
    about.textContent = gomoku(`about.${rule.value}`);
    aboutOpening.textContent = gomoku(`opening.about.${opening.value}`);
  }
  describe();

  const fields = h(
    "div",
    { class: "new-game" },
    h("div", {}, rule, about, size, clock),
    h("div", {}, opening, aboutOpening, seat, listed),
  );
  if (!(await ask(owner, { title: t("new"), confirm: t("new.create") }, fields))) return null;
  const made = {
    terms: { rule: rule.value, size: size.value, opening: opening.value, clock: clock.value },
    seat: seat.value,
    listed: listed.value,
  };
  choose(made);
  return { type: "create", name: choices.name, ...made };
}
