import { ask, button, segmented, select, slider, toggle } from "../../shell/controls.js";
import { h } from "../../shell/dom.js";
import { download } from "../../shell/files.js";
import { toast } from "../../shell/notices.js";
import { Painter } from "../board/painter.js";
import { ENCODINGS, pickFiles, RECORD_FILES } from "../club/files.js";
import { addressOf } from "../club/links.js";
import { FORMATS, field } from "../club/page.js";
import { positionQuery } from "../club/sketch.js";
import { t as common } from "../strings.js";
import { plainScene } from "./scene.js";
import { RULES } from "./setup.js";
import { t } from "./strings.js";

/** @import { Display } from "./kept.js" */
/** @import { Request, View } from "./messages.js" */

const PICTURE_PIXELS = 1400;
const MAX_LINES = 8;
const ONE_GAME_FORMATS = [
  { value: "psq", label: "Piskvork (.psq)" },
  { value: "sav", label: "Yixin (.sav)" },
];

/**
 * A dialog whose controls act at once, so that it has nothing to cancel.
 * @param {HTMLElement} owner
 * @param {string} title
 * @param {import("../../shell/dom.js").Child[]} content
 */
function tell(owner, title, ...content) {
  ask(owner, { title, confirm: t("leave") }, ...content);
  owner.querySelector("dialog footer .button")?.remove();
}

/** @param {HTMLElement} owner */
const close = (owner) => owner.querySelector("dialog")?.close();

/**
 * @param {HTMLElement} owner
 * @param {{text: (text: string) => void, file: (file: File, encoding: string) => void, previous: (() => void) | null}} open
 */
export async function askOpen(owner, { text, file, previous }) {
  const pasted = h("textarea", { rows: 4, dir: "ltr", autofocus: true, spellcheck: "false" });
  const encoding = select({
    label: t("open.encoding"),
    value: "",
    options: ["", ...ENCODINGS].map((value) => ({ value, label: value || t("open.declared") })),
  });
  const choose = async () => {
    const [chosen] = await pickFiles({ accept: RECORD_FILES });
    if (!chosen) return;
    close(owner);
    file(chosen, encoding.value);
  };
  const goBack = () => {
    close(owner);
    previous?.();
  };
  const isConfirmed = await ask(
    owner,
    { title: t("open.title"), confirm: t("open") },
    field(t("open.paste"), pasted),
    h(
      "div",
      { class: "pair" },
      encoding,
      button({ label: t("open.file"), icon: "upload", onClick: choose }),
    ),
    previous && button({ label: t("open.previous"), icon: "undo", onClick: goBack }),
  );
  if (isConfirmed && pasted.value.trim()) text(pasted.value);
}

/**
 * @param {HTMLElement} owner
 * @param {View} view
 * @param {Display} display
 * @param {(request: Request) => void} send
 */
export function showShare(owner, view, display, send) {
  const shown = (/** @type {string} */ value) =>
    h("input", {
      type: "text",
      readonly: true,
      dir: "ltr",
      value,
      onfocus: (event) => event.target.select(),
    });
  const link = shown(new URL(addressOf(view.link), location.href).href);
  const copy = async () => {
    link.select();
    // Browsers offer the clipboard only to pages on localhost or HTTPS, and may still refuse.
    const copied = await navigator.clipboard?.writeText(link.value).then(
      () => "copied",
      () => null,
    );
    toast(t(copied ? "share.copied" : "share.manual"));
  };
  const picture = () => {
    const canvas = h("canvas", { width: PICTURE_PIXELS, height: PICTURE_PIXELS });
    const context = canvas.getContext("2d");
    if (context) new Painter().paint(context, plainScene(view, display));
    canvas.toBlob((blob) => blob && download(`${view.rule}-position.png`, blob));
  };
  const options = [...FORMATS, ...ONE_GAME_FORMATS];
  const format = select({ label: t("share.format"), value: options[0].value, options });
  const save = () => {
    send({ type: "save" });
    close(owner);
  };
  const record = () => send({ type: "export", format: format.value });
  const search = `#/gomoku/library?${positionQuery(view.size, view.stones)}`;
  tell(
    owner,
    t("share.title"),
    h(
      "div",
      { class: "pair" },
      field(t("share.link"), link),
      button({ label: t("share.copy"), icon: "link", onClick: copy }),
    ),
    view.link.moves !== "" && field(t("share.moves"), shown(view.link.moves)),
    h(
      "div",
      { class: "pair" },
      format,
      button({ label: t("share.download"), icon: "download", onClick: record }),
    ),
    button({ label: t("share.picture"), icon: "download", onClick: picture }),
    view.canSave && button({ label: t("share.save"), icon: "plus", onClick: save }),
    view.canSave && h("a", { class: "button", href: search }, t("share.find")),
  );
}

/**
 * @param {HTMLElement} owner
 * @param {View} view
 * @param {Display} display
 * @param {{change: (settings: Partial<Display>) => void, send: (request: Request) => void}} actions
 */
export function showSettings(owner, view, display, { change, send }) {
  const toggles = /** @type {const} */ (["numbers", "rates", "heat", "threats"]).map((name) =>
    toggle({
      label: t(`settings.${name}`),
      value: display[name],
      onChange: (on) => change({ [name]: on }),
    }),
  );
  tell(
    owner,
    t("settings"),
    segmented({
      label: common("rule"),
      value: view.rule,
      options: RULES.map((value) => ({ value, label: common(`rule.${value}`) })),
      onChange: (rule) => send({ type: "rule", rule }),
    }),
    slider({
      label: t("settings.lines"),
      value: display.lines,
      min: 1,
      max: MAX_LINES,
      onChange: (lines) => change({ lines }),
    }),
    ...toggles,
  );
}
