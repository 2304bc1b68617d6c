import { button, panel, segmented, toggle } from "../shell/controls.js";
import { fill, h } from "../shell/dom.js";
import { keptDisplay } from "./kept.js";
import { t } from "./strings.js";

/** @typedef {"end" | "undo" | "restart" | "hint" | "solution" | "edit" | "save"} Order */

/** @type {[string, Parameters<typeof t>[0]][]} */
const KEYS = [
  ["←↑↓→ ↵", "field"],
  ["N", "nextUnit"],
  ["M", "move"],
  ["A", "attack"],
  ["E", "end"],
  ["U", "undo"],
  ["R", "restart"],
  ["H", "hint"],
  ["P", "preview"],
];

/** The column beside a game's field. */
export class MatchPanels {
  heading = h("div", { class: "heading" });
  round = h("span", { class: "soft" });
  verdict = h("p", { class: "verdict", role: "status" });
  /** A hint, or the previewed action in words. */
  note = h("p", { class: "note", "aria-live": "polite" });
  #unit = h("div", { class: "unit" });

  /**
   * @param {Record<Order, () => void>} on
   * @param {(isAiming: boolean) => void} onMode
   * @param {() => void} onDisplay
   */
  constructor(on, onMode, onDisplay) {
    this.buttons = {
      end: button({ label: t("end"), icon: "skip", kind: "primary", onClick: on.end }),
      undo: button({ label: t("undo"), icon: "undo", iconOnly: true, onClick: on.undo }),
      restart: button({
        label: t("restart"),
        icon: "restart",
        iconOnly: true,
        onClick: on.restart,
      }),
      hint: button({ label: t("hint"), icon: "hint", onClick: on.hint }),
      solution: button({ label: t("solution"), icon: "play", onClick: on.solution }),
    };
    const options = [
      { value: false, label: t("move") },
      { value: true, label: t("attack") },
    ];
    this.mode = segmented({ label: t("mode"), value: false, options, onChange: onMode });
    this.showsReply = toggle({
      label: t("reply"),
      value: keptDisplay.load().reply,
      onChange: (reply) => {
        keptDisplay.save({ reply });
        onDisplay();
      },
    });
    const { end, undo, restart, hint, solution } = this.buttons;
    const row = (/** @type {Node[]} */ ...items) => h("div", { class: "row" }, ...items);
    const edit = button({ label: t("edit"), icon: "edit", kind: "quiet", onClick: on.edit });
    const save = button({ label: t("save"), icon: "download", kind: "quiet", onClick: on.save });
    const top = h("div", { class: "spread" }, h("a", { href: "#/tactics" }, t("back")), this.round);
    this.element = h(
      "div",
      { class: "side" },
      panel(null, top, this.heading, this.verdict),
      panel(null, this.mode, row(undo, restart, end), row(hint, solution), this.showsReply),
      panel(null, this.#unit, this.note),
      row(edit, save),
      h(
        "p",
        { class: "soft keys" },
        ...KEYS.map(([key, name]) => h("span", {}, h("kbd", {}, key), t(name))),
      ),
    );
  }

  /** @param {import("./messages.js").Unit | undefined} unit */
  describe(unit) {
    if (!unit) return fill(this.#unit, h("p", { class: "soft" }, t("pick")));
    const { kind, hp, attack, range, disarmed } = unit;
    const name = h(
      "div",
      { class: "spread" },
      h("strong", {}, t(kind)),
      h("span", { class: "soft" }, t("figures", { hp, attack, range })),
    );
    fill(
      this.#unit,
      name,
      h("p", { class: "soft" }, t(`${kind}.about`)),
      disarmed && h("p", {}, t("disarmed")),
    );
  }
}
