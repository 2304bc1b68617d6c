import { button, panel } from "../../shell/controls.js";
import { fill, h } from "../../shell/dom.js";
import { chip } from "../club/page.js";
import { t as common } from "../strings.js";
import { t } from "./strings.js";
import { GLYPHS, PASS, spell } from "./words.js";

/** @import { Request, Step, View } from "./messages.js" */

/** Further than any line goes. */
export const FAR = 1e6;
/** Deeper variations are indented no further. */
const MAX_INDENT = 6;
const ICONS = {
  first: "M18 6l-7 6 7 6M7 6v12",
  back: "m15 6-7 6 7 6",
  forward: "m9 6 7 6-7 6",
  last: "m6 6 7 6-7 6M17 6v12",
  promote: "M12 19V8M7 12l5-5 5 5M6 4h12",
  mark: "M12 5 4 19h16z",
};

/** The tree of variations, the present move's comment, and the buttons that walk and edit it. */
export class MovesPanel {
  #send;
  #node = 0;
  #rule = h("span", { class: "badge" });
  #about = h("bdi", { class: "soft" });
  #games = h("select", { "aria-label": t("moves.game"), hidden: true });
  #tree = h("div", { class: "tree", role: "group", "aria-label": t("moves") });
  #treeShown = "";
  #comment = h("textarea", {
    rows: 1,
    placeholder: t("comment"),
    "aria-label": t("comment"),
    dir: "auto",
  });
  #buttons;

  /**
   * @param {(request: Request) => void} send
   * @param {() => void} switchMarking
   */
  constructor(send, switchMarking) {
    this.#send = send;
    /** @type {(name: keyof typeof ICONS | "remove", onClick: () => void) => HTMLButtonElement} */
    const tool = (name, onClick) => {
      const icon = name === "remove" ? "trash" : { path: ICONS[name] };
      return button({ label: t(name), icon, iconOnly: true, kind: "quiet", onClick });
    };
    this.#buttons = {
      first: tool("first", () => send({ type: "step", by: -FAR })),
      back: tool("back", () => send({ type: "step", by: -1 })),
      forward: tool("forward", () => send({ type: "step", by: 1 })),
      last: tool("last", () => send({ type: "step", by: FAR })),
      pass: button({
        label: t("playPass"),
        kind: "quiet",
        onClick: () => send({ type: "play", from: null, moves: [PASS] }),
      }),
      mark: tool("mark", switchMarking),
      promote: tool("promote", () => send({ type: "promote" })),
      remove: tool("remove", () => send({ type: "remove" })),
    };
    this.#games.onchange = () => send({ type: "pick", index: this.#games.selectedIndex });
    this.#comment.oninput = () =>
      send({ type: "comment", node: this.#node, text: this.#comment.value });
    /** On a phone these go right under the board. */
    this.toolbar = h("div", { class: "walk", dir: "ltr" }, ...Object.values(this.#buttons));
    const header = h("header", {}, this.#rule, this.#about, this.#games);
    this.element = panel(null, header, this.#tree, this.#comment);
    this.element.classList.add("moves");
  }

  /** @param {string[]} titles The games of the last file. */
  showGames(titles) {
    const option = (/** @type {string} */ title, /** @type {number} */ index) =>
      h("option", {}, t("moves.gameTitle", { number: index + 1, title }));
    fill(this.#games, ...titles.map(option));
    this.#games.hidden = titles.length === 0;
    this.#about.hidden = titles.length > 0;
  }

  /**
   * @param {View} view
   * @param {boolean} isMarking
   */
  show(view, isMarking) {
    const { line, index, mode, rows } = view;
    const { node } = line[index];
    const isTyping = node === this.#node && document.activeElement === this.#comment;
    if (!isTyping) this.#comment.value = view.comment;
    const hasMoved = node !== this.#node;
    this.#node = node;
    this.#rule.textContent = common(`rule.${view.rule}`);
    this.#about.textContent = this.#about.title = view.about.join(" · ");

    const isHeld = mode.type === "retry" && rows.length === 0;
    const { first, back, forward, last, pass, mark, promote, remove } = this.#buttons;
    first.disabled = back.disabled = remove.disabled = isHeld || index === 0;
    forward.disabled = last.disabled = isHeld || index === line.length - 1;
    pass.hidden = view.rule !== "renju";
    pass.disabled = isHeld || !view.canPass;
    promote.disabled = view.isMainLine;
    mark.ariaPressed = `${isMarking}`;

    const shown = JSON.stringify([isHeld, rows], (key, value) =>
      key === "evaluation" ? 0 : value,
    );
    const hadFocus = this.#tree.contains(document.activeElement);
    if (shown !== this.#treeShown) this.#showTree(view, isHeld);
    if (shown !== this.#treeShown || hasMoved) this.#markCurrent(hadFocus);
    this.#treeShown = shown;
  }

  /**
   * @param {View} view
   * @param {boolean} isHeld
   */
  #showTree({ rows }, isHeld) {
    const elements = rows.map(({ indent, steps }) => {
      const row = h(
        "div",
        { class: indent ? "variation" : "main" },
        ...steps.map((step) => this.#step(step)),
      );
      row.style.setProperty("--indent", `${Math.min(indent, MAX_INDENT)}`);
      return row;
    });
    const nothing = h("p", { class: "soft" }, t(isHeld ? "moves.hidden" : "moves.none"));
    fill(this.#tree, ...(rows.length ? elements : [nothing]));
  }

  /** @param {boolean} hadFocus */
  #markCurrent(hadFocus) {
    const moves = [...this.#tree.querySelectorAll("button")];
    for (const old of moves.filter(({ tabIndex }) => tabIndex === 0)) {
      [old.tabIndex, old.ariaCurrent] = [-1, null];
    }
    const present = moves.find(({ value }) => value === `${this.#node}`);
    if (present) present.ariaCurrent = "step";
    // At the root, Tab still has to reach the list.
    const current = present ?? moves.at(0);
    if (!current) return;
    current.tabIndex = 0;
    if (hadFocus) current.focus({ preventScroll: true });
    this.#tree.scrollTop = current.offsetTop - this.#tree.clientHeight / 2;
  }

  /** @param {Step} step */
  #step({ node, number, played, remark, comment, folded }) {
    const name = played ? t("move", { number, move: spell(played[1]) }) : t("moves.setup");
    const move = h(
      "button",
      {
        type: "button",
        class: remark ?? undefined,
        tabindex: -1,
        value: node,
        "aria-label": [name, played && common(played[0]), remark && t(`remark.${remark}`)]
          .filter(Boolean)
          .join(", "),
        onclick: () => this.#send({ type: "go", node }),
      },
      played && h("small", {}, `${number}`),
      played && chip(played[0]),
      `${played ? spell(played[1]) : name}${remark ? GLYPHS[remark] : ""}${folded ? "…" : ""}`,
    );
    return comment ? h("span", {}, move, h("bdi", { class: "soft" }, comment)) : move;
  }
}
