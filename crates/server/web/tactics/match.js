import { Connection } from "../shell/connection.js";
import { fill, h, isShortcut } from "../shell/dom.js";
import { download } from "../shell/files.js";
import { setMood } from "../shell/music.js";
import { toast } from "../shell/notices.js";
import { Board } from "./board.js";
import { lessonText } from "./campaign.js";
import { isSame, spell } from "./cells.js";
import { Command } from "./command.js";
import { Ending } from "./ending.js";
import { foretell } from "./forecast.js";
import { keptGame, keptProgress } from "./kept.js";
import { linkTo } from "./links.js";
import { MatchPanels } from "./match-panels.js";
import { t } from "./strings.js";
import { verdict } from "./verdict.js";

/** @import { Action, Analysis, Cell, Happening, Lesson, Reply, Request, View } from "./messages.js" */
/** @import { Setup } from "./links.js" */

/** The pause between two actions of a solution. */
const SHOW_PAUSE_MS = 450;

/** One game: a puzzle of the campaign, or any map. */
export class Match {
  #link = location.hash;
  #command = new Command();
  #ending = new Ending();
  /** @type {{id: string, next?: string} | undefined} */
  #lesson;
  /** @type {Setup | undefined} */
  #setup;
  /** @type {Action[]} */
  #actions = [];
  #wasHelped = false;
  /** @type {View | undefined} */
  #view;
  /** @type {Analysis | undefined} */
  #analysis;
  /** @type {Cell | undefined} The cell under the mouse or the keyboard, or tapped once. */
  #pointed;
  /** @type {{events: Happening[], reply: Happening[]} | undefined} */
  #preview;
  /** @type {Action | undefined} */
  #hint;
  /** Whether the solution is being shown, and whether the field is ready for its next action. */
  #show = { isOn: false, isDue: false, timer: 0 };
  #board;
  #panels;
  /** @type {Connection<Request, Reply>} */
  #line;

  /**
   * @param {import("../shell/screen.js").Screen} screen
   * @param {Setup | string} source A map, or the id of a puzzle.
   * @param {(cause: string) => void} fail
   */
  constructor(screen, source, fail) {
    const { signal } = screen;
    const kept = keptGame.load();
    if (kept?.link === this.#link) [this.#actions, this.#wasHelped] = [kept.actions, kept.helped];
    if (typeof source !== "string") this.#setup = source;
    this.#board = new Board(signal, {
      onPress: (cell, isTouch) => this.#press(cell, isTouch),
      onPoint: (cell) => this.#point(cell),
    });
    const orders = {
      end: () => this.#order({ type: "play", action: { type: "end-turn" } }),
      undo: () => this.#order({ type: "undo" }),
      restart: () => this.#order({ type: "restart" }),
      hint: () => this.#giveHint(),
      solution: () => this.#showSolution(),
      edit: () =>
        this.#view &&
        location.assign(
          linkTo("editor", { start: this.#view.map, rules: this.#view.rules ?? "swamp" }),
        ),
      save: () => this.#view && download("position.json", `${this.#view.saved}\n`),
    };
    this.#panels = new MatchPanels(
      orders,
      (isAiming) => this.#aim(isAiming),
      () => this.#refresh(),
    );
    this.#panels.heading.append(h("h1", {}, t("battle")));
    const stage = h("div", { class: "stage" }, this.#board.element, this.#ending.element);
    this.#line = new Connection("tactics", signal, {
      onOpen: () => (this.#setup ? this.#open(this.#setup) : this.#line.send({ type: "campaign" })),
      onReply: (reply) => {
        if (reply.type === "campaign" && !this.#findLesson(reply.lessons, source))
          fail(t("link.noPuzzle"));
        if (reply.type === "view" && !this.#view)
          fill(screen, h("div", { class: "game-layout" }, stage, this.#panels.element));
        this.#receive(reply);
      },
      onError: (cause) => {
        if (this.#view) toast(cause, "error");
        // Stored actions that no longer fit must not lock the visitor out of the map.
        else if (this.#setup && this.#actions.splice(0).length) this.#open(this.#setup);
        else fail(cause);
      },
    });
    addEventListener("keydown", (event) => isShortcut(event) && this.#key(event), { signal });
  }

  /**
   * @param {Lesson[]} lessons
   * @param {Setup | string} wanted
   */
  #findLesson(lessons, wanted) {
    const index = lessons.findIndex(({ id }) => id === wanted);
    const [lesson, next] = [lessons[index], lessons[index + 1]];
    if (!lesson) return false;
    const { id, map, rounds } = lesson;
    this.#lesson = { id, ...(next && { next: next.id }) };
    this.#setup = { start: map, rules: "swamp", rounds };
    fill(
      this.#panels.heading,
      h("h1", {}, `${index + 1}. ${lessonText(id, "title")}`),
      h("p", { class: "soft" }, lessonText(id, "tip")),
    );
    return this.#open(this.#setup);
  }

  /** @param {Setup} setup */
  #open({ start, rules }) {
    return this.#line.send({ type: "open", start, rules, actions: this.#actions });
  }

  /** @param {Reply} reply */
  #receive(reply) {
    if (reply.type === "view") {
      [this.#view, this.#actions] = [reply, reply.actions];
      this.#analysis = this.#preview = this.#hint = this.#pointed = undefined;
      this.#command.update(reply.field);
      this.#ending.hide();
      this.#keep(reply);
      this.#board.show(reply.field, reply.events, () => this.#settle(reply));
    } else if (reply.type === "analysis") {
      this.#analysis = reply;
      this.#advanceShow();
    } else if (reply.type === "preview") {
      const isCurrent =
        JSON.stringify(reply.action) === JSON.stringify(this.#command.actionAt(this.#pointed));
      if (isCurrent) this.#preview = reply;
    }
    this.#refresh();
  }

  /** @param {View} view */
  #keep({ outcome, round, actions }) {
    if (actions.length || keptGame.load()?.link === this.#link) {
      keptGame.save(outcome ? null : { link: this.#link, actions, helped: this.#wasHelped });
    }
    if (!this.#lesson || outcome !== "won" || this.#isLate(round - 1)) return;
    const progress = keptProgress.load();
    if (progress[this.#lesson.id] !== "solved")
      progress[this.#lesson.id] = this.#wasHelped ? "helped" : "solved";
    keptProgress.save(progress);
  }

  /** @param {number} round */
  #isLate(round) {
    return round > (this.#setup?.rounds ?? Infinity);
  }

  /**
   * Goes on once a view's animation has ended.
   * @param {View} view
   */
  #settle({ outcome, round, field, events }) {
    setMood(outcome === "won" ? "bright" : outcome ? "sad" : "calm");
    if (outcome) {
      this.#stopShow();
      const isSolved = outcome === "won" && !this.#isLate(round - 1);
      const next = isSolved ? this.#lesson?.next : undefined;
      const restart = () => this.#order({ type: "restart" });
      this.#ending.show({ outcome, rounds: round - 1, isSolved, next }, restart);
    } else if (this.#show.isOn) {
      this.#show.timer = setTimeout(() => {
        this.#show.isDue = true;
        this.#advanceShow();
      }, SHOW_PAUSE_MS);
    } else if (events.length && field.units.every(({ friend }) => friend)) {
      // With no enemy left, nothing is left to decide.
      this.#line.send({ type: "play", action: { type: "end-turn" } });
    }
  }

  /** @param {Request} request */
  #order(request) {
    this.#stopShow();
    this.#line.send(request);
  }

  /**
   * @param {Cell} cell
   * @param {boolean} isTouch
   */
  #press(cell, isTouch) {
    this.#stopShow();
    this.#board.skip();
    if (this.#view?.outcome || this.#view?.field.units.every(({ friend }) => friend)) return;
    const action = this.#command.actionAt(cell);
    // A finger can't hover, so its first tap previews.
    const wantsPreview = isTouch && (action?.type === "attack" || this.#panels.showsReply.value);
    if (action && wantsPreview && !isSame(this.#pointed, cell)) return this.#point(cell);
    if (action) this.#line.send({ type: "play", action });
    else this.#command.select(isSame(this.#command.unit?.at, cell) ? undefined : cell);
    this.#point(undefined);
  }

  /** @param {Cell | undefined} cell */
  #point(cell) {
    [this.#pointed, this.#preview] = [cell, undefined];
    const action = this.#command.actionAt(cell);
    if (action) this.#line.send({ type: "preview", action });
    this.#refresh();
  }

  /** @param {boolean} isAiming */
  #aim(isAiming) {
    if (!this.#command.unit?.friend) this.#command.cycle();
    this.#command.isAiming = isAiming;
    this.#point(this.#pointed);
  }

  /** @param {KeyboardEvent} event */
  #key({ key }) {
    const { buttons, showsReply } = this.#panels;
    const { end, undo, restart, hint } = buttons;
    const name = key.toLowerCase();
    new Map([
      ["e", end],
      ["u", undo],
      ["r", restart],
      ["h", hint],
    ])
      .get(name)
      ?.click();
    if (name === "p") showsReply.click();
    if (name === "a" || name === "m") this.#aim(name === "a");
    if (name === "n" || name === "escape") {
      if (name === "n") this.#command.cycle();
      else this.#command.select(undefined);
      if (this.#command.unit) this.#board.focus(this.#command.unit.at);
      this.#point(undefined);
    }
  }

  #giveHint() {
    const hint = this.#analysis?.actions[0];
    if (!hint) return;
    [this.#hint, this.#wasHelped] = [hint, true];
    this.#board.skip();
    this.#command.select(hint.type === "end-turn" ? undefined : hint.from);
    this.#command.isAiming = hint.type === "attack";
    this.#point(undefined);
  }

  #showSolution() {
    this.#order({ type: "restart" });
    this.#command.select(undefined);
    this.#wasHelped = this.#show.isOn = true;
  }

  #advanceShow() {
    const analysis = this.#analysis;
    const isFinal = analysis && (analysis.done || analysis.rounds === analysis.at_least);
    if (!this.#show.isDue || !isFinal) return;
    const [action] = analysis.actions;
    this.#show.isDue = false;
    if (action) this.#line.send({ type: "play", action });
    else toast(verdict(analysis).text);
    this.#show.isOn = action !== undefined;
  }

  #stopShow() {
    clearTimeout(this.#show.timer);
    this.#show = { isOn: false, isDue: false, timer: 0 };
  }

  #refresh() {
    const [view, panels, command, hint] = [this.#view, this.#panels, this.#command, this.#hint];
    if (!view) return;
    const hinted =
      hint && hint.type !== "end-turn" ? (hint.type === "move" ? hint.to : hint.target) : undefined;
    const reply = panels.showsReply.value ? (this.#preview ?? view).reply : [];
    const marks = { ...command.marks(), preview: this.#preview?.events ?? [], reply };
    this.#board.mark(view.outcome ? {} : { ...marks, ...(hinted && { hint: hinted }) });

    const goal = this.#setup?.rounds;
    const round = view.outcome ? view.round - 1 : view.round;
    panels.round.textContent = goal
      ? t("round.goal", { round, count: goal })
      : t("round", { round });
    const { text, tone } = verdict(this.#analysis, goal && goal - view.round + 1);
    panels.verdict.textContent = view.outcome ? t(view.outcome) : text;
    panels.verdict.dataset.tone = tone;
    const unit = command.unit;
    panels.mode.value = command.isAiming;
    panels.describe(view.field.units.find(({ at }) => isSame(this.#pointed, at)) ?? unit);
    panels.note.textContent = hint
      ? t(
          `hint.${hint.type}`,
          hint.type === "end-turn" || !hinted ? {} : { from: spell(hint.from), to: spell(hinted) },
        )
      : foretell([...marks.preview, ...reply], view.field.units);
    const { end, undo, restart, hint: hints } = panels.buttons;
    end.disabled = view.outcome !== null;
    end.classList.toggle(
      "due",
      !view.outcome && (!marks.ready?.length || hint?.type === "end-turn"),
    );
    undo.disabled = restart.disabled = !view.actions.length;
    hints.disabled = !this.#analysis?.actions.length;
  }
}
