import { button } from "../shell/controls.js";
import { fill, h, isShortcut } from "../shell/dom.js";
import { setMood } from "../shell/music.js";
import { Film, seconds, TICK_MS } from "./film.js";
import { named, t } from "./strings.js";

/** @import { Frame, Layout, Request } from "./messages.js" */

/** @type {Record<string, string>} */
const KEYS = {
  ArrowLeft: "L",
  KeyA: "L",
  ArrowRight: "R",
  KeyD: "R",
  ArrowDown: "D",
  KeyS: "D",
  ShiftLeft: "S",
  ShiftRight: "S",
  KeyX: "S",
  ArrowUp: "J",
  Space: "J",
  KeyW: "J",
  KeyZ: "J",
};
/** @type {Record<string, string>} */
const PAD_SIGNS = { L: "←", D: "↓", R: "→" };
/** Steps that may await their frames. */
const IN_FLIGHT = 3;

/** The visitor's own game: keys and touches go to the server, a tick at a time. */
export class Play {
  /** @type {Film | null} */
  film = null;
  isActive = false;
  banner = h("div", { class: "banner", role: "status" });
  /** @type {Map<string | number, string>} The button held by each key or finger. */
  #held = new Map();
  /** @type {Set<string>} Pressed since the last tick, so that no tap is missed. */
  #tapped = new Set();
  #clockMs = 0;
  #host;

  /**
   * @param {AbortSignal} signal
   * @param {{send: (request: Request) => boolean, redraw: () => void, onWatch: (film: Film) => void, onNext: () => void}} host
   */
  constructor(signal, host) {
    this.#host = host;
    addEventListener("keydown", (event) => this.#keyDown(event), { signal });
    addEventListener("keyup", (event) => this.#held.delete(event.code), { signal });
    addEventListener("blur", () => this.#releaseKeys(), { signal });
    const restart = button({
      label: t("restart"),
      icon: "restart",
      iconOnly: true,
      onClick: () => this.restart(),
    });
    this.controls = h(
      "div",
      { class: "play-controls" },
      h(
        "div",
        { class: "pad", dir: "ltr" },
        ...[..."LDRSJ"].map((letter) => this.#padButton(letter)),
      ),
      h("div", { class: "row" }, restart, h("p", { class: "soft keys" }, t("keys"))),
    );
  }

  restart() {
    setMood("calm");
    this.film = null;
    this.#tapped.clear();
    this.#host.send({ type: "restart" });
  }

  /**
   * @param {Layout} layout
   * @param {Frame} frame
   * @param {boolean} restarted
   */
  receive(layout, frame, restarted) {
    if (restarted) {
      this.film = new Film(layout, [frame], []);
      fill(this.banner, h("p", { class: "prompt" }, t("ready")));
    } else if (this.film && !this.#isOver()) {
      this.film.frames.push(frame);
    } else {
      return;
    }
    if (this.#isOver()) this.#announce(this.film, frame);
    this.#host.redraw();
  }

  /**
   * Asks for the ticks that are due, and gives the moment to draw.
   * @param {number} nowMs
   */
  advance(nowMs) {
    const film = this.film;
    if (!film) return null;
    const isIdle = this.#isOver() || (film.actions.length === 0 && !this.#tapped.size);
    if (isIdle) {
      this.#clockMs = nowMs - TICK_MS;
      return { moment: film.at(film.length), tick: film.length, isMoving: false };
    }
    // After a hidden tab or a stall, the game goes on from where it was.
    this.#clockMs = Math.max(this.#clockMs, nowMs - IN_FLIGHT * TICK_MS);
    if (film.actions.length === 0) this.#clockMs = nowMs - TICK_MS;
    while (nowMs - this.#clockMs >= TICK_MS && film.actions.length - film.length < IN_FLIGHT) {
      const down = new Set([...this.#held.values(), ...this.#tapped]);
      const buttons = [..."LRDSJ"].filter((letter) => down.has(letter)).join("");
      if (!this.#host.send({ type: "step", buttons })) break;
      if (film.actions.push(buttons) === 1) fill(this.banner);
      this.#tapped.clear();
      this.#clockMs += TICK_MS;
    }
    // Half a tick behind the clock, so that the frame drawn towards has arrived.
    const due = film.actions.length - 1.5 + (nowMs - this.#clockMs) / TICK_MS;
    const tick = Math.max(0, Math.min(film.length, due));
    return { moment: film.at(tick), tick, isMoving: true };
  }

  #releaseKeys() {
    for (const code of Object.keys(KEYS)) this.#held.delete(code);
  }

  #isOver() {
    return this.film?.frame(this.film.length).outcome !== "running";
  }

  /**
   * @param {Film} film
   * @param {Frame} last
   */
  #announce(film, last) {
    film.actions.length = film.length;
    const won = last.outcome === "win";
    setMood(won ? "bright" : "sad");
    const again = button({
      label: t("again"),
      kind: won ? undefined : "primary",
      onClick: () => this.restart(),
    });
    const next = button({ label: t("next"), kind: "primary", onClick: this.#host.onNext });
    const watch = button({ label: t("watchMine"), onClick: () => this.#host.onWatch(film) });
    const detail = t("won.detail", { seconds: seconds(film.length), coins: last.coins });
    const actions = h("div", { class: "row" }, watch, again, won && next);
    fill(
      this.banner,
      h(
        "div",
        { class: "card" },
        h("h2", {}, t(won ? "won" : "lost")),
        h("p", {}, detail),
        actions,
      ),
    );
  }

  /** @param {KeyboardEvent} event */
  #keyDown(event) {
    if (!this.isActive || !isShortcut(event)) return;
    const letter = KEYS[event.code];
    // Controls keep the keys that work them.
    const isOnControl =
      event.target instanceof Element && event.target.closest(".side input, .side button, a");
    if (
      event.code === "KeyR" ||
      (event.code === "Enter" && this.#isOver() && event.target instanceof HTMLCanvasElement)
    ) {
      this.restart();
    } else if (letter && !isOnControl && !this.#isOver()) {
      event.preventDefault();
      if (!event.repeat) this.#press(event.code, letter);
    }
  }

  /**
   * @param {string | number} source
   * @param {string} letter
   */
  #press(source, letter) {
    this.#held.set(source, letter);
    this.#tapped.add(letter);
    this.#host.redraw();
  }

  /** @param {string} letter */
  #padButton(letter) {
    const label = named(`pad.${letter}`);
    const element = h(
      "button",
      { type: "button", tabindex: -1, "aria-label": label },
      PAD_SIGNS[letter] ?? label,
    );
    element.oncontextmenu = (event) => event.preventDefault();
    if (letter === "S") {
      // Two thumbs can't hold three buttons, so running stays on.
      element.ariaPressed = "false";
      element.onpointerdown = () => {
        const isOn = !this.#held.delete("run");
        if (isOn) this.#press("run", letter);
        element.ariaPressed = String(isOn);
      };
      return element;
    }
    element.onpointerdown = element.onpointerenter = (event) => {
      if (!(event.buttons & 1)) return;
      // Without capture, a thumb can slide from one button to the next.
      if (element.hasPointerCapture(event.pointerId))
        element.releasePointerCapture(event.pointerId);
      this.#press(event.pointerId, letter);
    };
    element.onpointerup =
      element.onpointerleave =
      element.onpointercancel =
        (event) => {
          this.#held.delete(event.pointerId);
        };
    return element;
  }
}
