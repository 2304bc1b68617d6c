/** @typedef {Node | string | null | undefined | false} Child */

/**
 * Makes an element. Text stays text: nothing here parses HTML.
 *
 * A property named `onclick` or the like is a listener; any other is an attribute, which `true`
 * sets empty and `false` or `undefined` leaves out.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string | number | boolean | undefined | ((event: any) => void)>} [properties]
 * @param {Child[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function h(tag, properties = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(properties)) {
    if (typeof value === "function") element.addEventListener(name.slice(2), value);
    else if (value === true) element.setAttribute(name, "");
    else if (value !== false && value !== undefined) element.setAttribute(name, String(value));
  }
  fill(element, ...children);
  return element;
}

/**
 * Replaces an element's children, skipping the absent ones.
 * @param {Element} element
 * @param {Child[]} children
 */
export function fill(element, ...children) {
  element.replaceChildren(...children.filter((child) => child !== false && child != null));
}

/**
 * Adds a style sheet to the page, and waits for it.
 * @param {string} url
 * @returns {Promise<void>}
 */
export function loadStyles(url) {
  return new Promise((resolve, reject) => {
    const onerror = () => reject(new Error(`can't load ${url}`));
    document.head.append(h("link", { rel: "stylesheet", href: url, onload: resolve, onerror }));
  });
}

/**
 * Whether a key press is free to be a shortcut: not typing, not in a dialog, not the browser's.
 * @param {KeyboardEvent} event
 */
export function isShortcut(event) {
  const typing = "input:not([type=checkbox], [type=radio], [type=range]), textarea, select, dialog";
  const isTaken = event.target instanceof Element && event.target.closest(typing) !== null;
  return !(isTaken || event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey);
}
