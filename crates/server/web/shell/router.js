import { GAMES, PAGES } from "../games.js";
import { adoptAddress } from "./address.js";
import { button } from "./controls.js";
import { h } from "./dom.js";
import { Home } from "./home.js";
import { translation } from "./i18n.js";
import { setMood } from "./music.js";
import { t } from "./strings.js";

/** @import { Route, Screen } from "./screen.js" */

/**
 * Routes live in the address's fragment, so the app works from any folder of any host.
 * @returns {Route}
 */
function currentRoute() {
  const [, game = "", path = "", query] =
    /^#\/?([^/?]*)\/?([^?]*)\??(.*)/.exec(location.hash) ?? [];
  return { game, path, params: new URLSearchParams(query) };
}

/**
 * @param {Route} route
 * @returns {Promise<Screen>}
 */
async function createScreen({ game, path }) {
  const [page] = path.split("/");
  const folder = PAGES[game]?.includes(page) ? [game, page] : [game];
  /** @type {typeof Screen} */
  const type = game ? (await import(`../${folder.join("/")}/screen.js`)).default : Home;
  const tag = `${folder.join("-") || "home"}-screen`;
  if (!customElements.get(tag)) customElements.define(tag, type);
  return new type();
}

/**
 * @param {string} title
 * @param {Node} remedy
 */
function problem(title, remedy) {
  return h("section", { class: "problem" }, h("h1", {}, title), remedy);
}

/**
 * Shows the screen that the address names, now and whenever it or the language changes.
 * @param {HTMLElement} outlet
 * @param {(route: Route) => void} onRoute
 */
export function startRouter(outlet, onRoute) {
  let visits = 0;
  const show = async () => {
    const visit = ++visits;
    const route = currentRoute();
    onRoute(route);
    setMood("calm");
    if (route.game && !GAMES.includes(route.game)) {
      outlet.replaceChildren(problem(t("missing.title"), h("a", { href: "#/" }, t("back"))));
      return;
    }
    try {
      const screen = await createScreen(route);
      if (visit !== visits) return;
      outlet.replaceChildren(screen);
      adoptAddress();
      scrollTo(0, 0);
      await screen.mount(route);
    } catch (cause) {
      console.error(cause);
      const retry = button({ label: t("failed.reload"), onClick: () => location.reload() });
      if (visit === visits) outlet.replaceChildren(problem(t("failed.title"), retry));
    }
  };
  addEventListener("barred", () => {
    const games = h("a", { href: "#/gomoku/online" }, t("barred.games"));
    outlet.replaceChildren(problem(t("barred.title"), games));
  });
  addEventListener("hashchange", show);
  translation.addEventListener("change", show);
  show();
}
