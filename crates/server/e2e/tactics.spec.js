import { readFile } from "node:fs/promises";
import { expect, PHONE, test } from "./support/test.js";

test.use({ reducedMotion: "reduce" });

/** A tank on (3, 0), a bee on (3, 4) and a mountain behind it: a win in two rounds. */
const DUEL = "/#/tactics/play?v=1&rules=swamp&map=1.2-3.5.M-3.0.T-3.4.B&rounds=2";

const cell = (page, row, column) => page.locator(".cells button").nth(8 * row + column);
const button = (page, name) => page.getByRole("button", { name, exact: true });
const verdict = (page) => page.locator(".verdict");

async function visit(page, address, expected = /win/i) {
  await page.goto(address);
  await expect(verdict(page)).toContainText(expected);
}

async function upload(page, name, text) {
  const choosing = page.waitForEvent("filechooser");
  await button(page, name).click();
  await (await choosing).setFiles({
    name: "a.txt",
    mimeType: "text/plain",
    buffer: Buffer.from(text),
  });
}

async function downloaded(page, name) {
  const saving = page.waitForEvent("download");
  await button(page, name).click();
  return readFile(await (await saving).path(), "utf8");
}

test("the first puzzle is won with the mouse, and stays won", async ({ page }) => {
  await page.goto("/#/tactics");
  await button(page, "Start").click();
  await cell(page, 4, 4).click();
  await cell(page, 5, 4).click();
  await expect(cell(page, 5, 4)).toHaveAccessibleName("(5, 4) Soldier, 2 hit points");
  await cell(page, 6, 4).hover();
  await expect(page.locator(".note")).toHaveText("Hydralisk (6, 4) dies.");
  await cell(page, 6, 4).click();
  await button(page, "Next puzzle").click();
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("2. Line of fire");
  await page.goto("/#/tactics");
  await page.reload();
  await expect(page.locator(".stamp")).toHaveText(["Solved"]);
});

test("a win that is thrown away is called so, and undo gets it back", async ({ page }) => {
  await visit(page, DUEL, "Win in 2 rounds, proved fastest");
  await page.getByLabel("Preview the enemies' reply").check();
  await expect(page.locator(".note")).toHaveText("Tank (3, 0) loses 2 HP.");
  await button(page, "End turn").click();
  await expect(verdict(page)).toHaveAttribute("data-tone", "bad");
  await page.reload();
  await expect(cell(page, 3, 0)).toHaveAccessibleName("(3, 0) Tank, 1 hit point");
  await button(page, "Undo").click();
  await expect(verdict(page)).toContainText("Win in 2 rounds");
});

test("the keyboard alone plays", async ({ page }) => {
  await visit(page, DUEL);
  for (const key of ["n", "a", ...Array(4).fill("ArrowRight")]) await page.keyboard.press(key);
  await expect(page.locator(".note")).toHaveText("Bee (3, 4) loses 2 HP.");
  await page.keyboard.press("Enter");
  await expect(cell(page, 3, 5)).toHaveAccessibleName("(3, 5) Plain");
  await page.keyboard.press("r");
  await expect(cell(page, 3, 5)).toHaveAccessibleName("(3, 5) Mountain");
});

test("a finger previews with one tap and attacks with the next", async ({ browser, baseURL }) => {
  const page = await browser.newPage({ ...PHONE, baseURL, reducedMotion: "reduce" });
  await visit(page, DUEL);
  await cell(page, 3, 0).tap();
  await cell(page, 3, 4).tap();
  await expect(page.locator(".note")).toHaveText("Bee (3, 4) loses 2 HP.");
  await expect(cell(page, 3, 4)).toHaveAccessibleName("(3, 4) Bee, 3 hit points");
  await cell(page, 3, 4).tap();
  await expect(cell(page, 3, 4)).toHaveAccessibleName("(3, 4) Bee, 1 hit point");
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);
  await page.close();
});

test("a hint and the animated solution count as help", async ({ page }) => {
  await page.emulateMedia({ reducedMotion: "no-preference" });
  await visit(page, "/#/tactics/puzzle/sting", "Win in 2 rounds");
  await button(page, "Hint").click();
  await expect(page.locator(".note")).toContainText("Hint:");
  await button(page, "Show solution").click();
  await expect(page.locator(".ending")).toContainText("clear after 2 rounds", { timeout: 25_000 });
  await page.goto("/#/tactics");
  await expect(page.locator(".stamp")).toHaveText(["With help"]);
});

test("a saved position opens again, in mid-turn", async ({ page }) => {
  await visit(page, DUEL);
  await cell(page, 3, 0).click();
  await cell(page, 3, 4).click();
  await expect(cell(page, 3, 5)).toHaveAccessibleName("(3, 5) Plain");
  const saved = await downloaded(page, "Save position");
  await page.goto("/#/tactics");
  await upload(page, "Open a file", "0 1\n9 9 S");
  await expect(page.getByRole("alert")).toContainText("line 2");
  await upload(page, "Open a file", saved);
  await expect(cell(page, 3, 4)).toHaveAccessibleName("(3, 4) Bee, 1 hit point");
  expect(await downloaded(page, "Save position")).toBe(saved);
});

test("the editor judges each change, and its map travels as text and as a link", async ({
  page,
  context,
}) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await visit(page, "/#/tactics/editor");
  await upload(page, "Import", "\ufeff1\t2\r\n0 1 m\r\n\r\n0 0 s\r\n2 0 h\r\n");
  await expect(verdict(page)).toContainText("You can win this round");
  await page.getByRole("radio", { name: "Mountain" }).check();
  await cell(page, 1, 0).click();
  await expect(verdict(page)).toContainText("No win exists");
  expect(await downloaded(page, "Export")).toBe("2 2\n0 1 M\n1 0 M\n0 0 S\n2 0 H\n");

  await page.getByLabel("The map as text").fill("0 1\n0 0 X");
  await expect(page.locator(".fault")).toContainText("line 2");
  await expect(cell(page, 1, 0)).toHaveAccessibleName("(1, 0) Mountain");
  await button(page, "Undo").click();
  await expect(verdict(page)).toContainText("You can win this round");

  await button(page, "Copy link").click();
  await page.goto(await page.evaluate(() => navigator.clipboard.readText()));
  await expect(page.getByText("Round 1 · win in 1")).toBeVisible();
  await expect(cell(page, 2, 0)).toHaveAccessibleName("(2, 0) Hydralisk, 1 hit point");
});

test("a fresh puzzle comes with its proven goal", async ({ page }) => {
  await page.goto("/#/tactics");
  await page.getByLabel("Difficulty").selectOption("Beginner");
  await button(page, "New puzzle").click();
  await expect(page.getByText("Round 1 · win in 1")).toBeVisible();
  await expect(verdict(page)).toContainText("You can win this round");
});

test("a broken link says what is wrong", async ({ page }) => {
  for (const [address, cause] of [
    ["play?v=2&map=0.0", "later version"],
    ["play?v=1&map=0.2-1.1.S", "line 2"],
    ["play?v=1&position=%7B%22version%22:9%7D", "its version is 9"],
    ["puzzle/nothing", "no such puzzle"],
  ]) {
    await page.goto(`/#/tactics/${address}`);
    await expect(page.locator(".problem")).toContainText(cause);
  }
});

test("what the first release kept in the browser still opens", async ({ page }) => {
  const kept = await readFile(new URL("fixtures/tactics-storage-v1.json", import.meta.url), "utf8");
  await page.goto("/");
  await page.evaluate((kept) => Object.assign(localStorage, JSON.parse(kept)) && null, kept);
  await page.goto("/#/tactics");
  await expect(page.locator(".stamp")).toHaveText(["Solved", "With help"]);
  await button(page, "Continue").click();
  await expect(cell(page, 3, 1)).toHaveAccessibleName("(3, 1) Tank, 3 hit points");
  await expect(page.getByLabel("Preview the enemies' reply")).toBeChecked();
  await page.goto("/#/tactics/editor");
  await expect(cell(page, 7, 7)).toHaveAccessibleName("(7, 7) Bee, 2 hit points");
});
