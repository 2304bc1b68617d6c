import { Stored } from "../shell/storage.js";

/** @type {Stored<Record<string, "solved" | "helped">>} The campaign's puzzles, by id. */
export const keptProgress = new Stored("tactics.progress", {});

/** @type {Stored<{link: string, actions: import("./messages.js").Action[], helped: boolean} | null>} */
export const keptGame = new Stored("tactics.game", null);

/** @type {Stored<{map: string, rules: string}>} */
export const keptDraft = new Stored("tactics.draft", {
  map: "3 6\n3 3 M\n4 4 W\n6 6 O\n0 0 F\n2 3 S\n2 5 B\n4 5 H\n6 3 T\n7 7 S\n",
  rules: "swamp",
});

export const keptDisplay = new Stored("tactics.display", { reply: false });
