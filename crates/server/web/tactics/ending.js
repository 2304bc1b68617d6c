import { button } from "../shell/controls.js";
import { fill, h } from "../shell/dom.js";
import { icon } from "../shell/icons.js";
import { t } from "./strings.js";

/** The card over the field when a game is over. */
export class Ending {
  element = h("div", { class: "ending", hidden: true });

  /**
   * @param {{outcome: "won" | "failed", rounds: number, isSolved: boolean, next: string | undefined}} end
   *   `isSolved` is a win in time, and `next` the puzzle that it leads to.
   * @param {() => void} onAgain
   */
  show({ outcome, rounds, isSolved, next }, onAgain) {
    const again = button({
      label: t("again"),
      onClick: onAgain,
      ...(!isSolved && { kind: "primary" }),
    });
    const onward = button({
      label: t(next ? "next" : "campaign"),
      onClick: () => location.assign(`#/tactics${next ? `/puzzle/${next}` : ""}`),
      ...(isSolved && { kind: "primary" }),
    });
    const detail = outcome === "failed" ? "failed.detail" : isSolved ? "won.detail" : "won.late";
    fill(
      this.element,
      h("span", { class: "medal" }, icon(outcome === "won" ? "flag" : "close")),
      h("h2", {}, t(outcome)),
      h("p", { class: "soft" }, t(detail, { count: rounds })),
      h("div", { class: "row" }, again, onward),
    );
    this.element.dataset.tone = isSolved ? "good" : outcome === "won" ? "open" : "bad";
    this.element.hidden = false;
    (isSolved ? onward : again).focus({ preventScroll: true });
  }

  hide() {
    this.element.hidden = true;
  }
}
