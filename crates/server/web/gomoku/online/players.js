import { fill, h } from "../../shell/dom.js";
import { ClockFace } from "../clock.js";
import { t as gomoku } from "../strings.js";
import { clockName } from "../terms.js";
import { t } from "./strings.js";
import { shown } from "./words.js";

/** @import { GameState } from "./messages.js" */

const SEATS = /** @type {const} */ (["first", "second"]);

/** The two players, their colours and clocks, and how many watch. */
export class PlayersPanel {
  element = h("section", { class: "panel players" });
  #clocks;

  /** @param {AbortSignal} signal */
  constructor(signal) {
    this.#clocks = { first: new ClockFace(signal), second: new ClockFace(signal) };
  }

  /** @param {GameState} state */
  show(state) {
    const rows = SEATS.map((seat) => {
      const [player, clock] = [state[seat], this.#clocks[seat]];
      const color = player?.color ?? (seat === "first" ? "black" : "white");
      clock.show(player?.clockMs ?? null, state.ticking && state.turn === seat);
      return h(
        "div",
        { class: "player" },
        h("i", { class: `stone ${color}`, role: "img", "aria-label": gomoku(color) }),
        player ? h("bdi", {}, shown(player.name)) : h("span", { class: "soft" }, t("seat.free")),
        seat === state.you && h("small", { class: "badge" }, t("you")),
        player && !player.present && h("small", { class: "badge away" }, t("away")),
        clock.element,
      );
    });
    const watching = state.spectators > 0 && t("spectators", { count: state.spectators });
    const facts = [clockName(state.terms.clock), watching].filter(Boolean).join(" · ");
    fill(this.element, ...rows, h("p", { class: "soft facts" }, facts));
  }
}
