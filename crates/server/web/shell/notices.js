import { h } from "./dom.js";
import { icon } from "./icons.js";
import { t } from "./strings.js";

const SHOWN_MS = { info: 4000, error: 10000 };
const MAX_TOASTS = 3;

const offline = h("p", { class: "toast offline", role: "status", hidden: true });
const toasts = h("div", { class: "toasts" });

/** The corner of the page where notices appear. */
export const notices = h("div", { class: "notices" }, offline, toasts);

/**
 * Shows a short message for a while.
 * @param {string} message
 * @param {"info" | "error"} [kind]
 */
export function toast(message, kind = "info") {
  for (const shown of [...toasts.children]) if (shown.textContent === message) shown.remove();
  if (toasts.childElementCount === MAX_TOASTS) toasts.firstElementChild?.remove();
  const dismiss = () => element.remove();
  const element = h(
    "div",
    { class: `toast ${kind}`, role: kind === "error" ? "alert" : "status" },
    h("span", {}, message),
    h("button", { type: "button", "aria-label": t("dismiss"), onclick: dismiss }, icon("close")),
  );
  toasts.append(element);
  setTimeout(dismiss, SHOWN_MS[kind]);
}

/** @param {boolean} isOffline */
export function showOffline(isOffline) {
  offline.hidden = !isOffline;
  offline.textContent = isOffline ? t("offline") : "";
}
