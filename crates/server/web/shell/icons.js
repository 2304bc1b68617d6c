const SVG = "http://www.w3.org/2000/svg";

/** Outlines on a 24 by 24 grid. */
const PATHS = {
  arrow: "M5 12h14M13 6l6 6-6 6",
  bolt: "M13 3 5 14h6l-1 7 8-11h-6z",
  check: "m5 13 4 4L19 7",
  chevron: "m7 10 5 5 5-5",
  close: "m6 6 12 12M18 6 6 18",
  contrast: "M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18v18M12 8h7M12 12h9M12 16h7",
  download: "M12 4v11M7 11l5 5 5-5M5 20h14",
  edit: "m4 20 1-5L16 4l4 4L9 19zM13 7l4 4",
  flag: "M6 21V4M6 5h12l-3 4 3 4H6",
  hint: "M10 21h4M9 17c0-3-3-4-3-8a6 6 0 0 1 12 0c0 4-3 5-3 8z",
  link: "m9 15 6-6M11 7l2-2a4.2 4.2 0 0 1 6 6l-2 2M13 17l-2 2a4.2 4.2 0 0 1-6-6l2-2",
  pause: "M8 5v14M16 5v14",
  play: "M7 5v14l12-7z",
  plus: "M12 5v14M5 12h14",
  redo: "m15 5 5 5-5 5M20 10H9.5a4.5 4.5 0 0 0 0 9H12",
  restart: "M4 4v5h5M4.5 9A8 8 0 1 1 4 13",
  sliders:
    "M4 7h9M17 7h3M4 17h3M11 17h9M15 5a2 2 0 1 0 0 4 2 2 0 0 0 0-4M9 15a2 2 0 1 0 0 4 2 2 0 0 0 0-4",
  skip: "M6 6v12l9-6zM18 6v12",
  trash: "M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13",
  undo: "m9 5-5 5 5 5M4 10h10.5a4.5 4.5 0 0 1 0 9H12",
  upload: "M12 16V5M7 9l5-5 5 5M5 20h14",
};

/** @typedef {keyof typeof PATHS | {path: string}} Icon A shared icon's name, or a game's own outline. */

/** @type {Icon[]} These point along the reading direction. */
const ONWARD = ["arrow", "undo", "redo"];

/** @param {Icon} shape */
export function icon(shape) {
  const path = document.createElementNS(SVG, "path");
  path.setAttribute("d", typeof shape === "string" ? PATHS[shape] : shape.path);
  const svg = document.createElementNS(SVG, "svg");
  svg.setAttribute("viewBox", "0 0 24 24");
  svg.setAttribute("class", ONWARD.includes(shape) ? "icon onward" : "icon");
  svg.setAttribute("aria-hidden", "true");
  svg.append(path);
  return svg;
}
