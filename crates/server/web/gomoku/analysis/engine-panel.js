import { button, panel, toggle } from "../../shell/controls.js";
import { fill, h } from "../../shell/dom.js";
import { roughly } from "../../shell/i18n.js";
import { opposite } from "../club/page.js";
import { t as common } from "../strings.js";
import { t } from "./strings.js";
import { briefScoreOf, scoreOf, spell, winnersMoves } from "./words.js";

/** @import { Findings } from "./findings.js" */
/** @import { Display } from "./kept.js" */
/** @import { BestLine, Color, Request, View } from "./messages.js" */
/** @import { Preview } from "./scene.js" */

/**
 * @typedef {object} Actions
 * @property {(request: Request) => void} send
 * @property {(preview: Preview | null) => void} preview
 * @property {(isOn: boolean) => void} switchEngine
 * @property {() => void} switchExcluding
 */

/** More defences than this are counted and not listed. */
const MAX_LISTED = 12;

/** One best line. Pointing at a move shows the line up to there, and a click plays it. */
class LineRow {
  /** @type {Preview} */
  #line = { moves: [], color: "black" };

  /** @param {Actions} actions */
  constructor({ send, preview }) {
    /** @type {(event: Event, usual: number) => string[]} */
    const upTo = ({ target }, usual) => {
      const count = target instanceof HTMLElement && Number(target.dataset.count);
      return this.#line.moves.slice(0, count || usual);
    };
    const show = (/** @type {Event} */ event) =>
      preview({ ...this.#line, moves: upTo(event, Infinity) });
    this.element = h("button", {
      type: "button",
      class: "line",
      onpointermove: show,
      onfocus: (event) => event.target.matches(":focus-visible") && show(event),
      onpointerleave: () => preview(null),
      onblur: () => preview(null),
      onclick: (event) => send({ type: "play", from: null, moves: upTo(event, 1) }),
    });
  }

  /**
   * @param {BestLine | undefined} line
   * @param {Color} color
   */
  show(line, color) {
    const moves = line?.moves ?? [];
    this.#line = { moves, color };
    this.element.classList.toggle("blank", !line);
    this.element.ariaLabel = line
      ? t("engine.line", { score: scoreOf(line), moves: moves.map(spell).join(" ") })
      : null;
    const score = line && h("b", { class: color }, briefScoreOf(line, color));
    const spans = moves.map((move, index) => h("span", { "data-count": index + 1 }, spell(move)));
    // Replacing what is under the pointer would swallow a click that is half done.
    if (!this.element.matches(":active")) fill(this.element, score, ...spans);
  }
}

/** The engine's verdict, its best lines, and the questions that it can be asked. */
export class EnginePanel {
  #actions;
  #switch;
  #verdict = h("strong", { class: "verdict" });
  #search = h("span", { class: "soft search" });
  #meter = h("i");
  /** @type {LineRow[]} */
  #rows = [];
  #lines = h("div", { class: "lines" });
  #notes = h("div", { class: "findings", role: "status" });
  #notesShown = "";
  #buttons;

  /** @param {Actions} actions */
  constructor(actions) {
    this.#actions = actions;
    this.#switch = toggle({ label: t("engine"), value: true, onChange: actions.switchEngine });
    this.#switch.firstElementChild?.classList.add("visually-hidden");
    const asker = (/** @type {"defences" | "balance"} */ type) =>
      button({ label: t(type), onClick: () => actions.send({ type }) });
    this.#buttons = {
      defences: asker("defences"),
      balance: asker("balance"),
      exclude: button({ label: t("exclude"), onClick: actions.switchExcluding }),
    };
    this.element = panel(
      null,
      h("header", {}, this.#switch, this.#verdict, this.#search),
      h("div", { class: "meter" }, this.#meter),
      this.#lines,
      this.#notes,
      h("div", { class: "row" }, ...Object.values(this.#buttons)),
    );
    this.element.classList.add("engine");
  }

  /**
   * @param {View} view
   * @param {Display} display
   * @param {Findings} findings
   * @param {boolean} isExcluding
   */
  show(view, display, findings, isExcluding) {
    const { outcome, toMove } = view;
    const { search, verdict } = findings;
    this.#switch.value = display.engine;
    const waiting = display.engine ? common(`turn.${toMove}`) : t("engine.off");
    const ongoing = verdict ? scoreOf(verdict) : waiting;
    this.#verdict.textContent = outcome ? common(`won.${outcome.winner ?? "none"}`) : ongoing;
    const depth =
      search && t("engine.search", { depth: search.depth, nodes: roughly(search.nodes) });
    this.#search.textContent = outcome ? common(`ending.${outcome.ending}`) : (depth ?? "");
    const evaluation = verdict?.evaluation ?? view.line[view.index].evaluation;
    if (evaluation !== null) this.#meter.style.inlineSize = `${100 * evaluation}%`;

    const count = Math.max(display.engine ? display.lines : 0, search?.lines.length ?? 0);
    while (this.#rows.length < count) {
      this.#rows.push(new LineRow(this.#actions));
      this.#lines.append(this.#rows[this.#rows.length - 1].element);
    }
    for (const [index, row] of this.#rows.entries()) {
      row.element.hidden = index >= count;
      row.show(search?.lines[index], toMove);
    }

    for (const each of Object.values(this.#buttons)) each.disabled = outcome !== null;
    this.#buttons.exclude.ariaPressed = `${isExcluding}`;
    const notes = this.#notesOf(view, findings, isExcluding);
    const text = `${view.search} ${notes.map((note) => note.textContent)}`;
    if (text !== this.#notesShown) fill(this.#notes, ...notes);
    this.#notesShown = text;
  }

  /**
   * @param {View} view
   * @param {Findings} findings
   * @param {boolean} isExcluding
   */
  #notesOf({ toMove, excluded, better, line, index }, findings, isExcluding) {
    const { wins, asked, defences, balanced, verdict } = findings;
    /** @type {HTMLElement[]} */
    const notes = [];
    /** @type {(text: string, preview?: Preview, action?: [string, Request]) => void} */
    const note = (text, preview, action) => {
      const [show, hide] = [preview ?? null, null].map((it) => () => this.#actions.preview(it));
      const events = {
        onpointerenter: show,
        onfocusin: show,
        onpointerleave: hide,
        onfocusout: hide,
      };
      const act =
        action && button({ label: action[0], onClick: () => this.#actions.send(action[1]) });
      notes.push(h("p", events, h("span", {}, text), act));
    };
    /** @type {(attacker: Color) => [string, Request]} */
    const explore = (attacker) => [t("explore"), { type: "explore", attacker }];
    const other = opposite(toMove);
    const [own, threat, { played, remark }] = [wins[toMove], wins[other], line[index]];

    if (better && played && remark) {
      const { moves } = better;
      const words = {
        move: spell(played[1]),
        remark: t(`remark.${remark}`),
        better: spell(moves[0]),
      };
      note(t("review.better", words), { moves, color: played[0], replacesLast: true }, [
        t("review.show"),
        { type: "play", from: line[index - 1].node, moves: moves.slice(0, 1) },
      ]);
    }
    if (own) {
      const text = t(`proven.own.${toMove}`, { count: winnersMoves(own.length) });
      note(text, { moves: own, color: toMove }, explore(toMove));
    } else if (verdict?.forced && !excluded.length) {
      note(scoreOf(verdict), undefined, explore(verdict.forced[0]));
    }
    if (threat && !own && verdict?.forced?.[0] !== other) {
      note(t(`proven.threat.${other}`, { point: threat[0] }), { moves: threat, color: other });
    }

    if (asked) note(t(`${asked}.working`));
    if (defences === null) note(t("defences.calm"));
    else if (defences?.length === 0)
      note(t("defences.none"), undefined, own || verdict?.forced ? undefined : explore(other));
    else if (defences) {
      const values = { count: defences.length, points: defences.join(" ") };
      note(t(defences.length > MAX_LISTED ? "defences.many" : "defences.list", values));
    }
    if (balanced !== undefined)
      note(t(balanced ? "balance.found" : "balance.none", { point: balanced ?? "" }));
    if (excluded.length) {
      const text = t("exclude.list", { points: excluded.join(" ") });
      note(text, undefined, [t("exclude.clear"), { type: "exclude", at: null }]);
    } else if (isExcluding) note(t("exclude.help"));
    return notes;
  }
}
