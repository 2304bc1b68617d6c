import { button } from "../../shell/controls.js";
import { fill, h } from "../../shell/dom.js";
import { upload } from "../club/files.js";
import { t } from "./strings.js";

/** @import { Chunk, Report } from "./messages.js" */

const MAX_PROBLEMS = 100;

/** Sends files one after another, and tells what became of them. */
export class Importer {
  element = h("section", { class: "panel report", role: "status", hidden: true });
  #send;
  #onDone;
  /** @type {{file: File, encoding: string}[]} The first is being imported. */
  #queue = [];
  /** @type {Report[]} */
  #reports = [];

  /**
   * @param {(chunk: Chunk) => boolean} send
   * @param {() => void} onDone
   */
  constructor(send, onDone) {
    this.#send = send;
    this.#onDone = onDone;
  }

  get isBusy() {
    return this.#queue.length > 0;
  }

  /**
   * @param {File[]} files
   * @param {string} encoding
   */
  add(files, encoding) {
    const wasIdle = !this.isBusy;
    this.#queue.push(...files.map((file) => ({ file, encoding })));
    if (!wasIdle || !this.isBusy) return;
    this.#reports = [];
    this.#begin();
  }

  /** @param {number} count */
  showProgress(count) {
    const name = this.#queue[0]?.file.name;
    if (name) this.#show(t(count ? "import.progress" : "import.reading", { name, count }));
  }

  /** @param {Report} report */
  finish(report) {
    if (!this.#queue.shift()) return;
    this.#reports.push(report);
    if (this.isBusy) {
      this.#begin();
      return;
    }
    const sentences = /** @type {const} */ (["added", "duplicates", "bad"]).flatMap((kind) => {
      const count = this.#reports.reduce((sum, each) => sum + each[kind], 0);
      return count || kind === "added" ? t(`import.${kind}`, { count }) : [];
    });
    this.#show(sentences.join(" "));
    this.#onDone();
  }

  /** @param {string} cause Why the present file can't be imported. */
  fail(cause) {
    const name = this.#queue[0]?.file.name ?? "";
    this.finish({ name, added: 0, duplicates: 0, bad: 1, problems: [cause] });
  }

  async #begin() {
    const [current] = this.#queue;
    this.showProgress(0);
    try {
      await upload(current.file, current.encoding, (chunk) => {
        if (this.#queue[0] === current && !this.#send(chunk)) this.fail(t("import.interrupted"));
        return this.#queue[0] === current;
      });
    } catch (error) {
      if (this.#queue[0] === current) this.fail(/** @type {Error} */ (error).message);
    }
  }

  /** @param {string} summary */
  #show(summary) {
    const problems = this.#reports.flatMap(({ name, problems }) =>
      problems.map((cause) => t("import.problem", { name, cause })),
    );
    const items = problems.slice(0, MAX_PROBLEMS).map((problem) => h("li", {}, problem));
    const close = button({
      label: t("import.close"),
      icon: "close",
      iconOnly: true,
      kind: "quiet",
      onClick: () => {
        this.element.hidden = true;
      },
    });
    this.element.hidden = false;
    fill(
      this.element,
      h("header", {}, h("strong", {}, summary), !this.isBusy && close),
      items.length > 0 && h("ul", { tabindex: 0 }, ...items),
    );
  }
}
