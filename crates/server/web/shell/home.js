import { Surface } from "./canvas.js";
import { catalog } from "./catalog.js";
import { fill, h } from "./dom.js";
import { icon } from "./icons.js";
import { Screen } from "./screen.js";
import { t } from "./strings.js";

/** The list of games. */
export class Home extends Screen {
  /** @override */
  mount() {
    fill(
      this,
      h("header", {}, h("h1", {}, t("home.headline")), h("p", {}, t("home.lead"))),
      h("div", { class: "game-cards" }, ...catalog.map((game) => this.#card(game))),
    );
  }

  /** @param {(typeof catalog)[number]} game */
  #card(game) {
    const cover = h("canvas", { "aria-hidden": "true" });
    import(`../${game.name}/cover.js`).then(({ default: paint }) => {
      new Surface(cover, this.signal, paint);
    });
    return h(
      "a",
      { class: "game-card", href: `#/${game.name}` },
      cover,
      h(
        "div",
        {},
        h("h2", {}, game.t("title")),
        h("p", {}, game.t("tagline")),
        h("span", { class: "go" }, t("home.play"), icon("arrow")),
      ),
    );
  }
}
