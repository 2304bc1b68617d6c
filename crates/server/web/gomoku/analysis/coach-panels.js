import { button, panel } from "../../shell/controls.js";
import { fill, h } from "../../shell/dom.js";
import { chip } from "../club/page.js";
import { Curve } from "./curve.js";
import { t } from "./strings.js";
import { spell } from "./words.js";

/** @import { Request, View } from "./messages.js" */

/** What stands in place of the engine's panel during a review, exploring or an exercise. */
export class ActivityPanel {
  #title = h("h2");
  #words = h("p", { role: "status" });
  #progress = h("progress", { "aria-label": t("review.working") });
  #buttons;
  /** @type {number | undefined} The node at which the last defence was tried. */
  #lastDefence;

  /** @param {(request: Request) => void} send */
  constructor(send) {
    const sender = (/** @type {string} */ label, /** @type {Request} */ request) =>
      button({ label, onClick: () => send(request) });
    this.#buttons = {
      back: button({
        label: t("explore.back"),
        onClick: () =>
          this.#lastDefence !== undefined && send({ type: "go", node: this.#lastDefence }),
      }),
      reveal: sender(t("retry.reveal"), { type: "reveal" }),
      next: sender(t("retry.next"), { type: "next-mistake" }),
      stop: sender(t("review.stop"), { type: "leave" }),
      leave: sender(t("leave"), { type: "leave" }),
    };
    const row = h("div", { class: "row" }, ...Object.values(this.#buttons));
    this.element = panel(null, this.#title, this.#words, this.#progress, row);
    this.element.classList.add("activity");
  }

  /** @param {View} view */
  show({ mode, outcome, line, index }) {
    const { back, reveal, next, stop, leave } = this.#buttons;
    back.hidden = mode.type !== "explore";
    reveal.hidden = next.hidden = mode.type !== "retry";
    stop.hidden = this.#progress.hidden = mode.type !== "review";
    leave.hidden = mode.type === "review";
    let [words, tone] = ["", ""];
    if (mode.type === "review") {
      fill(this.#title, t("review.working"));
      this.#progress.value = mode.done / mode.moves;
    } else if (mode.type === "explore") {
      const defence = line.findLastIndex(
        ({ played }, at) => at <= index && played && played[0] !== mode.attacker,
      );
      this.#lastDefence = defence > 0 ? line[defence - 1].node : undefined;
      back.disabled = defence <= 0;
      fill(this.#title, chip(mode.attacker), t(`explore.${mode.attacker}`));
      words = t(`explore.${outcome?.winner === mode.attacker ? "won" : mode.state}`);
    } else if (mode.type === "retry") {
      const { number, count, played, tried, state } = mode;
      const isAnswered = state === "right" || state === "revealed";
      fill(this.#title, chip(played[0]), t("retry.title", { number, count }));
      const values = { move: spell(played[1]), point: tried ?? t("pass") };
      words = t(state === "waiting" ? `retry.waiting.${played[0]}` : `retry.${state}`, values);
      if (state === "right") tone = "good";
      else if (state === "wrong") tone = "bad";
      reveal.disabled = isAnswered;
      next.classList.toggle("primary", isAnswered);
    }
    if (this.#words.textContent !== words) this.#words.textContent = words;
    this.#words.className = tone;
  }
}

/** The win-rate curve, and the way from a review's mistakes to their exercises. */
export class ReviewPanel {
  #curve;
  #sides;

  /**
   * @param {AbortSignal} signal
   * @param {(request: Request) => void} send
   */
  constructor(signal, send) {
    this.#curve = new Curve(signal, (node) => send({ type: "go", node }));
    this.#sides = /** @type {const} */ (["black", "white"]).map((color) => {
      const count = h("span");
      const retry = button({ label: t("retry"), onClick: () => send({ type: "retry", color }) });
      retry.ariaLabel = t(`retry.as.${color}`);
      return { color, count, retry, row: h("p", {}, chip(color), count, retry) };
    });
    this.element = panel(null, this.#curve.element, ...this.#sides.map(({ row }) => row));
    this.element.classList.add("review");
  }

  /** @param {View} view */
  show({ line, index, mode, isReviewed }) {
    this.#curve.show(line, index);
    for (const { color, count, retry, row } of this.#sides) {
      const mistakes = line.filter(({ played, remark }) => remark && played?.[0] === color).length;
      row.hidden = !isReviewed || mode.type !== "free";
      count.textContent = t(mistakes ? "review.count" : "review.clean", { count: mistakes });
      retry.hidden = mistakes === 0;
    }
  }
}
