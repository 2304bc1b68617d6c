import { loadStyles } from "../../shell/dom.js";
import { Screen } from "../../shell/screen.js";
import { showLobby } from "./lobby.js";
import { OnlineTable } from "./table.js";

await Promise.all(
  ["../style.css", "./style.css"].map((name) => loadStyles(import.meta.resolve(name))),
);

/** The lobby at `#/gomoku/online`, and each game at `#/gomoku/online/ID`. */
export default class OnlineScreen extends Screen {
  /**
   * @override
   * @param {import("../../shell/screen.js").Route} route
   */
  mount({ path }) {
    const [, game] = path.split("/");
    if (game) new OnlineTable(this, game);
    else showLobby(this);
  }
}
