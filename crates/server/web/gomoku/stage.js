import { fill, h } from "../shell/dom.js";
import { Board } from "./board/board.js";
import { cellOf } from "./board/geometry.js";
import { explainRuling, explanationBox } from "./explain.js";
import { openingMarks } from "./opening.js";
import { t } from "./strings.js";

/** @import { Explanation } from "./explain.js" */
/** @import { Display } from "./kept.js" */
/** @import { Ruling, View } from "./messages.js" */

/** The share of the board's rows that a ruling's words cover. */
const CALLOUT_SHARE = 0.25;

/**
 * Where the words hide less: first of the ruling's own points, then of the stones.
 * @param {View} view
 * @param {Ruling} ruling
 */
function isClearerAtTop({ size, stones }, ruling) {
  const band = size * CALLOUT_SHARE;
  /** @param {string[]} points */
  const excessBelow = (points) => {
    const rows = points.map((point) => cellOf(point).row);
    const below = rows.filter((row) => row < band);
    return below.length - rows.filter((row) => size - 1 - row < band).length;
  };
  const own = ruling.lines.flatMap((line) => [...line.stones, ...line.completions]);
  return (excessBelow(own) || excessBelow(stones.map(({ at }) => at))) >= 0;
}

/** The board of a game in play, with the referee's ruling on the point that the visitor is at. */
export class Stage {
  #board;
  #callout = h("div", { class: "callout", role: "status" });
  #play;
  /** @type {{view: View, display: Display, notes: Explanation[]} | undefined} */
  #shown;
  /** @type {string | null} */
  #hovered = null;
  /** @type {{ruling: Ruling, awaitsTap: boolean} | null} A ruling that a move or a tap asked for. */
  #pinned = null;

  /**
   * @param {AbortSignal} signal
   * @param {(point: string) => void} play
   */
  constructor(signal, play) {
    this.#play = play;
    this.#board = new Board(signal, {
      onPick: (point) => this.#pick(point),
      onHover: (point, isTap) => {
        const ruling = isTap && this.#rulings.find(({ at }) => at === point);
        this.#hovered = point;
        this.#pinned = ruling ? { ruling, awaitsTap: this.#shown?.view.can.play ?? false } : null;
        this.#draw();
      },
    });
    this.element = h("div", { class: "stage" }, this.#board, this.#callout);
  }

  /**
   * @param {View} view
   * @param {Display} display
   * @param {Explanation[]} notes What stays drawn, wherever the visitor points.
   */
  show(view, display, notes) {
    if (view.size !== this.#shown?.view.size) this.#hovered = null;
    this.#shown = { view, display, notes };
    this.#pinned = null;
    this.#draw();
  }

  /** @param {Ruling} ruling */
  showRefusal(ruling) {
    this.#pinned = { ruling, awaitsTap: false };
    this.#draw();
  }

  /** The rulings that the visitor has asked to see. */
  get #rulings() {
    return this.#shown?.display.forbidden ? this.#shown.view.rulings : [];
  }

  /** @param {string} point */
  #pick(point) {
    const view = this.#shown?.view;
    if (view?.can.play && (!view.opening.step || view.opening.playable.length > 0)) {
      this.#play(point);
    }
  }

  #draw() {
    if (!this.#shown) return;
    const { view, display, notes } = this.#shown;
    const hovered = this.#hovered;
    const ruling = this.#pinned?.ruling ?? this.#rulings.find(({ at }) => at === hovered);
    const explanation = ruling && explainRuling(ruling);
    const drawn = explanation ? [...notes, explanation] : notes;
    const { step, playable } = view.opening;
    const isOpen =
      view.can.play &&
      hovered &&
      (step ? playable.includes(hovered) : !view.stones.some(({ at }) => at === hovered));

    const guide = openingMarks(view.opening, view.can.play);
    /** @type {Explanation["marks"]} */
    const crosses = this.#rulings
      .filter(({ foul }) => foul)
      .map(({ at }) => ({ at, shape: "cross", tone: "foul" }));
    /** @type {import("./board/painter.js").Scene["ghosts"]} */
    const ghosts = [...guide.ghosts];
    if (ruling) ghosts.push({ at: ruling.at, color: "black" });
    else if (isOpen) ghosts.push({ at: hovered, color: view.toMove });

    this.#board.classList.toggle("open", Boolean(isOpen));
    this.#board.show({
      size: view.size,
      stones: view.stones,
      coordinates: true,
      numbers: display.numbers,
      last: view.moves.at(-1)?.at,
      winningLine: view.winningLine,
      rows: drawn.flatMap(({ rows }) => rows),
      marks: [...guide.marks, ...crosses, ...drawn.flatMap(({ marks }) => marks)],
      ghosts,
    });

    if (this.#pinned?.awaitsTap) explanation?.details.push(t("ruling.tapAgain"));
    fill(this.#callout, explanation && explanationBox(explanation));
    if (ruling) this.#callout.classList.toggle("top", isClearerAtTop(view, ruling));
  }
}
