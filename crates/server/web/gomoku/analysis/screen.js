import { button } from "../../shell/controls.js";
import { fill, h, isShortcut, loadStyles } from "../../shell/dom.js";
import { toast } from "../../shell/notices.js";
import { Screen } from "../../shell/screen.js";
import { Board } from "../board/board.js";
import { acceptDrops } from "../club/files.js";
import { CLUB } from "../club/page.js";
import { t as common } from "../strings.js";
import { ActivityPanel, ReviewPanel } from "./coach-panels.js";
import { askOpen, showSettings, showShare } from "./dialogs.js";
import { EnginePanel } from "./engine-panel.js";
import { Findings } from "./findings.js";
import { keptDisplay } from "./kept.js";
import { FAR, MovesPanel } from "./moves-panel.js";
import { liveScene, previewScene } from "./scene.js";
import { Session } from "./session.js";
import { Setup } from "./setup.js";
import { t } from "./strings.js";
import { PASS } from "./words.js";

/** @import { Display } from "./kept.js" */
/** @import { Reply, Request, View } from "./messages.js" */

await loadStyles(import.meta.resolve("./style.css"));

/** @type {Record<string, Request | undefined>} The letters also work while the board has the arrows. */
const KEYS = {
  ArrowLeft: { type: "step", by: -1 },
  ArrowRight: { type: "step", by: 1 },
  ArrowUp: { type: "switch", by: -1 },
  ArrowDown: { type: "switch", by: 1 },
  k: { type: "step", by: -1 },
  j: { type: "step", by: 1 },
  Home: { type: "step", by: -FAR },
  End: { type: "step", by: FAR },
  Delete: { type: "remove" },
};
const SETTINGS_ICON = { path: "M4 7h9M17 7h3M4 17h3M11 17h9M15 5v4M9 15v4" };

/** A tree of variations with the engine beside it. */
export default class AnalysisScreen extends Screen {
  #display = keptDisplay.load();
  /** @type {Session | undefined} */
  #session;
  /** @type {View | undefined} */
  #view;
  #findings = new Findings();
  #frame = 0;
  /** @type {string | null} */
  #hovered = null;
  /** @type {import("./scene.js").Preview | null} */
  #preview = null;
  /** @type {"exclude" | "mark" | null} What picking a point does, other than play there. */
  #tool = null;
  /** @type {Setup | null} */
  #setup = null;

  #send = (/** @type {Request} */ request) => {
    const isSent = this.#session?.send(request);
    if (isSent && (request.type === "defences" || request.type === "balance")) {
      this.#findings.asked = request.type;
      this.#render();
    }
  };

  #board = new Board(this.signal, {
    onPick: (point) => this.#pick(point),
    onHover: (point) => {
      this.#hovered = point;
      this.#draw();
    },
  });
  #ruling = h("p", { class: "ruling", role: "status" });
  #spoken = h("p", { class: "visually-hidden", role: "status" });
  #engine = new EnginePanel({
    send: this.#send,
    preview: (preview) => {
      this.#preview = preview;
      this.#draw();
    },
    switchEngine: (engine) => this.#change({ engine }),
    switchExcluding: () => this.#switchTool("exclude"),
  });
  #activity = new ActivityPanel(this.#send);
  #moves = new MovesPanel(this.#send, () => this.#switchTool("mark"));
  #review = new ReviewPanel(this.signal, this.#send);
  #reviewButton = button({
    label: t("review"),
    kind: "primary",
    onClick: () => this.#send({ type: "review" }),
  });
  #setupButton = button({ label: t("new"), onClick: () => this.#setUp() });
  #side = h("div", { class: "side" });

  /**
   * @override
   * @param {import("../../shell/screen.js").Route} route
   */
  mount({ params }) {
    const session = new Session(this.signal, params, {
      onReady: (asked) => {
        this.#change({ engine: this.#display.engine });
        if (asked.has("review")) this.#send({ type: "review" });
      },
      onReply: (reply) => this.#receive(reply),
    });
    this.#session = session;
    this.#listen(session);
    this.#layOut(session);
  }

  /** @param {Session} session */
  #layOut(session) {
    const open = () =>
      askOpen(this, {
        text: (text) => session.openText(text),
        file: (file, encoding) => session.openFile(file, encoding),
        previous: session.openPrevious,
      });
    const share = () => this.#view && showShare(this, this.#view, this.#display, this.#send);
    const change = (/** @type {Partial<Display>} */ settings) => this.#change(settings);
    const settings = () =>
      this.#view && showSettings(this, this.#view, this.#display, { change, send: this.#send });
    const actions = h(
      "div",
      { class: "row actions" },
      this.#reviewButton,
      this.#setupButton,
      button({ label: t("open"), onClick: open }),
      button({ label: t("share"), onClick: share }),
      button({ label: t("settings"), icon: SETTINGS_ICON, iconOnly: true, onClick: settings }),
    );
    const panels = [this.#engine, this.#activity, this.#moves].map(({ element }) => element);
    fill(this.#side, ...panels, this.#moves.toolbar, this.#review.element, actions);
    const stage = h("div", { class: "stage" }, this.#board, this.#ruling, this.#spoken);
    this.classList.add(CLUB);
    fill(
      this,
      h("h1", { class: "visually-hidden" }, t("title")),
      h("div", { class: "game-layout", hidden: true }, stage, this.#side),
    );
  }

  /** @param {Session} session */
  #listen(session) {
    const options = { signal: this.signal };
    acceptDrops(this, t("open.drop"), ([file]) => file && session.openFile(file, ""));
    addEventListener("keydown", (event) => this.#press(event), options);
    /** @param {ClipboardEvent} event */
    const paste = ({ target, clipboardData }) => {
      const text = clipboardData?.getData("text").trim();
      const isTyping = target instanceof Element && target.closest("textarea, dialog");
      if (text && !isTyping) session.openText(text);
    };
    addEventListener("paste", paste, options);
    // After a click the arrow keys walk the game. Only Tab gives them to the board's cursor.
    this.#board.addEventListener("click", () => this.#board.querySelector("canvas")?.blur());
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    if (!isShortcut(event) || this.#setup) return;
    const best = this.#findings.search?.lines[0].moves[0];
    const request = KEYS[event.key];
    if (request) this.#send(request);
    else if (event.key === "e") this.#change({ engine: !this.#display.engine });
    else if (event.key === "b" && best) this.#send({ type: "play", from: null, moves: [best] });
    else return;
    event.preventDefault();
  }

  /** @param {string} at */
  #pick(at) {
    const view = this.#view;
    if (this.#setup) {
      this.#setup.pick(at);
      this.#draw();
    } else if (this.#tool) {
      this.#send({ type: this.#tool, at });
    } else if (view && !view.outcome && !view.stones.some((stone) => stone.at === at)) {
      const isAnswerDue = view.mode.type === "explore" && view.mode.state === "proving";
      if (!isAnswerDue) this.#send({ type: "play", from: null, moves: [at] });
    }
  }

  /** @param {"exclude" | "mark"} tool */
  #switchTool(tool) {
    this.#tool = this.#tool === tool ? null : tool;
    this.#render();
  }

  /** @param {Partial<Display>} settings */
  #change(settings) {
    const display = Object.assign(this.#display, settings);
    keptDisplay.save(display);
    if ("engine" in settings || "lines" in settings) {
      this.#send({ type: "engine", lines: display.engine ? display.lines : 0 });
    }
    this.#render();
  }

  #setUp() {
    if (!this.#view) return;
    /** @param {URLSearchParams | null} link */
    const finish = (link) => {
      this.#setup?.element.replaceWith(this.#side);
      this.#setup = null;
      this.#setupButton.focus();
      if (link) this.#session?.openLink(link);
      this.#draw();
    };
    this.#setup = new Setup(this.#view, () => this.#draw(), finish);
    this.#side.replaceWith(this.#setup.element);
    this.#setup.element.querySelector("h2")?.focus();
    this.#draw();
  }

  /** @param {Reply} reply */
  #receive(reply) {
    const view = this.#view;
    if (reply.type === "view") {
      if (reply.search !== view?.search) [this.#findings, this.#preview] = [new Findings(), null];
      const staysFree = reply.mode.type === "free";
      const isSamePlace = `${reply.path}` === `${view?.path}`;
      if (!staysFree || (this.#tool === "exclude" && !isSamePlace)) this.#tool = null;
      this.#view = reply;
    } else if (reply.type === "file") {
      this.#moves.showGames(reply.games);
      if (reply.more) toast(t("open.more", { count: reply.games.length }));
      for (const problem of reply.problems) toast(problem, "error");
    } else if (reply.type === "saved") {
      toast(t("share.saved"));
    } else if (reply.type === "exported" && reply.dropped.length) {
      toast(t("share.dropped", { things: reply.dropped.join(", ") }));
    } else if (reply.type === "rated") {
      const step = view?.line.find(({ node }) => node === reply.node);
      if (step) step.evaluation = reply.evaluation;
    }
    const isUrgent = reply.type === "view" || !this.#findings.search;
    this.#findings.take(reply);
    // The engine may report many times within one frame.
    cancelAnimationFrame(this.#frame);
    if (isUrgent) this.#render();
    else this.#frame = requestAnimationFrame(() => this.#render());
  }

  #render() {
    const view = this.#view;
    if (!view) return;
    const isFree = view.mode.type === "free";
    this.querySelector(".game-layout")?.removeAttribute("hidden");
    this.#engine.element.hidden = !isFree;
    this.#activity.element.hidden = isFree;
    this.#reviewButton.disabled = !isFree || view.line.length < 2;
    this.#engine.show(view, this.#display, this.#findings, this.#tool === "exclude");
    this.#activity.show(view);
    this.#moves.show(view, this.#tool === "mark");
    this.#review.show(view);
    const [color, point] = view.line[view.index].played ?? [];
    const said =
      color && common(`${point === PASS ? "passed" : "played"}.${color}`, { point: `${point}` });
    if (this.#spoken.textContent !== (said ?? "")) this.#spoken.textContent = said ?? "";
    this.#draw();
  }

  #draw() {
    const [view, display] = [this.#view, this.#display];
    if (!view) return;
    const live = liveScene(view, display, this.#findings, this.#tool ? null : this.#hovered);
    const preview = this.#preview && previewScene(view, display, this.#preview);
    const scene = this.#setup?.scene(this.#hovered) ?? preview ?? live.scene;
    const words = scene === live.scene ? live.words : "";
    if (this.#ruling.textContent !== words) this.#ruling.textContent = words;
    this.#board.classList.toggle("open", Boolean(scene.ghosts?.length || this.#tool));
    this.#board.show(scene);
  }
}
