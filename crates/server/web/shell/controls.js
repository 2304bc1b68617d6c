import { h } from "./dom.js";
import { icon } from "./icons.js";
import { t } from "./strings.js";

/** @import { Child } from "./dom.js" */

/**
 * A labelled control. Setting `value` shows it without calling `onChange`.
 * @template T
 * @typedef {HTMLElement & {value: T}} Control
 */

/**
 * @template T
 * @typedef {{label: string, value: T, onChange?: (value: T) => void}} ControlOptions
 */

/**
 * @template T
 * @typedef {ControlOptions<T> & {options: {value: T, label: string}[]}} ChoiceOptions
 */

let groups = 0;

/**
 * @template T
 * @param {HTMLElement} element
 * @param {ControlOptions<T>} options
 * @param {{get: () => T, set: (value: T) => void}} access
 * @returns {Control<T>}
 */
function control(element, { value, onChange }, access) {
  access.set(value);
  element.addEventListener("input", () => onChange?.(access.get()));
  return /** @type {Control<T>} */ (Object.defineProperty(element, "value", access));
}

/**
 * @param {object} options
 * @param {string} options.label
 * @param {() => void} options.onClick
 * @param {import("./icons.js").Icon} [options.icon]
 * @param {boolean} [options.iconOnly] The label becomes a tooltip.
 * @param {"primary" | "quiet" | "danger"} [options.kind]
 */
export function button({ label, onClick, icon: shape, iconOnly, kind }) {
  const named = iconOnly ? { "aria-label": label, title: label } : {};
  const classes = ["button", kind, iconOnly && "icon-only"].filter(Boolean).join(" ");
  return h(
    "button",
    { type: "button", class: classes, onclick: () => onClick(), ...named },
    shape && icon(shape),
    !iconOnly && h("span", {}, label),
  );
}

/**
 * An on/off switch.
 * @param {ControlOptions<boolean>} options
 */
export function toggle(options) {
  const input = h("input", { type: "checkbox", role: "switch" });
  return control(h("label", { class: "toggle" }, h("span", {}, options.label), input), options, {
    get: () => input.checked,
    set: (value) => {
      input.checked = value;
    },
  });
}

/**
 * A few choices side by side.
 * @template T
 * @param {ChoiceOptions<T>} options
 */
export function segmented(options) {
  const name = `segmented-${++groups}`;
  const items = options.options.map((o) => ({ ...o, input: h("input", { type: "radio", name }) }));
  const element = h(
    "fieldset",
    { class: "field segmented" },
    h("legend", {}, options.label),
    h("div", {}, ...items.map(({ input, label }) => h("label", {}, input, h("span", {}, label)))),
  );
  return control(element, options, {
    get: () => items.find(({ input }) => input.checked)?.value ?? options.value,
    set: (value) => {
      for (const item of items) item.input.checked = item.value === value;
    },
  });
}

/**
 * A drop-down list.
 * @template T
 * @param {ChoiceOptions<T>} options
 */
export function select(options) {
  const choices = options.options;
  const list = h("select", {}, ...choices.map(({ label }) => h("option", {}, label)));
  return control(h("label", { class: "field" }, h("span", {}, options.label), list), options, {
    get: () => choices[list.selectedIndex]?.value ?? options.value,
    set: (value) => {
      list.selectedIndex = choices.findIndex((choice) => choice.value === value);
    },
  });
}

/**
 * A slider that shows its value.
 * @param {ControlOptions<number> & {min: number, max: number, step?: number, format?: (value: number) => string}} options
 */
export function slider(options) {
  const { label, min, max, step = 1, format = String } = options;
  const shown = h("span", { class: "reading", "aria-hidden": "true" });
  const show = () => {
    shown.textContent = input.ariaValueText = format(input.valueAsNumber);
  };
  const input = h("input", { type: "range", min, max, step, oninput: show });
  const element = h("label", { class: "field slider" }, h("span", {}, label), shown, input);
  return control(element, options, {
    get: () => input.valueAsNumber,
    set: (value) => {
      input.valueAsNumber = value;
      show();
    },
  });
}

/**
 * A titled box of a side panel.
 * @param {string | null} title
 * @param {Child[]} children
 */
export function panel(title, ...children) {
  return h("section", { class: "panel" }, title && h("h2", {}, title), ...children);
}

/**
 * Asks a question in a modal dialog, which goes when `owner` does.
 * @param {HTMLElement} owner
 * @param {{title: string, confirm: string, kind?: "primary" | "danger"}} options
 * @param {Child[]} content
 * @returns {Promise<boolean>} Whether the visitor confirmed.
 */
export function ask(owner, { title, confirm, kind = "primary" }, ...content) {
  const yes = button({ label: confirm, kind, onClick: () => dialog.close("yes") });
  const no = button({ label: t("cancel"), onClick: () => dialog.close() });
  yes.autofocus = true;
  /** @type {HTMLDialogElement} */
  const dialog = h(
    "dialog",
    { "aria-label": title },
    h("h2", {}, title),
    ...content,
    h("footer", {}, no, yes),
  );
  owner.append(dialog);
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.onclose = () => {
      dialog.remove();
      resolve(dialog.returnValue === "yes");
    };
  });
}
