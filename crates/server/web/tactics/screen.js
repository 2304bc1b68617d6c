import { fill, h, loadStyles } from "../shell/dom.js";
import { Screen } from "../shell/screen.js";
import { showCampaign } from "./campaign.js";
import { Editor } from "./editor.js";
import { readLink } from "./links.js";
import { Match } from "./match.js";
import { t } from "./strings.js";

await loadStyles(import.meta.resolve("./style.css"));

/** The campaign at `#/tactics`, a game at `puzzle/ID` or `play?map=`, and the `editor`. */
export default class TacticsScreen extends Screen {
  /**
   * @override
   * @param {import("../shell/screen.js").Route} route
   */
  mount({ path, params }) {
    /** @param {string} cause */
    const fail = (cause) => {
      const back = h("a", { href: "#/tactics" }, t("campaign"));
      fill(
        this,
        h("section", { class: "problem" }, h("h1", {}, t("link.failed")), h("p", {}, cause), back),
      );
    };
    const shared = path === "play" || params.has("map") ? readLink(params) : undefined;
    if (typeof shared === "string") fail(shared);
    else if (path === "editor")
      new Editor(this, shared && { map: shared.start, rules: shared.rules ?? "swamp" });
    else if (shared) new Match(this, shared, fail);
    else if (path.startsWith("puzzle/")) new Match(this, path.slice("puzzle/".length), fail);
    else showCampaign(this);
  }
}
