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
