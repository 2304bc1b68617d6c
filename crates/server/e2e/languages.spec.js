import { readdirSync, readFileSync } from "node:fs";
import { GAMES, PAGES } from "../web/games.js";
import { Table } from "./support/gomoku.js";
import { expect, PHONE, test } from "./support/test.js";

const WEB = new URL("../web/", import.meta.url);
const TRANSLATIONS = ["zh-Hans", "zh-Hant", "ja", "ko", "ar"];
const ROUTES = [
  "",
  ...GAMES.flatMap((game) => [game, ...(PAGES[game] ?? []).map((page) => `${game}/${page}`)]),
];

const read = (file) => JSON.parse(readFileSync(new URL(file, WEB), "utf8"));
const placeholders = (entry) => [...new Set((entry.other ?? entry).match(/\{\w+\}/g))].sort();

test("every language has every string, with the same placeholders and its own plural forms", () => {
  const files = readdirSync(WEB, { recursive: true }).filter((file) => file.endsWith("en.json"));
  expect(files.length).toBeGreaterThan(GAMES.length);
  for (const file of files) {
    const english = read(file);
    for (const language of TRANSLATIONS) {
      const strings = read(file.replace("en.json", `${language}.json`));
      const outline = (strings) =>
        Object.entries(strings)
          .map(([key, entry]) => `${key} ${placeholders(entry)}`)
          .sort();
      expect.soft(outline(strings), `${file} in ${language}`).toEqual(outline(english));
      const forms = new Intl.PluralRules(language).resolvedOptions().pluralCategories;
      const plurals = Object.values(strings).filter((entry) => typeof entry === "object");
      expect.soft(plurals.flatMap(Object.keys).filter((form) => !forms.includes(form))).toEqual([]);
    }
  }
});

test("a language switches live, keeps the game, and mirrors the page for Arabic", async ({
  page,
}) => {
  const table = await new Table(page).open();
  await table.start();
  await table.play("h8 i9");
  await page.evaluate(() => Object.assign(window, { isSamePage: true }));
  await table.button("Settings").click();
  await page.getByLabel("Language").selectOption("日本語");
  await page.getByLabel("言語").selectOption("العربية");
  await expect(page.locator("html")).toHaveAttribute("dir", "rtl");
  await page.keyboard.press("Escape");
  await expect(table.headline).toHaveText(read("gomoku/strings/ar.json")["turn.black"]);
  await table.play("a1");
  await expect(table.moves).toHaveText(["h8", "i9", "a1"]);
  expect((await table.board.boundingBox()).x).toBeGreaterThan(
    (await table.headline.boundingBox()).x,
  );
  expect(await page.evaluate(() => window.isSamePage)).toBe(true);
});

test("no screen keeps a string of the language before", async ({ page }) => {
  const shown = () =>
    page.evaluate(() => {
      const labels = [...document.querySelectorAll("[aria-label], [title]")].map(
        (e) => e.ariaLabel ?? e.title,
      );
      return [document.body.textContent, ...labels].join("\n");
    });
  const visit = async (route) => {
    await page.goto(`/#/${route}`);
    await expect(
      page.locator(`${route.replace("/", "-") || "home"}-screen :is(button, a)`).first(),
    ).toBeAttached();
  };
  const choose = (language) =>
    page.evaluate(
      async (language) => (await import("/shell/preferences.js")).preferences.change({ language }),
      language,
    );
  // Each screen's modules first run in Korean, whose script no English string has.
  await page.goto("/");
  await choose("ko");
  await expect(page.locator("html")).toHaveAttribute("lang", "ko");
  for (const route of ROUTES) await visit(route);
  await choose("en");
  await expect(page.locator("html")).toHaveAttribute("lang", "en");
  for (const route of ROUTES) {
    await visit(route);
    expect((await shown()).match(/\p{Script=Hangul}+/gu), route).toBeNull();
  }
});

test.describe("in a browser from Egypt, on a phone", () => {
  test.use({ ...PHONE, locale: "ar-EG" });

  test("the app starts in Arabic with its digits, and every screen fits", async ({ page }) => {
    for (const route of ROUTES) {
      await page.goto(`/#/${route}`);
      await expect(
        page.locator(`${route.replace("/", "-") || "home"}-screen > *`).first(),
      ).toBeVisible();
      expect(await page.evaluate(() => document.documentElement.scrollWidth), route).toBe(
        PHONE.viewport.width,
      );
      if (route === "gomoku") await expect(page.locator(".status")).toContainText("١٥ × ١٥");
    }
  });
});
