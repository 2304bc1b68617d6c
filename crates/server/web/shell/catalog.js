import { GAMES } from "../games.js";

/** Each game with its strings, of which the shell uses `title`, `tagline` and the pages' names. */
export const catalog = await Promise.all(
  GAMES.map(async (name) => {
    /** @type {{t: import("./i18n.js").Translate<{title: string, tagline: string, [page: `page.${string}`]: string}>}} */
    const { t } = await import(`../${name}/strings.js`);
    return { name, t };
  }),
);
