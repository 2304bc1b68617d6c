import { toast } from "./notices.js";
import { readRecord } from "./record.js";
import { t } from "./strings.js";

/**
 * One value kept in `localStorage` under `ludens.NAME`, as `{"version": N, "data": ...}`.
 * @template T
 */
export class Stored {
  #key;
  #initial;
  #upgrades;
  #hasWarned = false;

  /**
   * @param {string} name Such as `gomoku.settings`.
   * @param {T} initial The value while nothing is stored.
   * @param {((older: any) => unknown)[]} [upgrades] The first turns version 1 into version 2,
   *   and so on. The current version is one more than their number.
   */
  constructor(name, initial, upgrades = []) {
    this.#key = `ludens.${name}`;
    this.#initial = initial;
    this.#upgrades = upgrades;
  }

  get #version() {
    return this.#upgrades.length + 1;
  }

  /** @returns {T} */
  load() {
    const record = readRecord(this.#key);
    if (!record || record.version > this.#version) return structuredClone(this.#initial);
    const pending = this.#upgrades.slice(record.version - 1);
    return pending.reduce((data, upgrade) => upgrade(data), record.data);
  }

  /** @param {T} data */
  save(data) {
    if ((readRecord(this.#key)?.version ?? 0) > this.#version) {
      this.#warn(t("storage.newer"));
      return;
    }
    try {
      localStorage.setItem(this.#key, JSON.stringify({ version: this.#version, data }));
    } catch {
      this.#warn(t("storage.full"));
    }
  }

  /** @param {string} message */
  #warn(message) {
    if (!this.#hasWarned) toast(message, "error");
    this.#hasWarned = true;
  }
}
