import { ask, button, panel } from "../../shell/controls.js";
import { fill, h } from "../../shell/dom.js";
import { download } from "../../shell/files.js";
import { setMood } from "../../shell/music.js";
import { toast } from "../../shell/notices.js";
import { analysisAddress } from "../club/links.js";
import { explainVoidRow } from "../explain.js";
import { keptDisplay } from "../kept.js";
import { MovesPanel, StatusPanel } from "../panels.js";
import { Stage } from "../stage.js";
import { t as gomoku } from "../strings.js";
import { Chat } from "./chat.js";
import { Line } from "./line.js";
import { PlayersPanel } from "./players.js";
import { Prompt } from "./prompt.js";
import { shareBox } from "./share.js";
import { t } from "./strings.js";
import { LOBBY, statusWords } from "./words.js";

/** @import { Screen } from "../../shell/screen.js" */
/** @import { GameState, OfferKind, Reply, Request } from "./messages.js" */

/** One online game, for a player or a spectator. */
export class OnlineTable {
  #screen;
  #game;
  #line;
  /** @type {GameState | undefined} */
  #state;
  /** @type {Request | null} A move that has no answer yet. It is sent again after a break. */
  #unanswered = null;
  #display = keptDisplay.load();
  #title = document.title;

  #stage;
  #players;
  #prompt;
  #layout;
  #status = new StatusPanel((decision) => this.#play(decision));
  #moves = new MovesPanel();
  #chat = new Chat(async (text) => (await this.#send({ type: "chat", text }))?.type === "game");
  #buttons = {
    undo: this.#offerer("undo"),
    draw: this.#offerer("draw"),
    pass: button({ label: gomoku("pass"), onClick: () => this.#play("--") }),
    resign: button({ label: gomoku("resign"), onClick: () => this.#resign() }),
    rematch: this.#offerer("rematch"),
    review: button({ label: t("review"), kind: "primary", onClick: () => this.#review() }),
    export: button({ label: t("export"), onClick: () => this.#export() }),
    share: button({
      label: t("share"),
      icon: "link",
      iconOnly: true,
      onClick: () => this.#share(),
    }),
  };
  #actions = panel(null, h("div", { class: "row" }, ...Object.values(this.#buttons)));

  /**
   * @param {Screen} screen
   * @param {string} game
   */
  constructor(screen, game) {
    const { signal } = screen;
    this.#screen = screen;
    this.#game = game;
    this.#stage = new Stage(signal, (at) => this.#play(at));
    this.#players = new PlayersPanel(signal);
    this.#prompt = new Prompt(signal, (request) => this.#send(request));
    this.#actions.classList.add("actions");
    const side = h(
      "div",
      { class: "side" },
      this.#status.element,
      this.#players.element,
      this.#actions,
      this.#prompt.element,
      this.#status.notes,
      this.#moves.element,
      this.#chat.element,
    );
    this.#layout = h("div", { class: "game-layout" }, this.#stage.element, side);
    this.#line = new Line(game, signal, {
      onOpen: () => this.#resume(),
      onReply: (reply) => reply.type === "game" && this.#show(reply),
      onRefused: (cause) => this.#state || this.#giveUp(t("unavailable"), cause),
    });
  }

  async #resume() {
    const answer = await this.#line.ask({ type: "watch", game: this.#game });
    if (answer?.type === "error") {
      const isMissing = answer.code === "no-game";
      this.#giveUp(t(isMissing ? "missing" : "unavailable"), isMissing ? "" : answer.message);
    } else if (answer && this.#unanswered) {
      this.#deliver(this.#unanswered);
    }
  }

  /**
   * @param {string} title
   * @param {string} cause
   */
  #giveUp(title, cause) {
    const back = h("a", { href: LOBBY }, t("lobby"));
    const words = [h("h1", {}, title), h("p", {}, cause)];
    fill(this.#screen, h("section", { class: "problem" }, ...words, back));
  }

  /**
   * @param {Request} request
   * @returns {Promise<Reply | null>}
   */
  async #send(request) {
    const answer = await this.#line.ask(request);
    // A stale request met a newer position, which is on the board by now.
    if (answer?.type === "error" && answer.code !== "stale") toast(answer.message, "error");
    return answer;
  }

  /** @param {string} move */
  #play(move) {
    if (!this.#state || this.#unanswered) return;
    const { seq, view } = this.#state;
    const foul = view.rulings.find(({ at, foul }) => foul && at === move);
    if (foul && view.toMove === "black") this.#stage.showRefusal(foul);
    else if (!view.stones.some(({ at }) => at === move)) this.#deliver({ type: "play", seq, move });
  }

  /** @param {Request} request */
  async #deliver(request) {
    this.#unanswered = request;
    if (await this.#send(request)) this.#unanswered = null;
  }

  /** @param {OfferKind} kind */
  #offerer(kind) {
    const onClick = () => this.#state && this.#send({ type: "offer", kind, seq: this.#state.seq });
    return button({ label: t(`ask.${kind}`), onClick });
  }

  async #resign() {
    const question = { title: t("resign.ask"), confirm: gomoku("resign") };
    if (await ask(this.#screen, { ...question, kind: "danger" })) this.#send({ type: "resign" });
  }

  #review() {
    if (!this.#state) return;
    const { moves, terms, view } = this.#state;
    const opening = terms.opening === "free" ? "" : terms.opening;
    location.hash = analysisAddress(view, {
      turn: "black",
      moves: moves.join(""),
      opening,
      review: "1",
    });
  }

  #export() {
    if (this.#state?.sgf) download(`${this.#state.terms.rule}-${this.#game}.sgf`, this.#state.sgf);
  }

  #share() {
    const dialog = h("dialog", { closedby: "any", "aria-label": t("link") }, shareBox(this.#game));
    dialog.append(button({ label: t("close"), onClick: () => dialog.close() }));
    dialog.onclose = () => dialog.remove();
    this.#screen.append(dialog);
    dialog.showModal();
  }

  /** @param {GameState} state */
  #show(state) {
    const { view, you, rematch } = state;
    if (you && rematch && this.#state?.rematch === null) location.hash = `${LOBBY}/${rematch}`;
    const before = this.#state;
    this.#state = state;
    if (!this.#layout.isConnected) fill(this.#screen, this.#layout);
    this.#layout.classList.toggle("waiting", !(state.first && state.second));
    const notes = view.voidRows.map((row) => explainVoidRow(row, view.rule));
    const words = statusWords(state);
    /** @param {GameState} [state] */
    const gist = (state) => JSON.stringify(state && [state.view, statusWords(state)]);
    // Chat and spectators' comings leave the board alone, and aren't read out as a move.
    if (gist(before) !== gist(state)) {
      this.#stage.show(view, this.#display, notes);
      this.#status.show(view, notes, words);
      this.#moves.show(view);
    }
    this.#players.show(state);
    this.#showButtons(state);
    this.#prompt.show(state);
    this.#chat.show(state);
    const winner = state.result?.winner;
    setMood(!winner ? "calm" : state.you && winner !== state.you ? "sad" : "bright");
    document.title = view.can.play ? `● ${words.headline} · ${this.#title}` : this.#title;
  }

  /** @param {GameState} state */
  #showButtons({ you, turn, result, offer, declined, rematch, first, second, moves, view }) {
    const buttons = this.#buttons;
    this.#actions.hidden = !(first && second);
    for (const name of /** @type {const} */ (["undo", "draw", "pass", "resign"])) {
      buttons[name].hidden = !(you && turn);
    }
    for (const kind of /** @type {const} */ (["undo", "draw", "rematch"])) {
      buttons[kind].disabled = offer !== null || (declined?.by === you && declined.kind === kind);
    }
    buttons.undo.disabled ||= !view.can.undo;
    buttons.pass.hidden ||= view.rule !== "renju";
    buttons.pass.disabled = !view.can.pass;
    buttons.rematch.hidden = !(you && result) || rematch !== null;
    buttons.review.hidden = buttons.export.hidden = !result || moves.length === 0;
  }
}
