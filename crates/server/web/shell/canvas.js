import { theme } from "./theme.js";

/**
 * Draws in CSS pixels on a cleared canvas. Returning `true` asks for another frame.
 * @typedef {(context: CanvasRenderingContext2D, width: number, height: number, nowMs: number) => boolean | void} Paint
 */

/**
 * Keeps a canvas sharp and painted: on `redraw`, on resizing and when the theme changes.
 * CSS must give the canvas its size.
 */
export class Surface {
  #canvas;
  #signal;
  #paint;
  #isQueued = false;

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {AbortSignal} signal
   * @param {Paint} paint
   */
  constructor(canvas, signal, paint) {
    this.#canvas = canvas;
    this.#signal = signal;
    this.#paint = paint;
    const observer = new ResizeObserver(() => this.redraw());
    observer.observe(canvas);
    signal.addEventListener("abort", () => observer.disconnect());
    theme.addEventListener("change", () => this.redraw(), { signal });
    // Zooming changes the pixel ratio, which the observer doesn't see.
    addEventListener("resize", () => this.redraw(), { signal });
  }

  /** Paints at the next frame, once however often it is called. */
  redraw() {
    if (this.#isQueued || this.#signal.aborted) return;
    this.#isQueued = true;
    requestAnimationFrame((nowMs) => this.#frame(nowMs));
  }

  /**
   * Where a pointer is on the canvas, in CSS pixels.
   * @param {MouseEvent} event
   */
  locate(event) {
    const box = this.#canvas.getBoundingClientRect();
    return { x: event.clientX - box.left, y: event.clientY - box.top };
  }

  /** @param {number} nowMs */
  #frame(nowMs) {
    this.#isQueued = false;
    const canvas = this.#canvas;
    const { clientWidth: width, clientHeight: height } = canvas;
    const context = canvas.getContext("2d");
    if (!context || !width || !height) return;
    const pixelsWide = Math.round(width * devicePixelRatio);
    const pixelsHigh = Math.round(height * devicePixelRatio);
    if (canvas.width !== pixelsWide) canvas.width = pixelsWide;
    if (canvas.height !== pixelsHigh) canvas.height = pixelsHigh;
    context.reset();
    context.scale(pixelsWide / width, pixelsHigh / height);
    if (this.#paint(context, width, height, nowMs) === true) this.redraw();
  }
}
