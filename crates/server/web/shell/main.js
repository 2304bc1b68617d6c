import { button } from "./controls.js";
import { fill, h } from "./dom.js";
import { translation } from "./i18n.js";
import { gamesButton, gamesNav, pagesNav, showRoute } from "./navigation.js";
import { notices } from "./notices.js";
import { startRouter } from "./router.js";
import { openSettings, settingsDialog } from "./settings.js";
import { t } from "./strings.js";
import { toggleScheme } from "./theme.js";
import { checkIn } from "./visit.js";

const [bar, outlet] = [h("header", { class: "top-bar" }), h("main")];

function layBar() {
  /** @type {(label: string, icon: import("./icons.js").Icon, onClick: () => void) => HTMLElement} */
  const tool = (label, icon, onClick) =>
    button({ label, icon, iconOnly: true, kind: "quiet", onClick });
  fill(
    bar,
    h("a", { class: "brand", href: "#/" }, h("img", { src: "icon.svg", alt: "" }), t("name")),
    gamesButton,
    gamesNav,
    pagesNav,
    h(
      "div",
      { class: "tools" },
      tool(t("scheme.toggle"), "contrast", toggleScheme),
      tool(t("settings"), "sliders", openSettings),
    ),
  );
}

layBar();
translation.addEventListener("change", layBar);
document.body.append(bar, outlet, notices, settingsDialog);

await checkIn();
startRouter(outlet, showRoute);
