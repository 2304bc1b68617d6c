import { button } from "../../shell/controls.js";
import { h } from "../../shell/dom.js";
import { toast } from "../../shell/notices.js";
import { t } from "./strings.js";
import { LOBBY } from "./words.js";

/**
 * A game's link, to copy or to scan. It gives no seat away.
 * @param {string} game
 */
export function shareBox(game) {
  const link = new URL(`${LOBBY}/${game}`, document.baseURI).href;
  const text = h("input", {
    type: "text",
    readonly: true,
    value: link,
    dir: "ltr",
    "aria-label": t("link"),
    onfocus: () => text.select(),
  });
  const copy = async () => {
    text.select();
    // A club's plain http address has no `navigator.clipboard`.
    if (navigator.clipboard) await navigator.clipboard.writeText(link);
    else document.execCommand("copy");
    toast(t("link.copied"));
  };
  const isLocal = /^(localhost|127\.[\d.]+|\[::1\]|0\.0\.0\.0)$/.test(location.hostname);
  return h(
    "div",
    { class: "share" },
    h("img", { src: `qr.svg?${encodeURIComponent(link)}`, alt: t("link.qr") }),
    text,
    button({ label: t("link.copy"), icon: "link", kind: "primary", onClick: copy }),
    isLocal && h("p", { class: "soft" }, t("link.local")),
  );
}
