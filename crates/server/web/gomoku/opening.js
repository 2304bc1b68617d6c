import { button } from "../shell/controls.js";
import { fill, h } from "../shell/dom.js";
import { t } from "./strings.js";

/** @import { Scene } from "./board/painter.js" */
/** @import { Color, Opening, OpeningRule } from "./messages.js" */

/** @type {OpeningRule[]} */
export const OPENING_RULES = [
  "free",
  "swap2",
  "swap-first",
  "rif",
  "yamaguchi",
  "soosyrv-8",
  "taraguchi-10",
];
/** With more playable points than this, marking them would only clutter the board. */
const MOST_MARKED = 81;

/**
 * What the opening asks of its actor, in words.
 * @param {Opening} opening
 * @param {Color} toMove
 */
export function instruction({ step, fifths }, toMove) {
  switch (step?.kind) {
    case "place": {
      const stone = t(`opening.place.${toMove}`);
      if (step.within === null) return stone;
      return `${stone} ${step.within === 1 ? t("opening.centre") : t("opening.square", { side: step.within })}`;
    }
    case "choose":
      return fifths ? t("opening.choose.fifths", { count: fifths }) : t("opening.choose");
    case "declare":
      return t("opening.declare");
    case "offer":
      return t("opening.offer", { count: step.left });
    case "select":
      return t("opening.select");
    default:
      return null;
  }
}

/**
 * The offered fifth moves, and the points that a stone is confined to.
 * @param {Opening} opening
 * @param {boolean} isMine Whether the visitor is the actor.
 * @returns {Required<Pick<Scene, "ghosts" | "marks">>}
 */
export function openingMarks({ step, offers, playable }, isMine) {
  const marked = isMine && step && playable.length <= MOST_MARKED ? playable : [];
  const shape = step?.kind === "select" ? "ring" : "dot";
  return {
    ghosts: offers.map((at) => ({ at, color: "black" })),
    marks: marked.map((at) => ({ at, shape, tone: "legal" })),
  };
}

/** The buttons of the decisions that aren't points. */
export class DecisionBar {
  element = h("div", { class: "row decisions", hidden: true });
  #decide;

  /** @param {(decision: string) => void} decide */
  constructor(decide) {
    this.#decide = decide;
  }

  /**
   * @param {Opening} opening
   * @param {boolean} isMine
   */
  show({ step, rule }, isMine) {
    /** @type {[decision: string, label: string][]} */
    const choices = [];
    if (isMine && step?.kind === "choose") {
      choices.push(["black", t("opening.take.black")], ["white", t("opening.take.white")]);
      if (step.orMore)
        choices.push(["more", t(rule === "swap2" ? "opening.more.stones" : "opening.more.offers")]);
    } else if (isMine && step?.kind === "declare") {
      for (let count = 1; count <= step.most; count++) choices.push([`${count}`, `${count}`]);
    }
    const buttons = choices.map(([decision, label]) =>
      button({
        label,
        kind: step?.kind === "choose" ? "primary" : undefined,
        onClick: () => this.#decide(decision),
      }),
    );
    fill(this.element, ...buttons);
    this.element.classList.toggle("counts", step?.kind === "declare");
    this.element.hidden = buttons.length === 0;
  }
}
