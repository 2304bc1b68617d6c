import { button, panel, segmented, select } from "../../shell/controls.js";
import { h } from "../../shell/dom.js";
import { Board } from "../board/board.js";
import { field, SIZES } from "../club/page.js";
import { positionQuery, Sketch } from "../club/sketch.js";
import { t as common } from "../strings.js";
import { t } from "./strings.js";

/** @import { Filter, GameResult } from "./messages.js" */

/** @type {GameResult[]} */
const RESULTS = ["black", "white", "draw", "unfinished"];

/** The search's controls. Their state is also the page's query, so that Back returns to it. */
export class Filters {
  #onChange;
  #texts = {
    player: h("input", { type: "search", autocomplete: "off" }),
    since: h("input", { type: "date" }),
    until: h("input", { type: "date" }),
  };
  #result = select({
    label: t("result"),
    value: /** @type {GameResult | null} */ (null),
    options: [null, ...RESULTS].map((value) => ({ value, label: t(`result.${value ?? "any"}`) })),
  });
  #size;
  #sketch;
  #board;
  #clear = button({ label: t("clear"), onClick: () => this.#reset() });

  /**
   * @param {URLSearchParams} params
   * @param {AbortSignal} signal
   * @param {() => void} onChange
   */
  constructor(params, signal, onChange) {
    this.#onChange = onChange;
    for (const [name, input] of Object.entries(this.#texts)) input.value = params.get(name) ?? "";
    this.#result.value = RESULTS.find((result) => result === params.get("result")) ?? null;
    const asked = Number(params.get("size"));
    const size = Number.isInteger(asked) && asked >= 5 && asked <= 22 ? asked : SIZES[0];
    this.#size = segmented({
      label: t("position"),
      value: size,
      options: [...new Set([...SIZES, size])].map((value) => ({
        value,
        label: common("size.value", { size: value }),
      })),
      onChange: () => {
        this.#sketch = new Sketch();
      },
    });
    this.#sketch = new Sketch();
    for (const color of /** @type {const} */ (["black", "white"])) {
      const points = params.get(color)?.match(/[a-v]\d\d?/g) ?? [];
      for (const point of points) this.#sketch.toggle(point, color);
    }
    this.#board = new Board(signal, {
      onPick: (point) => {
        this.#sketch.toggle(point);
        this.#changed();
      },
      onHover: () => {},
    });

    const { player, since, until } = this.#texts;
    // On a phone, the games come before all but the player's name.
    const isOpen = params.size > 0 || matchMedia("(width >= 820px)").matches;
    const more = h(
      "details",
      { open: isOpen },
      h("summary", {}, t("more")),
      h("div", { class: "dates" }, field(t("since"), since), field(t("until"), until)),
      this.#result,
      this.#size,
      this.#board,
      h("p", { class: "soft" }, t("position.help")),
      this.#clear,
    );
    this.element = panel(t("search"), field(t("player"), player), more);
    this.element.addEventListener("input", () => this.#changed());
    this.#draw();
  }

  /** @returns {Filter} */
  get filter() {
    const { player, since, until } = this.#texts;
    // While a year is being typed, it passes through 0002, 0020 and 0202.
    const day = (/** @type {string} */ text) => (/^[1-9]\d{3}-/.test(text) ? text : "");
    const hasStones = this.#sketch.stones.length > 0;
    return {
      player: player.value,
      since: day(since.value),
      until: day(until.value),
      result: this.#result.value,
      position: hasStones ? { size: this.#size.value, ...this.#sketch.points } : null,
    };
  }

  /** The search as a link's query, which is empty if every game matches. */
  get params() {
    const { position, ...fields } = this.filter;
    const params = position
      ? positionQuery(position.size, this.#sketch.stones)
      : new URLSearchParams();
    for (const [name, value] of Object.entries(fields)) if (value) params.set(name, value);
    return params;
  }

  #reset() {
    for (const input of Object.values(this.#texts)) input.value = "";
    this.#result.value = null;
    this.#sketch = new Sketch();
    this.#changed();
  }

  #changed() {
    this.#draw();
    this.#onChange();
  }

  #draw() {
    this.#board.show({ size: this.#size.value, stones: this.#sketch.stones });
    this.#clear.disabled = this.params.size === 0;
  }
}
