import { Connection } from "../shell/connection.js";
import { ask, button, panel, toggle } from "../shell/controls.js";
import { fill, h, isShortcut, loadStyles } from "../shell/dom.js";
import { download, pickTextFile } from "../shell/files.js";
import { toast } from "../shell/notices.js";
import { Screen } from "../shell/screen.js";
import { analysisAddress } from "./club/links.js";
import { explainHint, explainRuling, explainVoidRow } from "./explain.js";
import { keptDisplay, keptTable } from "./kept.js";
import { askNewGame, FIRST_GAME, firstSeats } from "./new-game.js";
import { MovesPanel, SeatsPanel, StatusPanel } from "./panels.js";
import { Stage } from "./stage.js";
import { t } from "./strings.js";

/** @import { Display } from "./kept.js" */
/** @import { Hint, Reply, Request, View } from "./messages.js" */

await loadStyles(import.meta.resolve("./style.css"));

/** A game of gomoku or renju: two people, a person and the engine, or two engines. */
export default class GomokuScreen extends Screen {
  #display = keptDisplay.load();
  /** This tab's game. Another tab may have stored its own since. */
  #table = keptTable.load();
  /** Set while storage holds a game that couldn't be opened, which stays until a move is made. */
  #sparesStored = false;
  /** @type {View | undefined} */
  #view;
  /** @type {Hint | undefined} The hint for this position, once the engine has found it. */
  #hint;
  /** How many of the hint's steps have been asked for. */
  #hintSteps = 0;
  /** @type {((cause: string) => void) | undefined} Hears of a failure of the request in flight. */
  #onFailure;

  /** @type {Connection<Request, Reply>} */
  #line = new Connection("gomoku", this.signal, {
    onOpen: () => this.#restore(),
    onReply: (reply) => this.#receive(reply),
    onError: (cause) => this.#fail(cause),
  });

  #stage = new Stage(this.signal, (at) => this.#send({ type: "play", at }));
  #status = new StatusPanel((decision) => this.#send({ type: "decide", decision }));
  #moves = new MovesPanel();
  /** @type {SeatsPanel | undefined} Made once the first view has told the engine's levels. */
  #seats;

  #buttons = {
    undo: this.#sender("undo", { type: "undo" }, "undo"),
    redo: this.#sender("redo", { type: "redo" }, "redo"),
    pass: this.#sender("pass", { type: "pass" }),
    hint: button({ label: t("hint"), onClick: () => this.#revealHint() }),
    hurry: this.#sender("hurry", { type: "hurry" }),
    pause: this.#sender("pause", { type: "pause", paused: true }),
    resume: this.#sender("resume", { type: "pause", paused: false }),
    resign: button({ label: t("resign"), onClick: () => this.#resign() }),
    analyse: button({ label: t("analyse"), onClick: () => this.#analyse("") }),
    review: button({ label: t("review"), kind: "primary", onClick: () => this.#analyse("1") }),
  };
  #showsEvaluation = this.#displayToggle("evaluation");
  #marksForbidden = this.#displayToggle("forbidden");
  #refusesFouls = toggle({
    label: t("refuse"),
    value: false,
    onChange: (refuse) => this.#send({ type: "refuse-fouls", refuse }),
  });

  /** @override */
  mount() {
    const shortcuts = new Map([
      ["u", this.#buttons.undo],
      ["r", this.#buttons.redo],
      ["h", this.#buttons.hint],
    ]);
    /** @param {KeyboardEvent} event */
    const press = (event) => isShortcut(event) && shortcuts.get(event.key.toLowerCase())?.click();
    addEventListener("keydown", press, { signal: this.signal });
    // Leaving stops the clock where it stands.
    const keep = () => this.#view?.ticking && this.#keep();
    addEventListener("pagehide", keep, { signal: this.signal });
    this.signal.addEventListener("abort", keep);
  }

  /** @param {SeatsPanel} seats */
  #layOut(seats) {
    const { undo, redo, hint, pass, hurry, pause, resume, resign, analyse, review } = this.#buttons;
    const actions = panel(
      null,
      h("div", { class: "row" }, undo, redo, hint, pass, hurry, pause, resume, resign, review),
      h(
        "div",
        { class: "row" },
        button({ label: t("new"), kind: "primary", onClick: () => this.#newGame() }),
        button({ label: t("restart"), onClick: () => this.#restart() }),
        analyse,
        button({ label: t("save"), icon: "download", iconOnly: true, onClick: () => this.#save() }),
        button({ label: t("load"), icon: "upload", iconOnly: true, onClick: () => this.#load() }),
      ),
    );
    const settings = panel(
      null,
      this.#displayToggle("numbers"),
      this.#showsEvaluation,
      this.#marksForbidden,
      this.#refusesFouls,
    );
    actions.classList.add("actions");
    settings.classList.add("settings");
    const { element: status, notes } = this.#status;
    const panels = [status, seats.element, actions, notes, this.#moves.element, settings];
    const side = h("div", { class: "side" }, ...panels);
    fill(this, h("div", { class: "game-layout" }, this.#stage.element, side));
  }

  /**
   * @param {Parameters<typeof t>[0]} label
   * @param {Request} request
   * @param {import("../shell/icons.js").Icon} [icon]
   */
  #sender(label, request, icon) {
    return button({
      label: t(label),
      icon,
      iconOnly: Boolean(icon),
      onClick: () => this.#send(request),
    });
  }

  /** @param {keyof Display} setting */
  #displayToggle(setting) {
    const onChange = (/** @type {boolean} */ value) => {
      this.#display[setting] = value;
      keptDisplay.save(this.#display);
      this.#render();
    };
    return toggle({ label: t(`show.${setting}`), value: this.#display[setting], onChange });
  }

  /**
   * @param {Request} request
   * @param {(cause: string) => void} [onFailure]
   */
  #send(request, onFailure) {
    this.#onFailure = onFailure;
    // If it can't be sent, controls go back to what is true.
    if (!this.#line.send(request)) this.#render();
  }

  #restore() {
    const begin = () => this.#send({ type: "new", ...FIRST_GAME });
    if (!this.#table) return begin();
    if (this.#view?.ticking) this.#keep();
    this.#send({ ...this.#table, type: "restore" }, (cause) => {
      toast(t("restore.failed", { cause }), "error");
      this.#sparesStored = true;
      begin();
    });
  }

  /** @param {string} cause */
  #fail(cause) {
    const onFailure = this.#onFailure;
    this.#onFailure = undefined;
    if (onFailure) onFailure(cause);
    else toast(cause, "error");
  }

  /** @param {Reply} reply */
  #receive(reply) {
    if (reply.type === "thought") this.#seats?.showThought(reply);
    else if (reply.type === "refused") this.#stage.showRefusal(reply);
    else if (reply.type === "failed") toast(t("engine.failed", { cause: reply.cause }), "error");
    else if (reply.type === "hint") {
      this.#hint = reply;
      this.#hintSteps ||= 1;
      this.#render();
    } else {
      this.#view = reply;
      this.#hint = undefined;
      this.#hintSteps = 0;
      this.#onFailure = undefined;
      this.#sparesStored &&= reply.moves.length === 0;
      this.#render();
      this.#keep();
    }
  }

  #keep() {
    if (!this.#view || !this.#seats) return;
    const { saved, seats, paused, terms, spent } = this.#view;
    const { black, white } = this.#seats.clocks;
    this.#table = {
      saved,
      seats,
      paused,
      terms,
      spent: { ...spent, blackMs: black.ms, whiteMs: white.ms },
    };
    if (!this.#sparesStored) keptTable.save(this.#table);
  }

  #revealHint() {
    // Asking again would start the search again.
    if (this.#hintSteps++ === 0) this.#send({ type: "hint" });
    this.#render();
  }

  #render() {
    const view = this.#view;
    if (!view) return;
    if (!this.#seats) {
      this.#seats = new SeatsPanel(view.levels, this.signal, (seats) =>
        this.#send({ type: "seat", seats }),
      );
      this.#layOut(this.#seats);
    }
    const notes = view.voidRows.map((row) => explainVoidRow(row, view.rule));
    if (view.losingFoul) notes.push(explainRuling(view.losingFoul));
    if (this.#hint) notes.push(explainHint(this.#hint, this.#hintSteps));
    this.#stage.show(view, this.#display, notes);
    this.#status.show(view, notes);
    this.#seats.show(view, this.#display.evaluation);
    this.#renderControls(view);
    this.#moves.show(view);
  }

  /** @param {View} view */
  #renderControls({ can, seats, rule, thinking, paused, outcome, refusesFouls, undosLeft }) {
    const { undo, redo, hint, pass, hurry, pause, resume, resign } = this.#buttons;
    const engines = [seats.black, seats.white].filter(Boolean).length;
    const isRenju = rule === "renju";
    undo.disabled = !can.undo;
    undo.title = undosLeft === null ? t("undo") : t("undo.left", { count: undosLeft });
    redo.disabled = !can.redo;
    hint.hidden = engines === 2;
    hint.disabled = !can.hint || this.#hintSteps === 3;
    pass.hidden = !isRenju || engines === 2;
    pass.disabled = !can.pass;
    hurry.hidden = (!thinking && engines < 2) || paused;
    hint.hidden ||= thinking;
    hurry.disabled = !thinking;
    pause.hidden = engines < 2 || paused;
    pause.disabled = outcome !== null;
    resume.hidden = !paused;
    resign.hidden = engines === 2;
    resign.disabled = can.resign === null;
    // A finished game has no use for these, and its review takes their place.
    for (const each of [hint, pass, hurry, pause, resign]) each.hidden ||= outcome !== null;
    this.#buttons.review.hidden = outcome === null;
    this.#showsEvaluation.hidden = engines === 0;
    this.#marksForbidden.hidden = this.#refusesFouls.hidden = !isRenju;
    this.#refusesFouls.value = refusesFouls;
  }

  async #newGame() {
    const choices = this.#view && (await askNewGame(this, this.#view));
    if (choices) this.#send({ type: "new", ...choices });
  }

  async #restart() {
    if (!this.#view) return;
    const { rule, size, opening, terms, moves, outcome } = this.#view;
    const seats = firstSeats(this.#view);
    const question = { title: t("restart.ask"), confirm: t("restart") };
    const isUnderWay = moves.length > 0 && !outcome;
    if (!isUnderWay || (await ask(this, question)))
      this.#send({ type: "new", rule, size, opening: opening.rule, seats, terms });
  }

  async #resign() {
    const loser = this.#view?.can.resign;
    if (!loser) return;
    const title = t(`resign.${loser}`);
    if (await ask(this, { title, confirm: t("resign"), kind: "danger" })) {
      this.#send({ type: "resign" });
    }
  }

  /** @param {string} review Any text has the analysis board review the game. */
  #analyse(review) {
    if (!this.#view) return;
    const { moves, toMove, opening } = this.#view;
    location.hash = analysisAddress(this.#view, {
      turn: moves[0]?.color ?? toMove,
      moves: moves.map(({ at }) => at ?? "--").join(""),
      opening: opening.rule === "free" ? "" : opening.rule,
      review,
    });
  }

  #save() {
    if (!this.#view) return;
    const day = new Date().toISOString().slice(0, "yyyy-mm-dd".length);
    download(`${this.#view.rule}-${day}.json`, `${this.#view.saved}\n`);
  }

  async #load() {
    const file = await pickTextFile(".json");
    if (!file) return;
    this.#send({ type: "load", saved: file.text }, (cause) =>
      toast(t("load.failed", { name: file.name, cause }), "error"),
    );
  }
}
