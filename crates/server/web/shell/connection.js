import { showOffline, toast } from "./notices.js";
import { t } from "./strings.js";

/** The server's limit on one message. */
export const MAX_MESSAGE_MB = 4;
const FIRST_RETRY_MS = 200;
const LONGEST_RETRY_MS = 3000;

/**
 * @template Reply
 * @typedef {object} Handlers
 * @property {() => void} onOpen Called on every connection. The screen's state machine is fresh
 *   each time, so send it what it needs to carry on.
 * @property {(reply: Reply) => void} onReply
 * @property {(frame: ArrayBuffer) => void} [onBytes]
 * @property {(message: string) => void} [onError] A refused request. The default shows a toast.
 */

/**
 * The line to a screen's state machine. It reconnects until its signal is aborted.
 * @template Request, Reply
 */
export class Connection {
  #screen;
  #signal;
  #handlers;
  #socket;
  #retryMs = FIRST_RETRY_MS;

  /**
   * @param {string} screen The `Screen::NAME` of the state machine.
   * @param {AbortSignal} signal
   * @param {Handlers<Reply>} handlers
   */
  constructor(screen, signal, handlers) {
    this.#screen = screen;
    this.#signal = signal;
    this.#handlers = handlers;
    this.#socket = this.#open();
    signal.addEventListener("abort", () => {
      this.#socket.close();
      showOffline(false);
    });
  }

  /**
   * Nothing is queued while the line is down, since the request may be stale once it is back.
   * @param {Request} request
   * @returns {boolean} Whether it was sent.
   */
  send(request) {
    if (this.#socket.readyState !== WebSocket.OPEN) return false;
    const message = JSON.stringify({ screen: this.#screen, request });
    if (new TextEncoder().encode(message).length > MAX_MESSAGE_MB << 20) {
      this.#fail(t("tooLarge", { limit: MAX_MESSAGE_MB }));
      return false;
    }
    this.#socket.send(message);
    return true;
  }

  #open() {
    const socket = new WebSocket(new URL("ws", document.baseURI).href.replace(/^http/, "ws"));
    socket.binaryType = "arraybuffer";
    const options = { signal: this.#signal };
    socket.addEventListener("open", () => this.#opened(), options);
    socket.addEventListener("message", ({ data }) => this.#receive(data), options);
    socket.addEventListener("close", () => this.#retry(), options);
    return socket;
  }

  #opened() {
    showOffline(false);
    this.#handlers.onOpen();
  }

  /** @param {string | ArrayBuffer} data */
  #receive(data) {
    // Only an answer shows that the server works; one that accepts and drops is still backed off.
    this.#retryMs = FIRST_RETRY_MS;
    if (typeof data !== "string") {
      this.#handlers.onBytes?.(data);
      return;
    }
    /** @type {{reply: Reply} | {error: string, barred?: true}} */
    const message = JSON.parse(data);
    if (!("error" in message)) this.#handlers.onReply(message.reply);
    // The router takes the screen away, so that it mistakes this for no fault of its own data.
    else if (message.barred) dispatchEvent(new Event("barred"));
    else this.#fail(message.error);
  }

  /** @param {string} message */
  #fail(message) {
    if (this.#handlers.onError) this.#handlers.onError(message);
    else toast(message, "error");
  }

  #retry() {
    showOffline(true);
    setTimeout(() => {
      if (!this.#signal.aborted) this.#socket = this.#open();
    }, this.#retryMs);
    this.#retryMs = Math.min(2 * this.#retryMs, LONGEST_RETRY_MS);
  }
}
