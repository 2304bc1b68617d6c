import { segmented } from "../../shell/controls.js";
import { fill, h } from "../../shell/dom.js";
import { t } from "./strings.js";

/** @import { Progress } from "./kept.js" */
/** @import { Listed } from "./messages.js" */

const GRADES = /** @type {const} */ ([1, 2, 3, 4, 5]);

/** The puzzles of one grade, as tiles that show which are solved. */
export class PuzzleList {
  #start;
  #grade;
  #about = h("p", { class: "soft about" });
  #tiles = h("div", { class: "tiles", role: "group", "aria-label": t("list") });
  #shown = "";

  /**
   * @param {(index: number) => void} start
   * @param {(grade: number) => void} pickGrade
   */
  constructor(start, pickGrade) {
    this.#start = start;
    const options = GRADES.map((value) => ({ value, label: `${value}` }));
    this.#grade = segmented({ label: t("grade"), value: 1, options, onChange: pickGrade });
    this.elements = [this.#grade, this.#about, this.#tiles];
  }

  /**
   * @param {Listed[]} puzzles
   * @param {number} current
   * @param {Progress["results"]} results
   */
  show(puzzles, current, results) {
    const isGraded = GRADES.every((grade) => puzzles.some((puzzle) => puzzle.grade === grade));
    const grade = isGraded ? GRADES.find((each) => each === puzzles[current].grade) : undefined;
    const listed = [...puzzles.entries()].filter(([, puzzle]) => !grade || puzzle.grade === grade);
    const shown = JSON.stringify([current, listed.map(([, { id }]) => [id, results[id]])]);
    if (shown === this.#shown) return;
    this.#shown = shown;

    this.#grade.hidden = !grade;
    this.#grade.value = grade ?? 1;
    const solved = listed.filter(([, { id }]) => results[id]).length;
    const progress = h("span", {}, t("progress", { solved, count: listed.length }));
    fill(this.#about, grade && h("span", {}, t(`grade.${grade}`)), progress);
    const hadFocus = this.#tiles.contains(document.activeElement);
    const tiles = listed.map(([index, { id }]) =>
      h(
        "button",
        {
          type: "button",
          class: results[id],
          "aria-label": t(`tile.${results[id] ?? "open"}`, { number: index + 1 }),
          "aria-current": index === current && "true",
          onclick: () => this.#start(index),
        },
        `${index + 1}`,
      ),
    );
    fill(this.#tiles, ...tiles);
    if (hadFocus) tiles.find((tile) => tile.ariaCurrent)?.focus();
  }
}
