import { button } from "../shell/controls.js";
import { h } from "../shell/dom.js";
import { prefersReducedMotion } from "../shell/theme.js";
import { seconds, TICK_MS } from "./film.js";
import { t } from "./strings.js";

/** @import { Film } from "./film.js" */

/** The longest stall, such as a hidden tab, that a replay plays through. */
const LONGEST_STEP_MS = 100;

/** A replay, and the controls to play and scrub it. */
export class Watch {
  /** @type {Film | null} */
  film = null;
  #tick = 0;
  #isPlaying = false;
  #lastMs = 0;
  #redraw;
  #scrubber = h("input", { type: "range", min: 0, max: 0, "aria-label": t("position") });
  #play = button({
    label: t("play"),
    icon: "play",
    iconOnly: true,
    kind: "primary",
    onClick: () => this.#setPlaying(true),
  });
  #pause = button({
    label: t("pause"),
    icon: "pause",
    iconOnly: true,
    kind: "primary",
    onClick: () => this.#setPlaying(false),
  });
  #lamps = [..."LRDSJ"].map((letter) => h("kbd", {}, letter));

  /**
   * @param {() => void} redraw
   * @param {(film: Film) => void} onSave
   */
  constructor(redraw, onSave) {
    this.#redraw = redraw;
    this.#scrubber.oninput = () => this.#seek(this.#scrubber.valueAsNumber);
    const onClick = () => this.film && onSave(this.film);
    this.controls = h(
      "div",
      { class: "transport", dir: "ltr" },
      this.#play,
      this.#pause,
      this.#scrubber,
      h("span", { class: "lamps", "aria-hidden": "true" }, ...this.#lamps),
      button({ label: t("saveRun"), icon: "download", iconOnly: true, onClick }),
    );
    this.show(null);
  }

  /** @param {Film | null} film */
  show(film) {
    this.film = film;
    this.#tick = 0;
    this.#scrubber.max = String(film?.length ?? 0);
    this.#setPlaying(film !== null && !prefersReducedMotion());
  }

  /**
   * Goes to where the run comes nearest to an x.
   * @param {number} x
   */
  seekPlace(x) {
    const distances = this.film?.frames.map(({ hero }) => Math.abs(hero.x - x)) ?? [0];
    this.#seek(distances.indexOf(Math.min(...distances)));
  }

  /** @param {number} nowMs */
  advance(nowMs) {
    const film = this.film;
    if (!film) return null;
    if (this.#isPlaying) {
      this.#tick = Math.min(
        film.length,
        this.#tick + Math.min(nowMs - this.#lastMs, LONGEST_STEP_MS) / TICK_MS,
      );
      if (this.#tick === film.length) this.#setPlaying(false);
    }
    this.#lastMs = nowMs;
    const tick = this.#tick;
    this.#scrubber.valueAsNumber = Math.round(tick);
    this.#scrubber.ariaValueText = t("clock", { seconds: seconds(tick) });
    const held = film.actions[Math.ceil(tick) - 1] ?? "";
    for (const lamp of this.#lamps) lamp.classList.toggle("on", held.includes(lamp.textContent));
    return { moment: film.at(tick), tick, isMoving: this.#isPlaying };
  }

  /** @param {number} tick */
  #seek(tick) {
    this.#tick = tick;
    this.#setPlaying(false);
  }

  /** @param {boolean} isPlaying */
  #setPlaying(isPlaying) {
    if (isPlaying && this.#tick === this.film?.length) this.#tick = 0;
    const hadFocus = [this.#play, this.#pause].some(
      (control) => control === document.activeElement,
    );
    this.#isPlaying = this.#play.hidden = isPlaying;
    this.#pause.hidden = !isPlaying;
    if (hadFocus) (isPlaying ? this.#pause : this.#play).focus();
    this.#redraw();
  }
}
