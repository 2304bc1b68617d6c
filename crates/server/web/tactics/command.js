import { holds, isSame } from "./cells.js";

/** @import { Action, Cell, Field, Unit } from "./messages.js" */

/** @param {Unit} unit */
export const isReady = (unit) => unit.friend && unit.destinations.length + unit.targets.length > 0;

/** The selected unit, and what pressing each cell would make it do. */
export class Command {
  /** @type {Unit[]} */
  #units = [];
  /** @type {number | undefined} */
  #id;
  /** Set when the player asks to attack. Only then is a friend a target. */
  isAiming = false;

  get unit() {
    return this.#units.find(({ id }) => id === this.#id);
  }

  /** @param {Field} field */
  update({ units }) {
    this.#units = units;
    this.select(this.unit && isReady(this.unit) ? this.unit.at : undefined);
  }

  /** @param {Cell | undefined} cell */
  select(cell) {
    this.#id = this.#units.find(({ at }) => isSame(cell, at))?.id;
    this.isAiming = false;
  }

  /** Selects the next friend that can act. */
  cycle() {
    const ready = this.#units.filter(isReady);
    this.select(ready[(ready.findIndex(({ id }) => id === this.#id) + 1) % ready.length]?.at);
  }

  /** @returns {import("./art/marks.js").Marks} */
  marks() {
    const unit = this.unit;
    const ready = this.#units.filter(isReady).map(({ at }) => at);
    if (!unit) return { ready };
    const reach = unit.destinations.filter((cell) => !isSame(cell, unit.at));
    if (!unit.friend) return { ready, selected: unit.at, threatened: reach };
    // A stray press must not waste the attack, so other cells wait for Attack or the move's end.
    const isMeant = (/** @type {Cell} */ cell) => {
      const other = this.#units.find(({ at }) => isSame(at, cell));
      return this.isAiming || (other ? !other.friend : !reach.length);
    };
    const targets = unit.targets.filter(isMeant);
    return { ready, selected: unit.at, destinations: this.isAiming ? [] : reach, targets };
  }

  /**
   * @param {Cell | undefined} cell
   * @returns {Action | undefined}
   */
  actionAt(cell) {
    const { selected: from, destinations = [], targets = [] } = this.marks();
    if (!from || !cell) return undefined;
    if (holds(destinations, cell)) return { type: "move", from, to: cell };
    return holds(targets, cell) ? { type: "attack", from, target: cell } : undefined;
  }
}
