/**
 * The address `#/tactics/editor?map=abc` has the game `tactics`, the path `editor` and one parameter.
 * @typedef {{game: string, path: string, params: URLSearchParams}} Route
 */

/** A page of the app. The router makes a new one on every visit and whenever the address changes. */
export class Screen extends HTMLElement {
  #lifetime = new AbortController();

  /** Aborted when the visitor leaves. Give it to connections, canvases and outside listeners. */
  signal = this.#lifetime.signal;

  /**
   * Fills the element, which is already in the page.
   * @param {Route} _route
   * @returns {void | Promise<void>}
   */
  mount(_route) {}

  disconnectedCallback() {
    this.#lifetime.abort();
  }
}
