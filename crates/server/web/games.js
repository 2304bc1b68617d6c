/**
 * The games, in the order of the home page. Each is a folder beside this file.
 * @type {string[]}
 */
// biome-ignore format: one line per game
export const GAMES = [
  "gomoku",
  "steering",
  "platformer",
  "tactics",
];

/**
 * A game's further pages, each a folder within the game's. Their tabs take the game's strings
 * `page.play` for its first page, and `page.NAME` for these.
 * @type {Record<string, string[] | undefined>}
 */
export const PAGES = { gomoku: ["online", "analysis", "puzzles", "library"] };
