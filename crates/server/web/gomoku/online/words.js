import { h } from "../../shell/dom.js";
import { t as gomoku } from "../strings.js";
import { clockName } from "../terms.js";
import { choices, choose } from "./kept.js";
import { t } from "./strings.js";

/** @import { GameState, Seat, Terms } from "./messages.js" */

export const LOBBY = "#/gomoku/online";
const NAME_CHARS = 32;

/** @param {Seat} seat */
export const other = (seat) => (seat === "first" ? "second" : "first");

/** @param {string | null | undefined} name */
export const shown = (name) => name || t("anonymous");

/**
 * A name for the middle of a sentence, where it can't turn the direction of the rest.
 * @param {{name: string} | null} player
 */
export const inline = (player) => `\u2068${shown(player?.name)}\u2069`;

/** @param {Terms} terms */
export function termsLine({ rule, size, opening, clock }) {
  const parts = [gomoku(`rule.${rule}`), gomoku("size.value", { size })];
  if (opening !== "free") parts.push(gomoku(`opening.rule.${opening}`));
  return [...parts, clockName(clock)].join(" · ");
}

export function nameField() {
  const input = h("input", {
    type: "text",
    value: choices.name,
    maxlength: NAME_CHARS,
    placeholder: t("anonymous"),
    autocomplete: "nickname",
    dir: "auto",
    oninput: () => choose({ name: input.value }),
  });
  return h("label", { class: "field" }, h("span", {}, t("name")), input);
}

/**
 * What to say in place of the words of a game at one board.
 * @param {GameState} state
 * @returns {{headline?: string, detail?: string}}
 */
export function statusWords(state) {
  const { you, turn, result, first, second } = state;
  if (result) {
    const { winner, reason } = result;
    if (reason === "cancelled" || reason === "expired") {
      return { headline: t("off"), detail: t(`reason.${reason}`) };
    }
    return {
      headline: you && winner ? t(winner === you ? "won" : "lost") : undefined,
      detail: reason === "abandoned" ? t("reason.abandoned") : undefined,
    };
  }
  if (!turn && you) return { headline: t("waiting"), detail: t("waiting.detail") };
  if (!turn) {
    const detail = t(first ? "invited.second" : "invited.first");
    return { headline: t("invited", { name: inline(first ?? second) }), detail };
  }
  const isHeld = state.terms.clock && !state.ticking && !state.choices;
  const detail = isHeld ? t("clocks.wait") : undefined;
  if (turn === you) return { headline: t(state.choices ? "turn.decide" : "turn.yours"), detail };
  return { headline: you ? t("turn.theirs") : undefined, detail };
}
