import { catalog } from "./catalog.js";
import { button } from "./controls.js";
import { h } from "./dom.js";
import { notices } from "./notices.js";
import { startRouter } from "./router.js";
import { t } from "./strings.js";
import { toggleScheme } from "./theme.js";

const links = catalog.map((game) => h("a", { href: `#/${game.name}` }, game.t("title")));
const outlet = h("main");

document.body.append(
  h(
    "header",
    { class: "top-bar" },
    h("a", { class: "brand", href: "#/" }, h("img", { src: "icon.svg", alt: "" }), t("name")),
    h("nav", { "aria-label": t("games") }, ...links),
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

startRouter(outlet, (route) => {
  const shown = catalog.findIndex((game) => game.name === route.game);
  for (const [index, link] of links.entries()) link.ariaCurrent = index === shown ? "page" : null;
  document.title = [catalog[shown]?.t("title"), t("name")].filter(Boolean).join(" · ");
});
