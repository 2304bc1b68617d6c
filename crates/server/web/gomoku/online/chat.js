import { button, toggle } from "../../shell/controls.js";
import { fill, h } from "../../shell/dom.js";
import { choices, choose } from "./kept.js";
import { t } from "./strings.js";
import { shown } from "./words.js";

/** @import { GameState } from "./messages.js" */

const LINE_CHARS = 200;

/** What the two players say to each other. */
export class Chat {
  #lines = h("div", { class: "lines", role: "log", tabindex: 0, "aria-label": t("chat") });
  #input = h("input", {
    type: "text",
    maxlength: LINE_CHARS,
    placeholder: t("chat.say"),
    "aria-label": t("chat.say"),
    enterkeyhint: "send",
    dir: "auto",
  });
  #drawn = "";

  /** @param {(text: string) => Promise<boolean>} say Gives whether the line was taken. */
  constructor(say) {
    const send = async () => {
      const text = this.#input.value;
      if (!text.trim()) return;
      this.#input.value = "";
      if (!(await say(text))) this.#input.value ||= text;
    };
    this.#input.onkeydown = ({ key, isComposing }) => {
      if (key === "Enter" && !isComposing) send();
    };
    const sender = button({ label: t("chat.send"), icon: "arrow", iconOnly: true, onClick: send });
    const talk = h("div", { hidden: choices.muted }, this.#lines, h("p", {}, this.#input, sender));
    const onChange = (/** @type {boolean} */ muted) => {
      choose({ muted });
      talk.hidden = muted;
    };
    const mute = toggle({ label: t("chat.mute"), value: choices.muted, onChange });
    this.element = h("section", { class: "panel chat" }, talk, mute);
  }

  /** @param {GameState} state */
  show(state) {
    this.element.hidden = !(state.you && state.first && state.second);
    if (this.#drawn === JSON.stringify(state.chat)) return;
    this.#drawn = JSON.stringify(state.chat);
    const lines = state.chat.map(({ by, text }) =>
      h(
        "p",
        { class: by === state.you && "own" },
        h("bdi", { class: "speaker" }, shown(state[by]?.name)),
        " ",
        h("bdi", {}, text),
      ),
    );
    fill(this.#lines, ...lines);
    this.#lines.scrollTop = this.#lines.scrollHeight;
  }
}
