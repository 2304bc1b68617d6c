/** The language of every resource file, number and plural. */
export const LANGUAGE = "en";

/**
 * Looks up a string. `{name}` in it is replaced by `values.name`. An entry with plural forms,
 * such as `{"one": "{count} move", "other": "{count} moves"}`, is chosen by `values.count`.
 * @template Catalog
 * @typedef {(key: keyof Catalog & string, values?: Record<string, string | number>) => string} Translate
 */

const plurals = new Intl.PluralRules(LANGUAGE);
const numbers = new Intl.NumberFormat(LANGUAGE);

/**
 * Loads a screen's resource file.
 * @param {string} folder The address of its `strings/` folder.
 * @returns {Promise<Translate<any>>}
 */
export async function loadStrings(folder) {
  const response = await fetch(`${folder}${LANGUAGE}.json`);
  /** @type {Record<string, string | Record<string, string>>} */
  const catalog = await response.json();
  return (key, values = {}) => {
    const entry = catalog[key];
    if (entry === undefined) console.error(`${folder} has no string named ${key}`);
    const text =
      typeof entry === "object"
        ? (entry[plurals.select(Number(values.count))] ?? entry.other)
        : entry;
    return (text ?? key).replace(/\{(\w+)\}/g, (placeholder, name) => {
      const value = values[name] ?? placeholder;
      return typeof value === "number" ? numbers.format(value) : value;
    });
  };
}
