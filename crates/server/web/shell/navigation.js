import { PAGES } from "../games.js";
import { catalog } from "./catalog.js";
import { fill, h } from "./dom.js";
import { icon } from "./icons.js";
import { t } from "./strings.js";

const links = catalog.map((game) => h("a", { href: `#/${game.name}` }));
const gameName = h("span");

/** The games. On a narrow screen they are a menu, which `gamesButton` opens. */
export const gamesNav = h("nav", { id: "games", class: "games", popover: "auto" }, ...links);
gamesNav.addEventListener("click", () => gamesNav.hidePopover());

export const gamesButton = h(
  "button",
  { type: "button", class: "button quiet games-button", popovertarget: "games" },
  gameName,
  icon("chevron"),
);

/** The pages of a game that has several. */
export const pagesNav = h("nav", { class: "pages", hidden: true });

/**
 * Marks the route's game and page, and names them in the window's title.
 * @param {import("./screen.js").Route} route
 */
export function showRoute(route) {
  const shown = catalog.findIndex((game) => game.name === route.game);
  for (const [index, link] of links.entries()) {
    link.ariaCurrent = index === shown ? "page" : null;
    link.textContent = catalog[index].t("title");
  }
  gamesNav.ariaLabel = t("games");
  const game = shown < 0 ? undefined : catalog[shown];
  gameName.textContent = game?.t("title") ?? t("games");

  const pages = (game && PAGES[game.name]) ?? [];
  const current = pages.find((page) => page === route.path.split("/")[0]) ?? "";
  const tab = (/** @type {string} */ page) =>
    h(
      "a",
      { href: `#/${route.game}${page && "/"}${page}`, "aria-current": page === current && "page" },
      game?.t(`page.${page || "play"}`),
    );
  pagesNav.hidden = pages.length === 0;
  pagesNav.ariaLabel = gameName.textContent;
  const hadFocus = pagesNav.contains(document.activeElement);
  fill(pagesNav, ...(pages.length ? ["", ...pages].map(tab) : []));
  if (hadFocus)
    /** @type {HTMLElement | null} */ (pagesNav.querySelector("[aria-current]"))?.focus();

  const names = [current && game?.t(`page.${current}`), game?.t("title"), t("name")];
  document.title = names.filter(Boolean).join(" · ");
}
