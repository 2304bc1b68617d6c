import { segmented } from "../shell/controls.js";
import { h } from "../shell/dom.js";
import { seconds } from "./film.js";
import { t } from "./strings.js";

/** @import { Film } from "./film.js" */
/** @import { Agent } from "./messages.js" */

const PLAYERS = /** @type {const} */ (["planner", "learned", "baseline"]);

/** The choice of who is watched, and how a controller's run went. */
export class Players {
  #result = h("p", { class: "soft", role: "status" });
  #choice;
  /** @type {Film | null} The controller's run. */
  film = null;

  /** @param {() => void} onChange */
  constructor(onChange) {
    this.#choice = segmented({
      label: t("player"),
      value: /** @type {"planner" | Agent} */ ("planner"),
      options: PLAYERS.map((value) => ({ value, label: t(`player.${value}`) })),
      onChange,
    });
    this.element = h("div", { class: "players" }, this.#choice, this.#result);
  }

  /** The controller that is chosen, or null for the planner. */
  get agent() {
    return this.#choice.value === "planner" ? null : this.#choice.value;
  }

  choosePlanner() {
    this.#choice.value = "planner";
    this.clear();
  }

  clear() {
    this.film = null;
    this.#result.textContent = "";
  }

  /**
   * @param {Film} film
   * @param {number} completion
   */
  show(film, completion) {
    this.film = film;
    const { outcome } = film.frame(film.length);
    const figures = { seconds: seconds(film.length), percent: Math.floor(completion * 100) };
    const ending = outcome === "win" || outcome === "lose" ? outcome : "stuck";
    this.#result.textContent = t(`player.${ending}`, figures);
  }
}
