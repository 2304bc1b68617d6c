import { button } from "../../shell/controls.js";
import { h } from "../../shell/dom.js";
import { locale } from "../../shell/i18n.js";
import { Painter } from "../board/painter.js";
import { chip } from "../club/page.js";
import { t as common } from "../strings.js";
import { t } from "./strings.js";

/** @import { Game } from "./messages.js" */

/** In device pixels: twice what a card shows. */
const PICTURE_PIXELS = 232;
/** @type {Map<number, Painter>} A painter keeps the wood of one size of board. */
const painters = new Map();

/** @param {Game} game */
function picture({ size, stones }) {
  const canvas = h("canvas", { width: PICTURE_PIXELS, height: PICTURE_PIXELS });
  const [context, painter] = [canvas.getContext("2d"), painters.get(size) ?? new Painter()];
  painters.set(size, painter);
  if (context) painter.paint(context, { size, stones });
  return canvas;
}

/** @param {string} date A day, a month or a year. */
function formatDate(date) {
  const [, month, day] = date.split("-");
  const time = Date.parse(date);
  if (Number.isNaN(time)) return date;
  return new Date(time).toLocaleDateString(locale, {
    timeZone: "UTC",
    year: "numeric",
    month: month ? "short" : undefined,
    day: day ? "numeric" : undefined,
  });
}

/** @param {Game} game */
export const nameOf = ({ black, white }) =>
  t("game", { black: black || t("unnamed"), white: white || t("unnamed") });

/**
 * @param {Game} game
 * @param {() => void} onDelete
 */
export function card(game, onDelete) {
  const { id, node, result, event, date, rule, moves, variationMoves } = game;
  const player = (/** @type {"black" | "white"} */ color) =>
    h(
      "p",
      { class: `player${result === color ? " winner" : ""}` },
      chip(color),
      h("bdi", {}, game[color] || t("unnamed")),
    );
  const line = (/** @type {(string | 0)[]} */ ...parts) =>
    h("p", { class: "soft" }, parts.filter(Boolean).join(" · "));
  const href = `#/gomoku/analysis?game=${id}${node === null ? "" : `&node=${node}`}`;
  return h(
    "li",
    {},
    h(
      "a",
      { href },
      picture(game),
      h(
        "div",
        {},
        player("black"),
        player("white"),
        line(t(`result.${result}`), common(`rule.${rule}`)),
        line(
          common("counter", { count: moves }),
          variationMoves && t("variations", { count: variationMoves }),
        ),
        line(formatDate(date), event),
      ),
    ),
    button({
      label: t("delete", { game: nameOf(game) }),
      icon: "trash",
      iconOnly: true,
      kind: "quiet",
      onClick: onDelete,
    }),
  );
}
