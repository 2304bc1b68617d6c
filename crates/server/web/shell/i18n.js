import { preferences } from "./preferences.js";

/** The languages that have resource files, each by its own name. */
export const LANGUAGES = {
  en: "English",
  "zh-Hans": "简体中文",
  "zh-Hant": "繁體中文",
  ja: "日本語",
  ko: "한국어",
  ar: "العربية",
};

/** @typedef {keyof typeof LANGUAGES} Language */
/** @typedef {Record<string, string | Record<string, string>>} Strings */

/**
 * Looks up a string. `{name}` in it is replaced by `values.name`. An entry with plural forms,
 * such as `{"one": "{count} move", "other": "{count} moves"}`, is chosen by `values.count`.
 * @template Catalog
 * @typedef {(key: keyof Catalog & string, values?: Record<string, string | number>) => string} Translate
 */

/**
 * The language of the resource files that suits a locale, if any does.
 * @param {string} tag
 */
function languageOf(tag) {
  const { language, script } = new Intl.Locale(tag).maximize();
  const names = /** @type {Language[]} */ (Object.keys(LANGUAGES));
  return names.find((name) => name === language || name === `${language}-${script}`);
}

/** The language on show. */
export let language = preferred();
/** The locale of dates, numbers and speech: the browser's own, where that is of this language. */
export let locale = "en";
/** @type {Map<string, Strings>} By folder. */
let catalogs = new Map();
/** @type {Map<string, Intl.NumberFormat>} */
const formats = new Map();

/** Dispatches `change` once the strings of another language are in place. */
export const translation = new EventTarget();

function preferred() {
  const { language } = preferences.values;
  return [language ?? [], navigator.languages].flat().map(languageOf).find(Boolean) ?? "en";
}

function adopt() {
  locale = navigator.languages.find((tag) => languageOf(tag) === language) ?? language;
  formats.clear();
  document.documentElement.lang = language;
  document.documentElement.dir = language === "ar" ? "rtl" : "ltr";
}

/**
 * @param {number} value
 * @param {Intl.NumberFormatOptions} [options]
 */
export function number(value, options = {}) {
  const key = JSON.stringify(options);
  const format = formats.get(key) ?? new Intl.NumberFormat(locale, options);
  formats.set(key, format);
  return format.format(value);
}

/** @param {number} share From 0 to 1. */
export const percent = (share) => number(share, { style: "percent" });
/** @param {number} count */
export const roughly = (count) => number(count, { notation: "compact" });
/** @param {number} value */
export const tenths = (value) =>
  number(value, { minimumFractionDigits: 1, maximumFractionDigits: 1 });

/**
 * @param {string} folder
 * @param {Language} language
 * @returns {Promise<[string, Strings]>}
 */
const read = async (folder, language) => [
  folder,
  await (await fetch(`${folder}${language}.json`)).json(),
];

/**
 * Loads a screen's resource file.
 * @param {string} folder The address of its `strings/` folder.
 * @returns {Promise<Translate<any>>}
 */
export async function loadStrings(folder) {
  const asked = language;
  const loaded = await read(folder, asked);
  if (asked !== language) return loadStrings(folder);
  catalogs.set(...loaded);
  return (key, values = {}) => {
    const entry = catalogs.get(folder)?.[key];
    if (entry === undefined) console.error(`${folder} has no string named ${key}`);
    const text =
      typeof entry === "object"
        ? (entry[new Intl.PluralRules(language).select(Number(values.count))] ?? entry.other)
        : entry;
    return (text ?? key).replace(/\{(\w+)\}/g, (placeholder, name) => {
      const value = values[name] ?? placeholder;
      if (typeof value === "number") return number(value);
      // In right-to-left text, a point or a file's name would otherwise be torn apart.
      return language === "ar" ? `\u2068${value}\u2069` : value;
    });
  };
}

preferences.addEventListener("change", async () => {
  const wanted = preferred();
  if (wanted === language) return;
  const loaded = await Promise.all([...catalogs.keys()].map((folder) => read(folder, wanted)));
  if (wanted !== preferred()) return;
  [language, catalogs] = [wanted, new Map([...catalogs, ...loaded])];
  adopt();
  translation.dispatchEvent(new Event("change"));
});
adopt();
