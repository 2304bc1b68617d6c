import { rewriteAddress } from "../shell/address.js";
import { Surface } from "../shell/canvas.js";
import { Connection } from "../shell/connection.js";
import { button, panel, segmented } from "../shell/controls.js";
import { fill, h } from "../shell/dom.js";
import { download, pickTextFile } from "../shell/files.js";
import { toast } from "../shell/notices.js";
import { box, CELL, shape } from "./art/ink.js";
import { paintMountain, paintSwamp } from "./art/terrain.js";
import { FIGURES } from "./art/units.js";
import { Board } from "./board.js";
import { isSame } from "./cells.js";
import { keptDraft } from "./kept.js";
import { linkTo } from "./links.js";
import { t } from "./strings.js";
import { verdict } from "./verdict.js";

/** @import { Cell, Reply, Request, View } from "./messages.js" */
/** @typedef {{map: string, rules: string}} Draft */

/** @type {[string, Parameters<typeof t>[0], (pen: CanvasRenderingContext2D) => void][]} */
const TOOLS = [
  ["S", "soldier", FIGURES.soldier],
  ["T", "tank", FIGURES.tank],
  ["F", "fighter", FIGURES.fighter],
  ["B", "bee", FIGURES.bee],
  ["H", "hydralisk", FIGURES.hydralisk],
  ["M", "mountain", (pen) => paintMountain(pen, 0)],
  ["O", "ocean", (pen) => box(pen, [-36, -36, 72, 72, 12], "#3990ca", "#93d0f0", 4)],
  ["W", "swamp", (pen) => paintSwamp(pen)],
  [".", "erase", (pen) => shape(pen, "M-24-24 24 24M24-24-24 24", null, "#c8352d", 10)],
];

/** Drawing a map, with the solver's verdict on every change. */
export class Editor {
  #letter = "M";
  /** The last map that the rules accepted. */
  #draft = keptDraft.load();
  /** @type {Draft[]} Earlier maps, for undoing. */
  #past = [];
  /** @type {Cell | undefined} Where the mouse last painted, so that its click doesn't again. */
  #dragged;
  /** @type {number | undefined} The proven fastest win, which becomes the goal of a link. */
  #rounds;
  #verdict = h("p", { class: "verdict", role: "status" });
  #fault = h("p", { class: "fault", role: "alert" });
  #text = h("textarea", {
    rows: 7,
    dir: "ltr",
    spellcheck: "false",
    "aria-label": t("text"),
    oninput: () => this.#open({ map: this.#text.value }),
  });
  #rules = segmented({
    label: t("rules"),
    value: "swamp",
    options: [
      { value: "swamp", label: t("swamp") },
      { value: "forest", label: t("forest") },
    ],
    onChange: (rules) => this.#open({ rules }),
  });
  #undo = button({
    label: t("undo"),
    icon: "undo",
    iconOnly: true,
    onClick: () => this.#takeBack(),
  });
  #board;
  /** @type {Connection<Request, Reply>} */
  #line;

  /**
   * @param {import("../shell/screen.js").Screen} screen
   * @param {Draft | undefined} shared A link's map. Undo brings back the draft that it replaces.
   */
  constructor(screen, shared) {
    const { signal } = screen;
    this.#board = new Board(signal, {
      onDrag: (cell) => {
        this.#dragged = cell;
        this.#paint(cell);
      },
      onPress: (cell) => {
        if (!isSame(this.#dragged, cell)) this.#paint(cell);
        this.#dragged = undefined;
      },
    });
    let pending = shared;
    this.#line = new Connection("tactics", signal, {
      onOpen: () => {
        this.#open({});
        if (pending) this.#open(pending);
        pending = undefined;
      },
      onReply: (reply) => {
        if (reply.type === "view") this.#show(reply);
        if (reply.type === "analysis") this.#judge(reply);
      },
      onError: (cause) => fill(this.#fault, cause),
    });
    // From here on the draft is the map, so that a reload doesn't go back to the link's.
    rewriteAddress("#/tactics/editor");

    const row = (/** @type {Node[]} */ ...items) => h("div", { class: "row" }, ...items);
    const link = () =>
      linkTo("play", {
        start: this.#draft.map,
        rules: this.#draft.rules,
        ...(this.#rounds && { rounds: this.#rounds }),
      });
    const play = button({
      label: t("play"),
      icon: "play",
      kind: "primary",
      onClick: () => location.assign(link()),
    });
    const clear = button({
      label: t("clear"),
      icon: "trash",
      iconOnly: true,
      onClick: () => this.#open({ map: "0 0" }),
    });
    const side = h(
      "div",
      { class: "side" },
      panel(
        null,
        h(
          "div",
          { class: "spread" },
          h("h1", {}, t("editor")),
          h("a", { href: "#/tactics" }, t("back")),
        ),
        this.#verdict,
      ),
      panel(null, this.#palette(signal), row(this.#undo, clear, play)),
      panel(
        null,
        this.#rules,
        this.#text,
        this.#fault,
        row(
          button({ label: t("import"), onClick: () => this.#import() }),
          button({ label: t("export"), onClick: () => download("map.txt", this.#draft.map) }),
          button({ label: t("share"), icon: "link", onClick: () => this.#share(link()) }),
        ),
      ),
    );
    fill(
      screen,
      h("div", { class: "game-layout" }, h("div", { class: "stage" }, this.#board.element), side),
    );
  }

  /** @param {AbortSignal} signal */
  #palette(signal) {
    const tools = TOOLS.map(([letter, name, draw]) => {
      const canvas = h("canvas");
      new Surface(canvas, signal, (pen, size) => {
        pen.scale(size / CELL, size / CELL);
        pen.translate(CELL / 2, CELL / 2);
        draw(pen);
      });
      const onchange = () => {
        this.#letter = letter;
      };
      const input = h("input", {
        type: "radio",
        name: "tool",
        checked: letter === this.#letter,
        onchange,
      });
      return h("label", {}, input, canvas, t(name));
    });
    return h("div", { class: "palette", role: "radiogroup", "aria-label": t("tools") }, ...tools);
  }

  /** @param {Partial<Draft>} changes */
  #open(changes) {
    const { map, rules } = { ...this.#draft, ...changes };
    this.#line.send({ type: "open", start: map, rules, actions: [] });
  }

  /** @param {Cell} at */
  #paint(at) {
    this.#line.send({ type: "paint", at, letter: this.#letter });
  }

  #takeBack() {
    this.#draft = this.#past.pop() ?? this.#draft;
    this.#open({});
  }

  /** @param {View} view */
  #show({ field, map, rules }) {
    const draft = { map, rules: rules ?? "swamp" };
    if (map !== this.#draft.map || draft.rules !== this.#draft.rules) this.#past.push(this.#draft);
    this.#draft = draft;
    keptDraft.save(draft);
    this.#board.show(field);
    if (document.activeElement !== this.#text) this.#text.value = map;
    this.#rules.value = draft.rules;
    this.#undo.disabled = !this.#past.length;
    fill(this.#fault);
    this.#judge(undefined);
  }

  /** @param {import("./messages.js").Analysis | undefined} analysis */
  #judge(analysis) {
    const { text, tone } = verdict(analysis);
    this.#verdict.textContent = analysis?.rounds === 0 ? t("verdict.empty") : text;
    this.#verdict.dataset.tone = analysis?.rounds === 0 ? "open" : tone;
    this.#rounds = (analysis?.rounds === analysis?.at_least && analysis?.rounds) || undefined;
  }

  async #import() {
    const file = await pickTextFile(".txt,.in,.map");
    if (file) this.#open({ map: file.text });
  }

  /** @param {string} link */
  async #share(link) {
    const address = new URL(link, location.href).href;
    try {
      await navigator.clipboard.writeText(address);
      toast(t("share.copied"));
    } catch {
      // The clipboard is closed to pages served without TLS from another machine.
      prompt(t("share"), address);
    }
  }
}
