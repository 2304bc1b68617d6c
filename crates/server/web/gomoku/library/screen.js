import { rewriteAddress } from "../../shell/address.js";
import { Connection } from "../../shell/connection.js";
import { ask, button, panel, select } from "../../shell/controls.js";
import { fill, h, loadStyles } from "../../shell/dom.js";
import { download } from "../../shell/files.js";
import { toast } from "../../shell/notices.js";
import { Screen } from "../../shell/screen.js";
import { acceptDrops, ENCODINGS, pickFiles, RECORD_FILES } from "../club/files.js";
import { CLUB, FORMATS } from "../club/page.js";
import { card, nameOf } from "./card.js";
import { Filters } from "./filters.js";
import { Importer } from "./importer.js";
import { t } from "./strings.js";

/** @import { Game, Reply, Request } from "./messages.js" */

await loadStyles(import.meta.resolve("./style.css"));

/** The games that were played or imported. */
export default class LibraryScreen extends Screen {
  /** @type {Connection<Request, Reply>} */
  #line = new Connection("gomoku/library", this.signal, {
    onOpen: () => {
      if (this.#importer.isBusy) this.#importer.fail(t("import.interrupted"));
      this.#search(this.#page);
    },
    onReply: (reply) => this.#receive(reply),
    onBytes: (file) => download(`gomoku-library.${this.#format.value}`, file),
    onError: (cause) =>
      this.#importer.isBusy ? this.#importer.fail(cause) : toast(cause, "error"),
  });
  #importer = new Importer(
    (chunk) => this.#line.send({ type: "import", ...chunk }),
    () => this.#search(0),
  );
  /** @type {Filters | undefined} */
  #filters;
  #page = 0;
  #total = 0;

  #count = h("span", { class: "badge", role: "status" });
  #results = h("div", { class: "results" });
  #pageNumber = h("span", { class: "soft" });
  #newer = button({ label: t("previous"), onClick: () => this.#turn(-1) });
  #older = button({ label: t("next"), onClick: () => this.#turn(1) });
  #pager = h("div", { class: "pager", hidden: true }, this.#newer, this.#pageNumber, this.#older);
  #export = button({ label: t("export"), icon: "download", onClick: () => this.#askExport() });
  #format = select({ label: t("export.format"), value: FORMATS[0].value, options: FORMATS });
  #encoding = select({
    label: t("encoding"),
    value: "",
    options: ["", ...ENCODINGS].map((value) => ({ value, label: value || t("encoding.declared") })),
  });

  /**
   * @override
   * @param {import("../../shell/screen.js").Route} route
   */
  mount({ params }) {
    this.#page = Math.max(0, Math.min(Number(params.get("page")) | 0, 1e6) - 1);
    this.#filters = new Filters(params, this.signal, () => this.#search(0));
    const take = (/** @type {File[]} */ files) => this.#importer.add(files, this.#encoding.value);
    acceptDrops(this, t("import.drop"), take);
    const importButton = button({
      label: t("import"),
      icon: "upload",
      kind: "primary",
      onClick: async () => take(await pickFiles({ accept: RECORD_FILES, multiple: true })),
    });
    this.classList.add(CLUB);
    fill(
      this,
      h("header", {}, h("h1", {}, t("title")), this.#count, this.#export, importButton),
      h("div", { class: "filters" }, this.#filters.element, panel(null, this.#encoding)),
      h("div", { class: "games" }, this.#importer.element, this.#results, this.#pager),
    );
  }

  /** @param {number} page */
  #search(page) {
    if (this.#filters) this.#line.send({ type: "search", filter: this.#filters.filter, page });
  }

  /** @param {number} pages */
  #turn(pages) {
    this.#search(this.#page + pages);
    this.#results.parentElement?.scrollIntoView();
  }

  /** @param {Reply} reply */
  #receive(reply) {
    if (reply.type === "found") this.#show(reply);
    else if (reply.type === "reading") this.#importer.showProgress(reply.games);
    else if (reply.type === "imported") this.#importer.finish(reply);
    else if (reply.type === "deleted") this.#search(this.#page);
    else if (reply.type === "exported") {
      const { dropped, skipped } = reply;
      if (dropped.length) toast(t("export.dropped", { things: dropped.join(", ") }));
      if (skipped) toast(t("export.skipped", { count: skipped }), "error");
    } else {
      if (this.#importer.isBusy) this.#importer.fail(reply.cause);
      this.#explain(t("unavailable"), reply.cause);
    }
  }

  /** @param {Extract<Reply, {type: "found"}>} found */
  #show({ total, page, pages, games }) {
    [this.#page, this.#total] = [page, total];
    const params = this.#filters?.params ?? new URLSearchParams();
    const reason = params.size ? "none" : "empty";
    if (page) params.set("page", `${page + 1}`);
    rewriteAddress(`#/gomoku/library${params.size ? "?" : ""}${params}`);

    this.#count.textContent = t("count", { count: total });
    this.#export.disabled = total === 0;
    this.#pager.hidden = pages === 1;
    this.#pageNumber.textContent = t("page", { page: page + 1, pages });
    this.#newer.disabled = page === 0;
    this.#older.disabled = page + 1 === pages;
    const cards = games.map((game) => card(game, () => this.#askDelete(game)));
    if (total) fill(this.#results, h("ul", {}, ...cards));
    else this.#explain(t(`${reason}.title`), t(reason));
  }

  /**
   * @param {string} title
   * @param {string} text
   */
  #explain(title, text) {
    const words = [h("h2", {}, title), h("p", { class: "soft" }, text)];
    fill(this.#results, h("div", { class: "nothing" }, ...words));
  }

  /** @param {Game} game */
  async #askDelete(game) {
    const question = { title: t("delete.ask"), confirm: t("delete.confirm") };
    if (await ask(this, { ...question, kind: "danger" }, h("p", {}, nameOf(game)))) {
      this.#line.send({ type: "delete", id: game.id });
    }
  }

  async #askExport() {
    const question = { title: t("export.title", { count: this.#total }), confirm: t("export") };
    if (this.#filters && (await ask(this, question, this.#format))) {
      this.#line.send({ type: "export", filter: this.#filters.filter, format: this.#format.value });
    }
  }
}
