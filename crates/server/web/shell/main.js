import { button } from "./controls.js";
import { h } from "./dom.js";
import { gamesButton, gamesNav, pagesNav, showRoute } from "./navigation.js";
import { notices } from "./notices.js";
import { startRouter } from "./router.js";
import { t } from "./strings.js";
import { toggleScheme } from "./theme.js";
import { checkIn } from "./visit.js";

const outlet = h("main");

document.body.append(
  h(
    "header",
    { class: "top-bar" },
    h("a", { class: "brand", href: "#/" }, h("img", { src: "icon.svg", alt: "" }), t("name")),
    gamesButton,
    gamesNav,
    pagesNav,
    button({
      label: t("scheme.toggle"),
      icon: "contrast",
      iconOnly: true,
      kind: "quiet",
      onClick: toggleScheme,
    }),
  ),
  outlet,
  notices,
);

await checkIn();
startRouter(outlet, showRoute);
