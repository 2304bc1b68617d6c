import { button } from "../../shell/controls.js";
import { fill, h } from "../../shell/dom.js";
import { choices } from "./kept.js";
import { shareBox } from "./share.js";
import { t } from "./strings.js";
import { inline, LOBBY, nameField, other } from "./words.js";

/** @import { Child } from "../../shell/dom.js" */
/** @import { GameState, Request } from "./messages.js" */

/** A reload is not worth a notice, so a claim is mentioned once it is nearer than this. */
const CLAIM_NOTICE_S = 50;

/** Whatever waits for the visitor beside a move: an invitation, an offer or a claim. */
export class Prompt {
  element = h("section", { class: "panel prompt", "aria-live": "polite", hidden: true });
  #send;
  /** @type {{state: GameState, at: number} | undefined} */
  #shown;
  /** What is drawn. It stays while this does, so that typing and focus are left alone. */
  #key = "";
  #countdown = h("p", { "aria-live": "off" });

  /**
   * @param {AbortSignal} signal
   * @param {(request: Request) => void} send
   */
  constructor(signal, send) {
    this.#send = send;
    const timer = setInterval(() => this.#draw(), 500);
    signal.addEventListener("abort", () => clearInterval(timer));
  }

  /** @param {GameState} state */
  show(state) {
    this.#shown = { state, at: performance.now() };
    this.#draw();
  }

  #draw() {
    if (!this.#shown) return;
    const { state, at } = this.#shown;
    const seconds = Math.ceil(((state.claimInMs ?? Infinity) - (performance.now() - at)) / 1000);
    const claim = seconds <= 0 ? "now" : seconds < CLAIM_NOTICE_S ? "soon" : null;
    if (claim && state.you) {
      const name = inline(state[other(state.you)]);
      this.#countdown.textContent = t(`claim.${claim}`, { name, seconds });
    }
    const { you, turn, seq, offer, declined, result, rematch } = state;
    const key = JSON.stringify([you, turn, seq, offer, declined, result, rematch, claim]);
    if (key === this.#key) return;
    this.#key = key;
    fill(this.element, ...this.#content(state, claim));
    this.element.hidden = this.element.childElementCount === 0;
  }

  /**
   * @param {GameState} state
   * @param {"now" | "soon" | null} claim
   * @returns {Child[]}
   */
  #content(state, claim) {
    const { game, you, turn, seq, offer, declined, result, rematch } = state;
    /** @type {(label: Parameters<typeof t>[0], request: Request, kind?: "primary") => HTMLElement} */
    const action = (label, request, kind) =>
      button({ label: t(label), kind, onClick: () => this.#send(request) });
    if (rematch) return [h("a", { href: `${LOBBY}/${rematch}` }, t("rematch.open"))];
    if (!turn && !result) {
      if (you) return [shareBox(game), action("cancel", { type: "resign" })];
      const onClick = () => this.#send({ type: "join", game, name: choices.name });
      return [nameField(), button({ label: t("accept"), kind: "primary", onClick })];
    }
    if (claim) {
      return [this.#countdown, claim === "now" && action("claim", { type: "claim" }, "primary")];
    }
    if (!you) return [];
    if (offer?.by === you) {
      return [h("p", {}, t(`offered.${offer.kind}`)), action("withdraw", { type: "decline" })];
    }
    if (offer) {
      const yes = action("accept", { type: "accept", seq, kind: offer.kind }, "primary");
      const answers = h("div", { class: "row" }, yes, action("decline", { type: "decline" }));
      return [h("p", {}, t(`offer.${offer.kind}`, { name: inline(state[offer.by]) })), answers];
    }
    return [declined?.by === you && h("p", {}, t(`declined.${declined.kind}`))];
  }
}
