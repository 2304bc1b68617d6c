import { Surface } from "../shell/canvas.js";
import { Connection } from "../shell/connection.js";
import { button, select } from "../shell/controls.js";
import { fill, h } from "../shell/dom.js";
import { pickTextFile } from "../shell/files.js";
import { icon } from "../shell/icons.js";
import { toast } from "../shell/notices.js";
import { paintField } from "./art/painter.js";
import { keptGame, keptProgress } from "./kept.js";
import { linkTo } from "./links.js";
import { t } from "./strings.js";

/** @import { Lesson, Reply, Request } from "./messages.js" */

const DIFFICULTIES = /** @type {const} */ (["beginner", "easy", "medium", "hard", "expert"]);

/** @type {(id: string, part: "title" | "tip") => string} */
export const lessonText = (id, part) => t(/** @type {"sting.tip"} */ (`${id}.${part}`));

/**
 * The list of puzzles, with the ways to a fresh one and to the editor.
 * @param {import("../shell/screen.js").Screen} screen
 */
export function showCampaign(screen) {
  const progress = keptProgress.load();
  const options = DIFFICULTIES.map((value) => ({ value, label: t(value) }));
  const difficulty = select({ label: t("difficulty"), value: "medium", options });
  const fresh = button({
    label: t("generate"),
    icon: "bolt",
    onClick: () => {
      const seed = Math.floor(Math.random() * 2 ** 32);
      fresh.disabled = line.send({ type: "generate", difficulty: difficulty.value, seed });
      if (fresh.disabled) toast(t("generating"));
    },
  });

  const openFile = async () => {
    const file = await pickTextFile(".json,.txt,.map");
    if (file) line.send({ type: "open", start: file.text, rules: null, actions: [] });
  };

  /** @type {(lesson: Lesson, index: number) => HTMLElement} */
  const card = ({ id, field, rounds, difficulty: grade }, index) => {
    const canvas = h("canvas");
    new Surface(canvas, screen.signal, (pen, size) => paintField(pen, size, field));
    const state = progress[id];
    return h(
      "a",
      { class: "lesson", href: `#/tactics/puzzle/${id}` },
      canvas,
      state && h("span", { class: `stamp ${state}` }, icon("check"), t(state)),
      h("strong", {}, `${index + 1}. ${lessonText(id, "title")}`),
      h("span", { class: "soft" }, `${t(grade)} · ${t("rounds", { count: rounds })}`),
    );
  };

  /** @param {Lesson[]} lessons */
  const layOut = (lessons) => {
    const next = lessons.find(({ id }) => !progress[id]) ?? lessons[0];
    const link = keptGame.load()?.link;
    const count = lessons.filter(({ id }) => progress[id]).length;
    const go = (/** @type {string} */ address) => () => location.assign(address);
    const label = t(link || count ? "continue" : "start");
    const actions = h(
      "div",
      { class: "ways" },
      button({
        label,
        icon: "play",
        kind: "primary",
        onClick: go(link ?? `#/tactics/puzzle/${next?.id}`),
      }),
      button({ label: t("editor"), icon: "edit", onClick: go("#/tactics/editor") }),
      button({ label: t("open"), icon: "upload", onClick: openFile }),
      h("div", { class: "fresh" }, difficulty, fresh),
    );
    const intro = h(
      "div",
      {},
      h("h1", {}, t("campaign")),
      h("p", { class: "soft" }, t("progress", { count, total: lessons.length })),
      h("progress", { value: count, max: lessons.length, "aria-hidden": "true" }),
    );
    fill(
      screen,
      h(
        "div",
        { class: "campaign" },
        h("header", {}, intro, actions),
        h("div", { class: "lessons" }, ...lessons.map(card)),
      ),
    );
  };

  /** @type {Connection<Request, Reply>} */
  const line = new Connection("tactics", screen.signal, {
    onOpen: () => line.send({ type: "campaign" }),
    onReply: (reply) => {
      fresh.disabled = false;
      if (reply.type === "campaign") layOut(reply.lessons);
      if (reply.type === "view")
        location.assign(linkTo("play", { start: reply.saved, rules: null }));
      if (reply.type !== "generated") return;
      if (reply.map)
        location.assign(linkTo("play", { start: reply.map, rules: "swamp", rounds: reply.rounds }));
      else toast(t("generate.failed"), "error");
    },
  });
}
