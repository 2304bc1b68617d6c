import { button, panel, segmented, slider, toggle } from "../shell/controls.js";
import { fill, h } from "../shell/dom.js";
import { tenths } from "../shell/i18n.js";
import { TICK_MS } from "./film.js";
import { t } from "./strings.js";

/** @import { Judgement, Rules } from "./messages.js" */
/** @import { Overlays } from "./kept.js" */

const SHOWN_WARNINGS = 2;

/** The verdict on the open level, and the offer to repair it. */
export class VerdictPanel {
  #heading = h("h3", {}, t("verdict.pending"));
  #reason = h("p");
  #figures = h("p", { class: "soft" });
  #warnings = h("ul", { class: "warnings" });
  #repair;

  /** @param {() => boolean} onRepair Returns whether the request was sent. */
  constructor(onRepair) {
    const onClick = () => {
      this.#repair.disabled = onRepair();
    };
    this.#repair = button({ label: t("repair"), icon: "hint", kind: "primary", onClick });
    this.#repair.hidden = true;
    const status = h("div", { role: "status" }, this.#heading, this.#reason, this.#figures);
    this.element = panel(null, status, this.#warnings, this.#repair);
    this.element.classList.add("verdict");
  }

  /**
   * Keeps the last verdict, faded, so that painting doesn't make the page jump.
   * @param {string[]} warnings
   */
  await(warnings) {
    this.element.ariaBusy = "true";
    this.#repair.disabled = true;
    const more = warnings.length - SHOWN_WARNINGS;
    const shown = [
      ...warnings.slice(0, SHOWN_WARNINGS),
      ...(more > 0 ? [t("moreWarnings", { count: more })] : []),
    ];
    fill(this.#warnings, ...shown.map((warning) => h("li", {}, warning)));
  }

  /** @param {Judgement} judgement */
  show({ verdict, reason, glitch, seconds, completion, jumps, nodes }) {
    this.element.ariaBusy = "false";
    this.element.dataset.verdict = verdict;
    this.#heading.textContent = t(`verdict.${verdict}`);
    const sentence = `${reason.charAt(0).toUpperCase()}${reason.slice(1)}.`;
    this.#reason.textContent = {
      winnable: glitch ? sentence : t("verdict.won", { seconds: tenths(seconds) }),
      unwinnable: t("verdict.proved", { reason }),
      unknown: sentence,
    }[verdict];
    this.#figures.textContent = t("verdict.figures", {
      percent: Math.floor(completion * 100),
      jumps,
      nodes,
    });
    this.#repair.hidden = verdict === "winnable";
    this.allowRepair();
  }

  allowRepair() {
    this.#repair.disabled = false;
  }
}

/**
 * @param {Rules} rules Changed in place.
 * @param {() => void} onChange
 */
export function rulesPanel(rules, onChange) {
  /** @type {<Key extends keyof Rules>(key: Key) => {value: Rules[Key], onChange: (value: Rules[Key]) => void}} */
  const bind = (key) => ({
    value: rules[key],
    onChange(value) {
      rules[key] = value;
      onChange();
    },
  });
  const forms = /** @type {const} */ (["small", "large", "fire"]);
  const limits = /** @type {const} */ (["noRunning", "noHighJump", "noHarm", "noGlitch"]);
  const format = (/** @type {number} */ ticks) => t("hold.reading", { ms: ticks * TICK_MS });
  return panel(
    t("rules"),
    segmented({
      label: t("form"),
      options: forms.map((value) => ({ value, label: t(`form.${value}`) })),
      ...bind("form"),
    }),
    ...limits.map((key) => toggle({ label: t(key), ...bind(key) })),
    slider({ label: t("hold"), min: 1, max: 10, format, ...bind("hold") }),
  );
}

/**
 * @param {Overlays} overlays Changed in place.
 * @param {() => void} onChange
 */
export function overlaySwitches(overlays, onChange) {
  const switches = /** @type {const} */ (["route", "search", "reach"]).map((key) => {
    const flip = (/** @type {boolean} */ value) => {
      overlays[key] = value;
      onChange();
    };
    return toggle({ label: t(`overlay.${key}`), value: overlays[key], onChange: flip });
  });
  return h("div", { class: "switches" }, ...switches);
}
