import { GAMES, PAGES } from "../web/games.js";
import { expect, PHONE, test } from "./support/test.js";

test("the home page lists the games that exist, and each opens", async ({ page }) => {
  await page.goto("/");
  await expect(page.getByRole("heading", { level: 1 })).toBeVisible();
  await expect(page.locator(".game-card")).toHaveCount(GAMES.length);
  for (const [index, game] of GAMES.entries()) {
    await page.locator(".game-card").nth(index).click();
    await expect(page.locator(`${game}-screen > *`).first()).toBeVisible();
    await page.goBack();
  }
});

test("an unknown address says so and leads home", async ({ page }) => {
  await page.goto("/#/chess");
  await expect(page.getByRole("heading")).toHaveText("There is no such page");
  await page.getByRole("link", { name: "Back to the games" }).click();
  await expect(page.locator("home-screen")).toBeVisible();
});

test("the scheme follows the system until one is chosen, which a reload keeps", async ({
  page,
}) => {
  await page.emulateMedia({ colorScheme: "dark" });
  await page.goto("/");
  await expect(page.locator("html")).toHaveCSS("color-scheme", "dark");
  await page.getByRole("button", { name: "Switch between light and dark" }).click();
  await page.reload();
  await expect(page.locator("html")).toHaveCSS("color-scheme", "light");
  const stored = await page.evaluate(() => localStorage.getItem("ludens.preferences"));
  expect(stored).toBe(
    '{"version":1,"data":{"language":null,"scheme":"light","look":"classic","sounds":true,"music":false,"speech":false}}',
  );
});

test("stored values are upgraded, and a newer version's are left alone", async ({ page }) => {
  await page.goto("/");
  const seen = await page.evaluate(async () => {
    const { Stored } = await import("/shell/storage.js");
    const [first, second] = [new Stored("n", 0), new Stored("n", [], [(n) => [n]])];
    first.save(7);
    const upgraded = second.load();
    second.save([8]);
    first.save(9);
    const [older, newer] = [first.load(), second.load()];
    localStorage.setItem("ludens.n", '{"version":1,"da');
    return { upgraded, older, newer, damaged: first.load() };
  });
  expect(seen).toEqual({ upgraded: [7], older: 0, newer: [8], damaged: 0 });
  await expect(page.getByRole("alert")).toContainText("A newer Ludens");
});

test.describe("on a phone", () => {
  test.use(PHONE);

  test("no screen is wider than the phone", async ({ page }) => {
    const pages = GAMES.flatMap((game) => PAGES[game]?.map((name) => `${game}/${name}`) ?? []);
    for (const route of ["", ...GAMES, ...pages]) {
      await page.goto(`/#/${route}`);
      const tag = `${route.replace("/", "-") || "home"}-screen`;
      await expect(page.locator(`${tag} > *`).first()).toBeVisible();
      const width = await page.evaluate(() => document.documentElement.scrollWidth);
      expect(width, route).toBe(PHONE.viewport.width);
      const [brand, tools] = await Promise.all(
        [".brand", ".tools"].map((part) => page.locator(`.top-bar ${part}`).boundingBox()),
      );
      expect(tools.y, `${route}: the tools' row`).toBeLessThan(brand.y + brand.height);
    }
  });

  test("a menu shows every game's name in full, and closes on a choice", async ({ page }) => {
    await page.goto("/");
    await page.getByRole("button", { name: "Games" }).tap();
    const links = page.getByRole("navigation", { name: "Games" }).getByRole("link");
    await expect(links).toHaveCount(GAMES.length);
    for (const link of await links.all()) await expect(link).toBeInViewport({ ratio: 1 });
    await links.last().tap();
    await expect(page.locator(`${GAMES.at(-1)}-screen`)).toBeVisible();
    await expect(links).toHaveCount(0);
  });
});
