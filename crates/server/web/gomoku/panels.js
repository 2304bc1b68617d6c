import { panel, select } from "../shell/controls.js";
import { fill, h } from "../shell/dom.js";
import { percent, roughly } from "../shell/i18n.js";
import { moodOf, setMood } from "../shell/music.js";
import { ClockFace } from "./clock.js";
import { explanationBox } from "./explain.js";
import { COLORS, levelChoices } from "./new-game.js";
import { DecisionBar, instruction } from "./opening.js";
import { t } from "./strings.js";

/** @import { Color, Played, Seats, Thought, View } from "./messages.js" */

/** @param {Color} color */
const stone = (color) => h("i", { class: `stone ${color}` });

/** @param {View} view */
function headline({ outcome, opening: { actor, step }, thinking, paused }) {
  if (outcome) return t(`won.${outcome.winner ?? "none"}`);
  if (thinking) return t(`thinking.${actor}`);
  return paused ? t("paused") : t(step ? `opening.turn.${actor}` : `turn.${actor}`);
}

/** The rule, the move counter, and whose turn it is or how the game ended. */
export class StatusPanel {
  #rule = h("span", { class: "badge rule" });
  #size = h("span", { class: "soft" });
  #name = h("span", { class: "soft opening-name" });
  #counter = h("span", { class: "soft counter" });
  #words = h("div", { class: "words", "aria-live": "polite", "aria-atomic": "true" });
  element = h(
    "section",
    { class: "panel status" },
    h("div", { class: "row" }, this.#rule, this.#size, this.#name, this.#counter),
    this.#words,
  );
  /** These come and go, so they have a place of their own, where they move no button. */
  notes = h("div", { class: "notes", "aria-live": "polite" });
  #decisions;

  /** @param {(decision: string) => void} decide */
  constructor(decide) {
    this.#decisions = new DecisionBar(decide);
    this.element.append(this.#decisions.element);
  }

  /**
   * @param {View} view
   * @param {import("./explain.js").Explanation[]} notes
   * @param {{headline?: string, detail?: string}} [words] What to say instead of the usual.
   */
  show(view, notes, words = {}) {
    const { outcome, rule, opening } = view;
    const last = view.moves.at(-1);
    const color = outcome ? outcome.winner : opening.actor;
    const lastMove =
      last && (last.at ? t(`played.${last.color}`, { point: last.at }) : t(`passed.${last.color}`));
    const isPass = last && !last.at;
    const news = [
      opening.choice && t(`opening.took.${opening.choice}`),
      instruction(opening, view.toMove),
      isPass && lastMove,
    ];
    const detail = outcome
      ? t(`ending.${outcome.ending}`)
      : news.filter(Boolean).join(" ") || t(`about.${rule}`);
    const unnamed = opening.step ? t(`opening.rule.${opening.rule}`) : "";
    this.#name.textContent = opening.name ?? unnamed;
    this.#name.title = opening.step ? t(`opening.about.${opening.rule}`) : (opening.code ?? "");
    this.#decisions.show(opening, view.can.play);
    this.#rule.textContent = t(`rule.${rule}`);
    this.#rule.title = t(`about.${rule}`);
    this.#size.textContent = t("size.value", { size: view.size });
    this.#counter.textContent = t("counter", { count: view.moves.length });
    this.element.classList.toggle("finished", outcome !== null);
    fill(
      this.#words,
      !isPass && h("span", { class: "visually-hidden" }, lastMove),
      h("h1", {}, color && stone(color), words.headline ?? headline(view)),
      h("p", { class: opening.step ? "task" : "soft" }, words.detail ?? detail),
    );
    fill(this.notes, ...notes.map(explanationBox));
  }
}

/** Who plays each colour, which may change at any time, and what the engine makes of the game. */
export class SeatsPanel {
  #seats;
  /** @type {View | undefined} The view that the clocks count from. */
  #timed;
  #share = h("i");
  #chances = h("span");
  #search = h("span");
  #meter = h(
    "div",
    { class: "meter", role: "meter", "aria-label": t("evaluation"), title: t("evaluation") },
    this.#share,
  );
  #evaluation = h(
    "div",
    { class: "evaluation" },
    this.#meter,
    h("p", { class: "soft" }, this.#chances, this.#search),
  );

  /**
   * @param {number} levels
   * @param {AbortSignal} signal
   * @param {(seats: Seats) => void} onChange
   */
  constructor(levels, signal, onChange) {
    this.clocks = { black: new ClockFace(signal), white: new ClockFace(signal) };
    /** @type {{value: number | null, label: string}[]} */
    const options = [{ value: null, label: t("seat.person") }, ...levelChoices(levels)];
    const changed = () => onChange({ black: this.#seats[0].value, white: this.#seats[1].value });
    /** @type {import("../shell/controls.js").Control<number | null>[]} */
    const seats = COLORS.map((color) => {
      const seat = select({ label: t(color), value: null, options, onChange: changed });
      seat.classList.add("seat");
      seat.prepend(stone(color));
      return seat;
    });
    this.#seats = seats;
    this.element = panel(
      null,
      ...seats.map((seat, index) =>
        h("div", { class: "player" }, seat, this.clocks[COLORS[index]].element),
      ),
      this.#evaluation,
    );
    this.element.classList.add("seats");
  }

  /**
   * @param {View} view
   * @param {boolean} showsEvaluation
   */
  show(view, showsEvaluation) {
    for (const [index, color] of COLORS.entries()) {
      this.#seats[index].value = view.seats[color];
      const ms = view.terms.clock && view.spent[`${color}Ms`];
      if (view !== this.#timed)
        this.clocks[color].show(ms, view.ticking && view.opening.actor === color);
    }
    this.#timed = view;
    this.#evaluation.hidden = !(showsEvaluation && (view.seats.black || view.seats.white));
    if (!view.thinking && !view.thought) this.#search.textContent = "";
    if (view.thought) this.showThought(view.thought);
    const winner = view.outcome?.winner;
    const result = view.outcome && (winner ? Number(winner === "black") : 0.5);
    const judged = view.moves.findLast(({ evaluation }) => evaluation !== null);
    const chances = result ?? judged?.evaluation ?? 0.5;
    this.#showChances(chances);
    // Between two people or two engines the music takes no side, and any win is bright.
    const { black, white } = view.seats;
    const own = !black === !white ? Math.max(chances, 1 - chances) : black ? 1 - chances : chances;
    setMood(moodOf(own, view.outcome !== null));
  }

  /** @param {Thought} thought */
  showThought({ depth, nodes, evaluation }) {
    this.#search.textContent = depth ? t("search", { depth, nodes: roughly(nodes) }) : "";
    this.#showChances(evaluation);
  }

  /** @param {number} chances Black's, from 0 to 1. */
  #showChances(chances) {
    this.#share.style.inlineSize = `${100 * chances}%`;
    this.#meter.ariaValueNow = `${Math.round(100 * chances)}`;
    this.#chances.textContent = t("evaluation.value", { chances: percent(chances) });
  }
}

/** The moves so far, then faintly those that were taken back. */
export class MovesPanel {
  #list = h("ol", { tabindex: 0, "aria-label": t("moves") });
  #empty = h("p", { class: "soft" }, t("moves.none"));
  element = h("section", { class: "panel moves" }, this.#empty, this.#list);

  /** @param {View} view */
  show({ moves, undone }) {
    /** @type {(played: Played, index: number) => HTMLElement} */
    const item = ({ color, at }, index) =>
      h(
        "li",
        {
          class: index >= moves.length && "undone",
          "aria-current": index === moves.length - 1 && "step",
        },
        h("small", {}, `${index + 1}`),
        stone(color),
        h("span", {}, at ?? t("moves.pass")),
      );
    const items = [...moves, ...undone].map(item);
    fill(this.#list, ...items);
    this.#empty.hidden = items.length > 0;
    this.#list.hidden = items.length === 0;
    const current = items[moves.length - 1];
    this.#list.scrollTop = current ? current.offsetTop - this.#list.clientHeight / 2 : 0;
  }
}
