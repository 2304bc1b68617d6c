import { button, panel } from "../../shell/controls.js";
import { fill, h } from "../../shell/dom.js";
import { toast } from "../../shell/notices.js";
import { t as shell } from "../../shell/strings.js";
import { askChallenge } from "./challenge.js";
import { Line } from "./line.js";
import { t } from "./strings.js";
import { inline, LOBBY, nameField, termsLine } from "./words.js";

/** @import { Screen } from "../../shell/screen.js" */
/** @import { Listing } from "./messages.js" */

const REFRESH_MS = 2000;
const LISTS = /** @type {const} */ (["open", "mine", "running"]);

/** @param {Listing} listing */
function standing({ you, turn, result }) {
  if (!you) return t(turn ? "lobby.watch" : "lobby.play");
  if (result?.winner) return t(result.winner === you ? "lobby.won" : "lobby.lost");
  if (result) return t(["cancelled", "expired"].includes(result.reason) ? "off" : "lobby.drawn");
  if (!turn) return t("lobby.waiting");
  return t(turn === you ? "turn.yours" : "turn.theirs");
}

/** @param {Listing} listing */
function row(listing) {
  const { game, terms, you, turn } = listing;
  const names = [listing.first, listing.second].filter((name) => name !== null);
  const [first, second] = names.map((name) => inline({ name }));
  const title = second ? t("lobby.pair", { first, second }) : first;
  const link = h(
    "a",
    { href: `${LOBBY}/${game}` },
    h("strong", {}, title),
    h("span", { class: turn === you ? "badge" : "soft" }, standing(listing)),
    h("small", { class: "soft" }, termsLine(terms)),
  );
  return h("li", {}, link);
}

/**
 * Fills the screen with the challenges, the visitor's own games and those that can be watched.
 * @param {Screen} screen
 */
export function showLobby(screen) {
  const lists = LISTS.map((name) => ({ name, element: h("div"), drawn: "" }));
  const refresh = () => line.ask({ type: "lobby" });
  const line = new Line("", screen.signal, {
    onOpen: () => {
      trouble.hidden = true;
      refresh();
    },
    onRefused: (cause) => {
      trouble.hidden = false;
      trouble.textContent = cause;
    },
    onReply: (reply) => {
      if (reply.type === "error") toast(reply.message, "error");
      if (reply.type === "game") location.hash = `${LOBBY}/${reply.game}`;
      if (reply.type !== "lobby") return;
      for (const list of lists) {
        const games = reply[list.name].filter(({ you }) => list.name === "mine" || !you);
        // Drawing the same again would take the keyboard's focus away.
        if (list.drawn === JSON.stringify(games)) continue;
        list.drawn = JSON.stringify(games);
        const none = h("p", { class: "soft none" }, t(`lobby.${list.name}.none`));
        fill(list.element, games.length ? h("ul", {}, ...games.map(row)) : none);
      }
    },
  });
  const timer = setInterval(() => document.hidden || refresh(), REFRESH_MS);
  screen.signal.addEventListener("abort", () => clearInterval(timer));

  const create = async () => {
    const request = await askChallenge(screen);
    if (request && !(await line.ask(request))) toast(shell("offline"), "error");
  };
  const trouble = h("p", { class: "trouble", role: "alert", hidden: true });
  const header = h(
    "header",
    {},
    h("div", {}, h("h1", {}, t("title")), h("p", { class: "soft" }, t("intro")), trouble),
    nameField(),
    button({ label: t("new"), icon: "plus", kind: "primary", onClick: create }),
  );
  const panels = lists.map(({ name, element }) => panel(t(`lobby.${name}`), element));
  fill(screen, h("div", { class: "lobby" }, header, ...panels));
}
