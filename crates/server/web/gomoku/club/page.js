import { h, loadStyles } from "../../shell/dom.js";

await loadStyles(import.meta.resolve("./club.css"));

/** The class that gives a screen the styles of `club.css`. */
export const CLUB = "gomoku-club";
export const SIZES = [15, 19, 20];

/** The formats that records are offered in. Their names are the same in every language. */
export const FORMATS = [
  { value: "sgf", label: "SGF (.sgf)" },
  { value: "lib", label: "RenLib (.lib)" },
  { value: "rif", label: "RenjuNet (.rif)" },
  { value: "pos", label: "h8i9g7 (.pos)" },
  { value: "json", label: "Ludens JSON (.json)" },
  { value: "pb", label: "Ludens Protobuf (.pb)" },
];

/**
 * A small stone beside a text.
 * @param {import("../messages.js").Color} color
 */
export const chip = (color) => h("i", { class: `chip ${color}` });

/**
 * @param {string} label
 * @param {HTMLElement} input
 */
export const field = (label, input) => h("label", { class: "field" }, h("span", {}, label), input);

/** @param {import("../messages.js").Color} color */
export const opposite = (color) => (color === "black" ? "white" : "black");
