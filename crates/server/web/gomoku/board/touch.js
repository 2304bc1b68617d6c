/** A press this long places a stone. A shorter one only points, and a second confirms it. */
const PRESS_MS = 200;
/** A finger that strays further than this is scrolling, or has changed its mind. */
const STEADY_PIXELS = 12;

/** Tells a deliberate touch from a slip, since a finger covers several points. */
export class Touches {
  /** @type {{x: number, y: number, time: number, point: string | null} | null} */
  #down = null;

  /**
   * @param {PointerEvent} event
   * @param {string | null} point
   */
  begin(event, point) {
    // A second finger is a pinch.
    this.#down = event.isPrimary
      ? { x: event.clientX, y: event.clientY, time: event.timeStamp, point }
      : null;
  }

  /** @param {PointerEvent} event */
  move({ clientX, clientY }) {
    if (this.#down && Math.hypot(clientX - this.#down.x, clientY - this.#down.y) > STEADY_PIXELS) {
      this.#down = null;
    }
  }

  /**
   * @param {PointerEvent} event
   * @returns {{point: string, isPress: boolean} | null} Nothing unless the finger kept still.
   */
  end(event) {
    this.move(event);
    const down = this.#down;
    this.#down = null;
    return down?.point
      ? { point: down.point, isPress: event.timeStamp - down.time >= PRESS_MS }
      : null;
  }
}
