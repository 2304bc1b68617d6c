import { button, segmented, select, toggle } from "./controls.js";
import { fill, h } from "./dom.js";
import { LANGUAGES, language, translation } from "./i18n.js";
import { PREFERENCES, preferences } from "./preferences.js";
import { Stored } from "./storage.js";
import { t } from "./strings.js";

/** @import { Values } from "./preferences.js" */

/** @type {Values["look"][]} */
const LOOKS = ["classic", "minimal", "realistic"];
/** @type {Values["scheme"][]} */
const SCHEMES = [null, "light", "dark"];

const stored = new Stored(PREFERENCES, preferences.values);
preferences.addEventListener("change", () => stored.save(preferences.values));

/** Each choice in it takes effect at once. */
export const settingsDialog = h("dialog", { class: "settings-dialog", closedby: "any" });

/**
 * @template {keyof Values} Key
 * @param {Key} key
 */
const bound = (key) => ({
  label: t(`settings.${key}`),
  value: preferences.values[key],
  onChange: (/** @type {Values[Key]} */ value) => preferences.change({ [key]: value }),
});

function lay() {
  const names = /** @type {[import("./i18n.js").Language, string][]} */ (Object.entries(LANGUAGES));
  const options = names.map(([value, label]) => ({ value, label }));
  settingsDialog.ariaLabel = t("settings");
  fill(
    settingsDialog,
    h("h2", {}, t("settings")),
    select({ ...bound("language"), value: language, options }),
    segmented({
      ...bound("look"),
      options: LOOKS.map((value) => ({ value, label: t(`look.${value}`) })),
    }),
    segmented({
      ...bound("scheme"),
      options: SCHEMES.map((value) => ({ value, label: t(`scheme.${value ?? "system"}`) })),
    }),
    toggle(bound("sounds")),
    toggle(bound("music")),
    toggle(bound("speech")),
    h(
      "footer",
      {},
      button({ label: t("done"), kind: "primary", onClick: () => settingsDialog.close() }),
    ),
  );
}

export function openSettings() {
  lay();
  settingsDialog.showModal();
}

translation.addEventListener("change", () => {
  if (!settingsDialog.open) return;
  lay();
  settingsDialog.querySelector("select")?.focus();
});
