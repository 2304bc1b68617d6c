import { button, panel } from "../shell/controls.js";
import { fill, h } from "../shell/dom.js";
import { seconds } from "./film.js";
import { t } from "./strings.js";

/** @import { Point } from "./messages.js" */

/** The panel of trade-offs: a plot whose points are buttons. */
export class FrontPanel {
  #body = h("div", { class: "front" });
  element = panel(t("front"), this.#body);
  #onFind;
  #onPick;

  /**
   * @param {() => boolean} onFind Returns whether the request was sent.
   * @param {(point: Point) => void} onPick
   */
  constructor(onFind, onPick) {
    this.#onFind = onFind;
    this.#onPick = onPick;
    this.clear();
  }

  clear() {
    const onClick = () =>
      this.#onFind() && fill(this.#body, h("p", { class: "soft" }, t("front.working")));
    fill(this.#body, button({ label: t("front.find"), icon: "bolt", onClick }));
  }

  /** @param {Point[]} points */
  show(points) {
    if (points.length === 0) {
      fill(this.#body, h("p", { class: "soft" }, t("front.none")));
      return;
    }
    const time = range(points.map((point) => point.actions.length));
    const coins = range(points.map((point) => point.coins));
    const caption = h("p", { class: "soft" }, t("front.hint"));
    const dots = points.map((point) => {
      const label = t("front.point", {
        seconds: seconds(point.actions.length),
        coins: point.coins,
        hits: point.hits,
      });
      const dot = h("button", {
        type: "button",
        class: point.hits ? "hit" : undefined,
        title: label,
        "aria-label": label,
      });
      dot.style.left = time.place(point.actions.length);
      dot.style.bottom = coins.place(point.coins);
      dot.onclick = () => {
        for (const other of dots) other.ariaPressed = String(other === dot);
        caption.textContent = label;
        this.#onPick(point);
      };
      return dot;
    });
    /** @type {(name: string, ...labels: (string | number)[]) => HTMLElement} */
    const axis = (name, ...labels) =>
      h("div", { class: `axis ${name}` }, ...labels.map((text) => h("span", {}, String(text))));
    const plot = h(
      "div",
      { class: "plot", dir: "ltr" },
      axis("up", coins.most, t("front.coins"), coins.least),
      h("div", { class: "area" }, h("div", {}, ...dots)),
      axis("along", seconds(time.least), t("front.seconds"), seconds(time.most)),
    );
    fill(this.#body, plot, caption);
  }
}

/** @param {number[]} values */
function range(values) {
  const [least, most] = [Math.min(...values), Math.max(...values)];
  const place = (/** @type {number} */ value) =>
    `${most > least ? (100 * (value - least)) / (most - least) : 50}%`;
  return { least, most, place };
}
