import { rewriteAddress } from "../../shell/address.js";
import { Connection } from "../../shell/connection.js";
import { download } from "../../shell/files.js";
import { toast } from "../../shell/notices.js";
import { upload } from "../club/files.js";
import { keptStudy } from "./kept.js";
import { t } from "./strings.js";

/** @import { Reply, Request } from "./messages.js" */

/** @param {URLSearchParams} params */
function linkRequest(params) {
  const [moves, black, white, turn, rule, size, opening] =
    "moves black white turn rule size opening".split(" ").map((name) => params.get(name) ?? "");
  return /** @type {const} */ ({ type: "link", moves, black, white, turn, rule, size, opening });
}

/** The line to the server. It opens records, and keeps the present one across reloads. */
export class Session {
  #stored = keptStudy.load();
  /** @type {Connection<Request, Reply>} */
  #line;
  /** @type {URLSearchParams} What the address asks for, until that has been opened. */
  #asked;
  /** Whether this connection's board has had a record yet. */
  #isReady = false;
  /** @type {(() => void)[]} What to try if the first record can't be opened. */
  #fallbacks = [];
  #isRestoring = false;
  #extension = "";
  #onReady;

  /**
   * @param {AbortSignal} signal
   * @param {URLSearchParams} params
   * @param {{onReady: (asked: URLSearchParams) => void, onReply: (reply: Reply) => void}} handlers
   */
  constructor(signal, params, { onReady, onReply }) {
    this.#asked = params;
    this.#onReady = onReady;
    this.#line = new Connection("gomoku/analysis", signal, {
      onOpen: () => this.#begin(),
      onReply: (reply) => {
        this.#note(reply);
        onReply(reply);
      },
      onBytes: (file) => download(`gomoku.${this.#extension}`, file),
      onError: (cause) => this.#fail(cause),
    });
  }

  /** @param {Request} request */
  send(request) {
    if (request.type === "export") this.#extension = request.format;
    return this.#line.send(request);
  }

  /** @param {URLSearchParams} params */
  openLink(params) {
    this.send(linkRequest(params));
  }

  /** @param {string} text Moves, a record or a link. */
  openText(text) {
    const query = /^\S*#\/gomoku\/analysis\?(\S*)$/.exec(text.trim())?.[1];
    if (query) this.openLink(new URLSearchParams(query));
    else this.send({ type: "paste", text });
  }

  /**
   * @param {File} file
   * @param {string} encoding
   */
  openFile(file, encoding) {
    upload(file, encoding, (chunk) => this.send({ type: "file", ...chunk })).catch((error) =>
      toast(t("open.failed", { cause: error.message }), "error"),
    );
  }

  /** Brings back the record from before the last opening or deletion, if there was one. */
  get openPrevious() {
    const { previous } = this.#stored;
    return previous && (() => this.send({ type: "restore", ...previous }));
  }

  #begin() {
    const [params, { present }] = [this.#asked, this.#stored];
    const [id, node] = ["game", "node"].map((name) =>
      params.has(name) ? Number(params.get(name)) >>> 0 : null,
    );
    const steps = [() => this.openLink(new URLSearchParams())];
    if (present) {
      steps.unshift(() => {
        this.#isRestoring = true;
        this.send({ type: "restore", ...present });
      });
    }
    if (id !== null) steps.unshift(() => this.send({ type: "stored", id, node }));
    else if (params.size) steps.unshift(() => this.openLink(params));
    this.#isReady = this.#isRestoring = false;
    this.#fallbacks = steps.slice(1);
    steps[0]();
  }

  /** @param {string} cause */
  #fail(cause) {
    const key = this.#isRestoring ? "restore.failed" : "open.failed";
    toast(this.#isReady ? cause : t(key, { cause }), "error");
    if (this.#isReady) return;
    this.#isRestoring = false;
    this.#asked = new URLSearchParams();
    this.#fallbacks.shift()?.();
  }

  /** @param {Reply} reply */
  #note(reply) {
    const stored = this.#stored;
    if (reply.type === "kept") {
      const { kept, replaced } = reply;
      const isOther = JSON.stringify(kept) !== JSON.stringify(stored.present?.kept);
      if (replaced && isOther && !this.#isRestoring) stored.previous = stored.present;
      if (replaced && !kept.record && !this.#isRestoring) toast(t("open.large"));
      stored.present = { kept, path: [] };
    } else if (reply.type === "view" && stored.present) {
      stored.present.path = reply.path;
      keptStudy.save(stored);
      if (!this.#isReady) this.#ready();
    }
  }

  #ready() {
    const asked = this.#asked;
    [this.#isReady, this.#isRestoring, this.#asked] = [true, false, new URLSearchParams()];
    // A reload now carries on with the visitor's changes, and doesn't open the link again.
    rewriteAddress("#/gomoku/analysis");
    this.#onReady(asked);
  }
}
