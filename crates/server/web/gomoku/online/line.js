import { showOffline } from "../../shell/notices.js";

/** @import { Reply, Request } from "./messages.js" */

const FIRST_RETRY_MS = 200;
const LONGEST_RETRY_MS = 2000;
/** A change of network leaves a socket open and deaf, which only an unanswered ping shows. */
const PING_MS = 4000;

/**
 * @typedef {object} Handlers
 * @property {() => void} onOpen Called on every connection, which follows no game yet.
 * @property {(reply: Reply) => void} onReply Gets every message, answers too.
 * @property {(cause: string) => void} onRefused The server won't take the connection for now.
 */

/** The line of the online protocol. It reconnects until its signal is aborted. */
export class Line {
  #address;
  #handlers;
  /** @type {WebSocket | undefined} Absent until it has been welcomed. */
  #socket;
  /** Aborted when the present attempt is given up. */
  #attempt = new AbortController();
  /** @type {Map<number, (answer: Reply | null) => void>} */
  #waiting = new Map();
  #requests = 0;
  #retryMs = FIRST_RETRY_MS;
  #retry = 0;
  /** The rounds of pings in which nothing was heard. */
  #silence = 0;

  /**
   * @param {string} game In the address, for a proxy to route by. Empty in the lobby.
   * @param {AbortSignal} signal
   * @param {Handlers} handlers
   */
  constructor(game, signal, handlers) {
    const path = `online/v1${game && `?${new URLSearchParams({ game })}`}`;
    this.#address = new URL(path, document.baseURI).href.replace(/^http/, "ws");
    this.#handlers = handlers;
    this.#open();
    const pings = setInterval(() => this.#check(), PING_MS);
    addEventListener("online", () => this.#open(), { signal });
    signal.addEventListener("abort", () => {
      clearInterval(pings);
      this.#close();
      showOffline(false);
    });
  }

  /**
   * @param {Request} request
   * @returns {Promise<Reply | null>} Null if the line is down, or goes down before the answer.
   */
  ask(request) {
    if (!this.#socket) return Promise.resolve(null);
    const id = ++this.#requests;
    this.#socket.send(JSON.stringify({ id, ...request }));
    return new Promise((resolve) => this.#waiting.set(id, resolve));
  }

  #open() {
    this.#close();
    this.#attempt = new AbortController();
    this.#silence = 0;
    const [socket, { signal }] = [new WebSocket(this.#address), this.#attempt];
    const hello = JSON.stringify({ type: "hello", view: true });
    socket.addEventListener("open", () => socket.send(hello), { signal });
    socket.addEventListener("message", ({ data }) => this.#receive(socket, data), { signal });
    socket.addEventListener("close", () => this.#lose(), { signal });
    signal.addEventListener("abort", () => socket.close());
  }

  #close() {
    clearTimeout(this.#retry);
    this.#attempt.abort();
    this.#socket = undefined;
    for (const resolve of this.#waiting.values()) resolve(null);
    this.#waiting.clear();
  }

  #lose() {
    this.#close();
    showOffline(true);
    // At random, so that a restarted server isn't met by everybody at once.
    this.#retry = setTimeout(() => this.#open(), this.#retryMs * (0.5 + Math.random() / 2));
    this.#retryMs = Math.min(2 * this.#retryMs, LONGEST_RETRY_MS);
  }

  #check() {
    // Connecting may take longer than a ping.
    if (++this.#silence > (this.#socket ? 1 : 3)) this.#lose();
    else this.ask({ type: "ping" });
  }

  /**
   * @param {WebSocket} socket
   * @param {string} text
   */
  #receive(socket, text) {
    /** @type {Reply & {id?: number}} */
    const { id = 0, ...reply } = JSON.parse(text);
    this.#silence = 0;
    if (reply.type === "welcome") {
      this.#socket = socket;
      this.#retryMs = FIRST_RETRY_MS;
      showOffline(false);
      this.#handlers.onOpen();
    } else if (reply.type === "error" && !this.#socket) {
      this.#handlers.onRefused(reply.message);
    } else {
      this.#handlers.onReply(reply);
      this.#waiting.get(id)?.(reply);
      this.#waiting.delete(id);
    }
  }
}
