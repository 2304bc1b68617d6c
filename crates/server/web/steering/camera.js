/** @import { Stage } from "./messages.js" */

/** @typedef {[number, number]} Spot A point in the ground plane. */

/** The eye's distance from a 3D scene's centre, in the scene's radii. */
const DISTANCE = 2.8;
const MAX_PITCH = 1.4;

/** Maps the world to the canvas: from above in 2D, and in perspective in 3D. */
export class Camera {
  #isSpatial = false;
  #centre = { x: 0, y: 0, z: 0 };
  #middle = { x: 0, y: 0 };
  #distance = 1;
  #angles = { yaw: 0.5, pitch: 0.3 };
  #turn = { cosYaw: 1, sinYaw: 0, cosPitch: 1, sinPitch: 0 };

  /** Pixels per unit at the scene's centre. */
  scale = 1;
  /** The last point projected, and its pixels per unit. Kept here so that a frame makes no garbage. */
  x = 0;
  y = 0;
  zoom = 1;

  /**
   * @param {Stage} stage
   * @param {number} width
   * @param {number} height
   */
  fit({ view: [low, high], spatial }, width, height) {
    const [wide, deep, tall] = [high[0] - low[0], high[1] - low[1], high[2] - low[2]];
    const radius = Math.hypot(wide, deep, tall) / 2;
    const { yaw, pitch } = this.#angles;
    this.#isSpatial = spatial;
    this.#centre = { x: low[0] + wide / 2, y: low[1] + deep / 2, z: low[2] + tall / 2 };
    this.#middle = { x: width / 2, y: height / 2 };
    this.#distance = DISTANCE * radius;
    this.#turn = {
      cosYaw: Math.cos(yaw),
      sinYaw: Math.sin(yaw),
      cosPitch: Math.cos(pitch),
      sinPitch: Math.sin(pitch),
    };
    this.scale = spatial
      ? Math.min(width / 2.15, height / 1.9) / radius
      : Math.min(width / wide, height / deep);
  }

  /**
   * @param {number} yaw
   * @param {number} pitch
   */
  orbit(yaw, pitch) {
    this.#angles.yaw += yaw;
    this.#angles.pitch = Math.max(-MAX_PITCH, Math.min(MAX_PITCH, this.#angles.pitch + pitch));
  }

  /**
   * Sets `x`, `y` and `zoom`.
   * @param {number} x
   * @param {number} y
   * @param {number} [height]
   */
  project(x, y, height = 0) {
    let right = x - this.#centre.x;
    let up = y - this.#centre.y;
    this.zoom = this.scale;
    if (this.#isSpatial) {
      const { cosYaw, sinYaw, cosPitch, sinPitch } = this.#turn;
      const away = right * sinYaw + up * cosYaw;
      const above = height - this.#centre.z;
      right = right * cosYaw - up * sinYaw;
      up = above * cosPitch + away * sinPitch;
      const depth = this.#distance + away * cosPitch - above * sinPitch;
      this.zoom *= this.#distance / Math.max(depth, 0.1 * this.#distance);
    }
    this.x = this.#middle.x + right * this.zoom;
    this.y = this.#middle.y - up * this.zoom;
    return this;
  }

  /**
   * The point of a 2D scene under a pixel, to a hundredth of a unit.
   * @param {{x: number, y: number}} pixel
   * @returns {Spot}
   */
  locate({ x, y }) {
    const round = (/** @type {number} */ value) => Math.round(value * 100) / 100;
    return [
      round(this.#centre.x + (x - this.#middle.x) / this.scale),
      round(this.#centre.y - (y - this.#middle.y) / this.scale),
    ];
  }
}
