import { h } from "../shell/dom.js";
import { number } from "../shell/i18n.js";

/** Below this the clock shows tenths, and turns red. */
const LOW_MS = 10_000;

/** @param {number} ms */
function reading(ms) {
  const two = { minimumIntegerDigits: 2 };
  if (ms < LOW_MS)
    return `${number(0)}:${number(Math.floor(ms / 100) / 10, { ...two, minimumFractionDigits: 1 })}`;
  const seconds = Math.floor(ms / 1000);
  const parts = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60, seconds % 60];
  const [first, ...rest] = parts[0] ? parts : parts.slice(1);
  return [number(first), ...rest.map((part) => number(part, two))].join(":");
}

/** One player's clock. It counts down by itself, but only the server ends a game. */
export class ClockFace {
  element = h("span", { class: "clock", role: "timer", dir: "ltr", hidden: true });
  #ms = 0;
  /** @type {number | null} When the reading was taken, while the clock runs. */
  #since = null;

  /** @param {AbortSignal} signal */
  constructor(signal) {
    const timer = setInterval(() => this.#since !== null && this.#draw(), 100);
    signal.addEventListener("abort", () => clearInterval(timer));
  }

  /**
   * @param {number | null} ms Null hides the clock.
   * @param {boolean} runs
   */
  show(ms, runs) {
    this.#ms = ms ?? 0;
    this.#since = runs ? performance.now() : null;
    this.element.hidden = ms === null;
    this.element.classList.toggle("running", runs);
    this.#draw();
  }

  get ms() {
    const passed = this.#since === null ? 0 : performance.now() - this.#since;
    return Math.max(0, Math.round(this.#ms - passed));
  }

  #draw() {
    this.element.textContent = reading(this.ms);
    this.element.classList.toggle("low", this.ms < LOW_MS);
  }
}
