import { Stored } from "../../shell/storage.js";

/** @import { Seat, Terms } from "./messages.js" */

/** @typedef {{name: string, muted: boolean, terms: Terms, seat: Seat | null, listed: boolean}} Choices */

/** @type {Stored<Choices>} */
const stored = new Stored("gomoku.online", {
  name: "",
  muted: false,
  terms: {
    rule: "renju",
    size: 15,
    opening: "free",
    clock: { kind: "game", ms: 600_000, incrementMs: 5000 },
  },
  seat: null,
  listed: true,
});

/** What the visitor last chose. The seat's token is a cookie, which no script can read. */
export const choices = stored.load();

/** @param {Partial<Choices>} changes */
export function choose(changes) {
  stored.save(Object.assign(choices, changes));
}
