import { Connection } from "../../shell/connection.js";
import { button, panel } from "../../shell/controls.js";
import { fill, h, isShortcut, loadStyles } from "../../shell/dom.js";
import { setMood } from "../../shell/music.js";
import { toast } from "../../shell/notices.js";
import { Screen } from "../../shell/screen.js";
import { Board } from "../board/board.js";
import { acceptDrops, pickFiles, RECORD_FILES, upload } from "../club/files.js";
import { analysisAddress } from "../club/links.js";
import { CLUB, chip, field, opposite } from "../club/page.js";
import { refereeing } from "../club/referee.js";
import { t as common } from "../strings.js";
import { keptProgress, keptSet } from "./kept.js";
import { PuzzleList } from "./list.js";
import { t } from "./strings.js";

/** @import { Listed, Reply, Request, View } from "./messages.js" */

await loadStyles(import.meta.resolve("./style.css"));

/** @type {Partial<Record<View["state"], string>>} */
const TONES = { answering: "good", right: "good", solved: "good", wrong: "bad", unsound: "bad" };

/** @param {View} view */
function describe({ state, tried: [point, reply], hint, isClean }) {
  if (state === "waiting" && hint) return t("hinted", { point: hint });
  if (state === "wrong" && reply) return t("state.refuted", { point, reply });
  return t(state === "solved" && !isClean ? "state.helped" : `state.${state}`, { point });
}

/** @param {View} view */
const isOpen = ({ state }) => !["checking", "answering", "solved"].includes(state);

/** Positions with a forced win to find. */
export default class PuzzlesScreen extends Screen {
  #progress = keptProgress.load();
  #own = keptSet.load();
  /** @type {Listed[]} */
  #puzzles = [];
  /** @type {View | undefined} */
  #view;
  /** @type {string | null} */
  #hovered = null;
  /** @type {string | null} The name of the file that is being loaded. */
  #loading = null;

  /** @type {Connection<Request, Reply>} */
  #line = new Connection("gomoku/puzzles", this.signal, {
    onOpen: () => this.#openSet(this.#progress.usesOwn),
    onReply: (reply) => (reply.type === "set" ? this.#takeSet(reply) : this.#show(reply)),
    onError: (cause) => this.#fail(cause),
  });

  #board = new Board(this.signal, {
    onPick: (at) => {
      const isEmpty = !this.#view?.stones.some((stone) => stone.at === at);
      if (this.#view && isOpen(this.#view) && isEmpty) this.#line.send({ type: "play", at });
    },
    onHover: (point) => {
      this.#hovered = point;
      this.#draw();
    },
  });
  #ruling = h("p", { class: "ruling", role: "status" });
  #about = h("div", { class: "row" });
  #task = h("h1");
  #note = h("p", { class: "note", dir: "auto" });
  #words = h("p", { class: "words", role: "status" });
  #answer = h("p", { class: "visually-hidden", role: "status" });
  #hint = button({
    label: t("hint"),
    icon: "hint",
    onClick: () => this.#line.send({ type: "hint" }),
  });
  #next = button({ label: t("next"), icon: "arrow", onClick: () => this.#startNext() });
  #analyse = h("a", { class: "button" }, t("analyse"));
  #sets = h("select");
  #list = new PuzzleList(
    (index) => this.#start(index),
    (grade) => this.#startNext(-1, ({ grade: other }) => other === grade),
  );

  /** @override */
  mount() {
    this.classList.add(CLUB);
    this.#sets.onchange = () => this.#openSet(this.#sets.selectedIndex === 1);
    acceptDrops(this, t("set.drop"), ([file]) => this.#load(file));
    const shortcuts = new Map([
      ["h", this.#hint],
      ["n", this.#next],
    ]);
    /** @param {KeyboardEvent} event */
    const press = (event) => isShortcut(event) && shortcuts.get(event.key.toLowerCase())?.click();
    addEventListener("keydown", press, { signal: this.signal });
  }

  #layOut() {
    const restart = button({
      label: t("restart"),
      onClick: () => this.#start(this.#view?.index ?? 0),
    });
    const load = async () => this.#load((await pickFiles({ accept: `${RECORD_FILES},.jsonl` }))[0]);
    const side = h(
      "div",
      { class: "side" },
      panel(
        null,
        this.#about,
        this.#task,
        this.#note,
        this.#words,
        this.#answer,
        h("div", { class: "row" }, this.#hint, this.#next),
        h("div", { class: "row" }, restart, this.#analyse),
      ),
      panel(null, ...this.#list.elements),
      panel(
        null,
        field(t("set"), this.#sets),
        button({ label: t("set.load"), icon: "upload", onClick: load }),
      ),
    );
    fill(
      this,
      h(
        "div",
        { class: "game-layout" },
        h("div", { class: "stage" }, this.#board, this.#ruling),
        side,
      ),
    );
  }

  /** @param {boolean} isOwn */
  #openSet(isOwn) {
    this.#line.send({ type: "open", saved: (isOwn && this.#own?.saved) || null });
  }

  /** @param {File | undefined} file */
  #load(file) {
    if (!file) return;
    this.#loading = file.name;
    const sent = upload(
      file,
      "",
      (chunk) => this.#loading !== null && this.#line.send({ type: "file", ...chunk }),
    );
    sent.catch((error) => this.#fail(error.message));
  }

  /** @param {string} cause */
  #fail(cause) {
    const name = this.#loading;
    this.#loading = null;
    toast(name ? t("set.failed", { name, cause }) : cause, "error");
    // A stored set that no longer opens must not keep the trainer from starting.
    if (!this.#puzzles.length && this.#progress.usesOwn) {
      this.#progress.usesOwn = false;
      this.#openSet(false);
    }
  }

  /** @param {Extract<Reply, {type: "set"}>} set */
  #takeSet({ puzzles, saved, problems }) {
    if (saved && this.#loading) {
      this.#own = { name: this.#loading, saved };
      keptSet.save(this.#own);
    }
    [this.#puzzles, this.#loading, this.#progress.usesOwn] = [puzzles, null, saved !== null];
    for (const problem of problems) toast(problem, "error");
    const names = [t("set.builtIn"), ...(this.#own ? [this.#own.name] : [])];
    fill(this.#sets, ...names.map((name) => h("option", {}, name)));
    this.#sets.selectedIndex = saved ? 1 : 0;
    const current = puzzles.findIndex(({ id }) => id === this.#progress.current);
    if (current < 0) this.#startNext(-1);
    else this.#start(current);
  }

  /** @param {number} index */
  #start(index) {
    this.#line.send({ type: "start", index });
  }

  /**
   * Starts the first unsolved puzzle after one, or else simply the next.
   * @param {number} after
   * @param {(puzzle: Listed) => boolean} isWanted
   */
  #startNext(after = this.#view?.index ?? -1, isWanted = () => true) {
    const all = [...this.#puzzles.entries()];
    const later = [...all.slice(after + 1), ...all.slice(0, Math.max(0, after))].filter(([, it]) =>
      isWanted(it),
    );
    const [index] = later.find(([, { id }]) => !this.#progress.results[id]) ?? later[0] ?? [0];
    this.#start(index);
  }

  /** @param {View} view */
  #show(view) {
    const { index, state, attacker, moves, last } = view;
    const { id } = this.#puzzles[index];
    if (!this.#view) this.#layOut();
    this.#view = view;
    // Another tab may have solved some since.
    const results = { ...this.#progress.results, ...keptProgress.load().results };
    if (state === "solved" && results[id] !== "solved")
      results[id] = view.isClean ? "solved" : "helped";
    this.#progress = { ...this.#progress, results, current: id };
    keptProgress.save(this.#progress);

    fill(
      this.#about,
      h("span", { class: "badge" }, common(`rule.${view.rule}`)),
      h("span", { class: "soft" }, t("number", { number: index + 1, count: this.#puzzles.length })),
    );
    fill(this.#task, chip(attacker), t(`task.${attacker}`));
    this.#note.textContent = view.note;
    this.#note.hidden = !view.note;
    this.#words.textContent = describe(view);
    this.#words.className = `words ${TONES[state] ?? ""}`;
    const hasAnswered = state === "right" && last;
    this.#answer.textContent = hasAnswered
      ? common(`played.${opposite(attacker)}`, { point: last })
      : "";
    setMood(state === "solved" ? "bright" : "calm");
    this.#hint.disabled = state === "solved";
    this.#next.classList.toggle("primary", state === "solved");
    this.#analyse.href = analysisAddress(view, { turn: attacker, moves });
    this.#list.show(this.#puzzles, index, results);
    this.#draw();
  }

  #draw() {
    const [view, hovered] = [this.#view, this.#hovered];
    if (!view) return;
    const { size, stones, attacker, tried, hint, rulings, last, winningLine } = view;
    const { words, rows, marks } = refereeing(
      rulings,
      rulings.find(({ at }) => at === hovered),
    );
    /** @type {NonNullable<import("../board/painter.js").Scene["ghosts"]>} */
    const ghosts = tried.map((at, turn) => ({ at, color: turn ? opposite(attacker) : attacker }));
    const isFree =
      hovered && isOpen(view) && ![...stones, ...ghosts].some(({ at }) => at === hovered);
    if (isFree) ghosts.push({ at: hovered, color: attacker });
    if (view.state === "wrong") marks.push({ at: tried[0], shape: "cross", tone: "foul" });
    if (hint) marks.push({ at: hint, shape: "ring", tone: "legal" });
    if (this.#ruling.textContent !== words) this.#ruling.textContent = words;
    this.#board.classList.toggle("open", Boolean(isFree));
    this.#board.show({
      size,
      stones,
      coordinates: true,
      numbers: true,
      last,
      winningLine,
      rows,
      marks,
      ghosts,
    });
  }
}
