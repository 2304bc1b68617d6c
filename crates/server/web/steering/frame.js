/** The layout of a binary frame, in 32-bit floats: a header, then a record for each agent. */
const HEADER = 2;
const RECORD = 10;

/** Where each field starts in an agent's record. Vectors have three numbers, height last. */
export const POSITION = 0;
export const HEADING = 3;
export const FORCE = 6;
export const STUCK = 9;

/** The agents at one moment. */
export class Frame {
  #numbers;

  /** @param {ArrayBuffer} buffer */
  constructor(buffer) {
    this.#numbers = new Float32Array(buffer);
    this.seconds = this.#numbers[0] ?? 0;
    this.arrived = this.#numbers[1] ?? 0;
    this.count = (this.#numbers.length - HEADER) / RECORD;
  }

  /**
   * @param {number} agent
   * @param {number} field
   */
  get(agent, field) {
    return this.#numbers[HEADER + agent * RECORD + field] ?? 0;
  }
}
