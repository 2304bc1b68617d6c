import { preferences } from "./preferences.js";

const systemDark = matchMedia("(prefers-color-scheme: dark)");
const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");
const root = document.documentElement;

/** @type {Map<string, string>} */
const colours = new Map();

/** Dispatches `change` when the design tokens have new values. */
export const theme = new EventTarget();

export const isDark = () => root.dataset.scheme === "dark";

export const prefersReducedMotion = () => reducedMotion.matches;

export const toggleScheme = () => preferences.change({ scheme: isDark() ? "light" : "dark" });

/**
 * A colour token's present value, in a form that a canvas takes.
 * @param {string} token Such as `--accent`, declared on `:root`.
 */
export function colour(token) {
  let value = colours.get(token);
  if (!value) {
    // Only a real property resolves `light-dark()`.
    const probe = root.appendChild(document.createElement("span"));
    probe.style.color = `var(${token})`;
    value = getComputedStyle(probe).color;
    probe.remove();
    colours.set(token, value);
  }
  return value;
}

function apply() {
  root.dataset.look = preferences.values.look;
  root.dataset.scheme = preferences.values.scheme ?? (systemDark.matches ? "dark" : "light");
  colours.clear();
  theme.dispatchEvent(new Event("change"));
}

systemDark.addEventListener("change", apply);
preferences.addEventListener("change", apply);
apply();
