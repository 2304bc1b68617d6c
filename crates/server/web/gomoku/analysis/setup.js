import { button, panel, segmented } from "../../shell/controls.js";
import { h } from "../../shell/dom.js";
import { SIZES } from "../club/page.js";
import { positionQuery, Sketch } from "../club/sketch.js";
import { t as common } from "../strings.js";
import { t } from "./strings.js";

/** @import { Color, Rule, View } from "./messages.js" */

/** @type {Rule[]} */
export const RULES = ["renju", "freestyle", "standard", "caro"];
/** @type {Color[]} */
const COLORS = ["black", "white"];

/** A position that is being set up, and the panel of its choices. */
export class Setup {
  #sketch;
  #size;
  #brush;
  #turn;

  /**
   * @param {View} view The position to start from.
   * @param {() => void} redraw
   * @param {(link: URLSearchParams | null) => void} finish Null means that it was cancelled.
   */
  constructor(view, redraw, finish) {
    const clear = () => {
      this.#sketch = new Sketch();
      this.#turn.value = "black";
      redraw();
    };
    const colors = COLORS.map((value) => ({ value, label: common(value) }));
    this.#sketch = new Sketch(view.stones);
    this.#size = segmented({
      label: common("size"),
      value: view.size,
      options: [...new Set([...SIZES, view.size])].map((size) => ({
        value: size,
        label: common("size.value", { size }),
      })),
      onChange: clear,
    });
    this.#brush = segmented({
      label: t("setup.stones"),
      value: /** @type {Color | null} */ (null),
      options: [{ value: null, label: t("setup.alternate") }, ...colors],
    });
    this.#turn = segmented({ label: t("setup.turn"), value: view.toMove, options: colors });
    const rule = segmented({
      label: common("rule"),
      value: view.rule,
      options: RULES.map((value) => ({ value, label: common(`rule.${value}`) })),
    });
    const done = () => {
      const link = positionQuery(this.#size.value, this.#sketch.stones);
      link.set("rule", rule.value);
      link.set("turn", this.#turn.value);
      finish(link);
    };
    this.element = panel(
      null,
      h("h2", { tabindex: -1 }, t("setup.title")),
      h("p", { class: "soft" }, t("setup.help")),
      this.#brush,
      this.#turn,
      rule,
      this.#size,
      button({ label: t("setup.clear"), icon: "trash", onClick: clear }),
      h(
        "div",
        { class: "row" },
        button({ label: t("setup.cancel"), onClick: () => finish(null) }),
        button({ label: t("setup.done"), kind: "primary", onClick: done }),
      ),
    );
    this.element.classList.add("activity", "setup");
  }

  /** @param {string} point */
  pick(point) {
    this.#sketch.toggle(point, this.#brush.value ?? undefined);
    if (!this.#brush.value) this.#turn.value = this.#sketch.next;
  }

  /**
   * @param {string | null} hovered
   * @returns {import("../board/painter.js").Scene}
   */
  scene(hovered) {
    const { stones, next } = this.#sketch;
    const isOpen = hovered && !stones.some(({ at }) => at === hovered);
    const ghosts = isOpen ? [{ at: hovered, color: this.#brush.value ?? next }] : [];
    return { size: this.#size.value, stones, coordinates: true, ghosts };
  }
}
