import { readFileSync } from "node:fs";
import { downloaded, drop, test } from "./support/club.js";
import { Table } from "./support/gomoku.js";
import { expect } from "./support/test.js";

/** Black has an open three, and White has nothing. */
const WON = "moves=h8a1i8a3j8o15&rule=standard";

async function open(page, query = "") {
  const table = new Table(page);
  await page.goto(`/#/gomoku/analysis?${query}`);
  await expect(table.board).toBeVisible();
  return table;
}

const rows = (page) => page.locator(".tree > div");
const current = (page) => page.locator(".tree [aria-current]");

test("variations and comments are made, walked by key, and outlast a reload", async ({ page }) => {
  const table = await open(page, "moves=h8i9&rule=renju&size=15");
  await expect(current(page)).toHaveText("2i9");
  await page.keyboard.press("ArrowLeft");
  await expect(current(page)).toHaveText("1h8");
  await table.at("click", "h9");
  await expect(current(page)).toHaveText("2h9");
  await page.getByLabel("Comment on this move").fill("<b>direct</b>");
  await expect(rows(page)).toHaveText(["1h82i9", "2h9<b>direct</b>"]);
  await table.button("Make this the main line").click();
  await expect(rows(page).last()).toHaveText("2i9");
  await page.reload();
  await expect(rows(page)).toHaveText(["1h82h9<b>direct</b>", "2i9"]);
  await page.keyboard.press("ArrowDown");
  await expect(current(page)).toHaveText("2i9");
  await table.button("Delete from here").click();
  await expect(rows(page)).toHaveCount(1);
  await table.button("Open").click();
  await table.button("Back to the previous analysis").click();
  await expect(rows(page)).toHaveCount(2);
});

test("the engine shows lines, previews them, and leaves out excluded points", async ({ page }) => {
  const table = await open(page, "moves=a1o1a2o15a3o8a4&rule=standard");
  const best = page.locator(".line span").first();
  await expect(best).toHaveText("a5");
  await expect(page.locator(".search")).toContainText("Depth");
  await expect(page.locator(".findings")).toContainText("Black threatens a forced win from a5.");
  await table.button("Defences").click();
  await expect(page.locator(".findings")).toContainText("Every move loses except a5.");
  await best.click();
  await expect(current(page)).toHaveText("8a5");

  await table.button("Exclude").click();
  const first = await best.textContent();
  await table.at("click", first);
  await expect(page.locator(".findings")).toContainText(`Excluded: ${first}`);
  await expect(best).not.toHaveText(first);
  await table.button("Balance").click();
  await expect(page.locator(".findings")).toContainText("most nearly even", { timeout: 15_000 });
});

test("pointing at a line lays it out on the board", async ({ page }) => {
  const table = await open(page, WON);
  const moves = page.locator(".line").first().locator("span");
  await expect(moves).toHaveCount(3);
  const shade = (point) =>
    table.board.evaluate((board, at) => {
      const { x, y } = board.locate(at);
      return board.firstChild.getContext("2d").getImageData(x + 12, y + 8, 1, 1).data[0];
    }, point);
  await moves.last().hover();
  await expect.poll(async () => shade(await moves.last().textContent())).toBeLessThan(130);
  await table.button("Share").hover();
  await expect.poll(async () => shade(await moves.last().textContent())).toBeGreaterThan(130);
});

test("a proven win answers any defence", async ({ page }) => {
  const table = await open(page, WON);
  await expect(page.locator(".findings")).toContainText("Black has a proven win in 2 moves.");
  await table.button("Explore").click();
  for (const defence of ["c12", "d4"]) {
    await expect(page.locator(".activity")).toContainText("Try any defence");
    await table.at("click", defence);
    await expect(page.locator(".activity")).toContainText("That defence fails.");
    await table.button("Try another defence").click();
  }
});

test("a position is set up with either side to move, and shared", async ({ page }) => {
  const table = await open(page);
  await table.button("Set up").click();
  await page.getByRole("group", { name: "Stones to place" }).getByLabel("White").check();
  for (const point of ["c3", "d4", "e5", "e5"]) await table.at("click", point);
  await page.getByRole("group", { name: "To move" }).getByLabel("White").check();
  await table.button("Analyse").click();
  await table.at("click", "h8");
  await expect(current(page)).toHaveAccessibleName("1. h8, White");
  await table.button("Share").click();
  const picture = await downloaded(page, () => table.button("Download a picture").click());
  expect(picture.slice(1, 4)).toBe("PNG");
  const record = await downloaded(page, () => table.button("Download the record").click());
  expect(record).toContain("AW[cm][dl]PL[W]\n;W[hh]");
  const link = await page.getByLabel("Link to this position").inputValue();
  await page.evaluate(() => localStorage.clear());
  await page.goto(link);
  await expect(page.getByRole("dialog")).toHaveCount(0);
  await expect(current(page)).toHaveText("1h8");
  expect([await table.paintAt("c3"), await table.paintAt("e5")]).not.toContain("black");
  expect(await table.paintAt("d4")).toBe("white");
});

test("pasted moves and dropped files open, and bad ones change nothing", async ({ page }) => {
  const table = await open(page, "moves=h8h8");
  await expect(page.getByRole("alert")).toContainText("move 2: h8 is occupied");
  await table.button("Open").click();
  await page.getByRole("dialog").getByRole("textbox").fill("H8, I9 g7");
  await page.getByRole("dialog").getByRole("button", { name: "Open", exact: true }).click();
  await expect(rows(page)).toHaveText(["1h82i93g7"]);
  await drop(page, { "cut.sgf": "(;B[aa];W[b" });
  await expect(page.getByRole("alert").last()).toContainText("the file is cut short");
  await expect(rows(page)).toHaveText(["1h82i93g7"]);
  await drop(page, { "two.sgf": "(;B[aa])(;PB[Ada];B[bb])" });
  await page.getByLabel("Game of the file").selectOption("2. Ada – ?");
  await expect(rows(page)).toHaveText(["1b14"]);

  await table.button("Share").click();
  await table.button("Save to the library").click();
  await page.getByRole("link", { name: "Library", exact: true }).click();
  await expect(page.locator(".results li")).toHaveCount(1);
  await page.getByRole("link", { name: /Ada/ }).click();
  await expect(page.locator(".moves header")).toContainText("Ada");
});

test("a played game is reviewed, and its missed win is retried", async ({ page }) => {
  const table = await new Table(page).open();
  await table.start({ rule: "Standard" });
  await table.play("h8 h9 i8 i9 j8 j9 a1 k9 a2 l9");
  await table.button("Review game").click();
  await table.button("Retry my mistakes as Black").click({ timeout: 20_000 });
  const activity = page.locator(".activity");
  await expect(activity).toContainText("Mistake 1 of");
  while (!(await activity.textContent()).includes("played a1")) {
    const before = await activity.textContent();
    await table.button("Next").click();
    await expect(activity).not.toHaveText(before);
  }
  await table.at("click", "a1");
  await expect(activity).toContainText("a1 is not good enough");
  await table.at("click", "g8");
  await expect(activity).toContainText("Yes, g8 is a good move.");
});

test("puzzles take any winning move, and remember what was solved", async ({ page }) => {
  const table = new Table(page);
  const words = page.locator(".words");
  await page.goto("/#/gomoku/puzzles");
  await expect(page.getByText(/Puzzle 1 of 2\d\d/)).toBeVisible();
  const race =
    '{"rule":"standard","black":["h8","i8","j8"],"white":["c3","c4","c5"],"note":"<i>Hurry"}';
  await drop(page, { "class.jsonl": `${race}\r\nnonsense\r\n` });
  await expect(page.locator(".note")).toHaveText("<i>Hurry");
  await expect(page.getByRole("alert")).toContainText("line 2");
  await table.at("click", "o1");
  await expect(words).toContainText("o1 lets the win slip");
  for (const [first, ends] of [
    ["g8", ["f8", "k8"]],
    ["k8", ["g8", "l8"]],
  ]) {
    await table.button("Start again").click();
    await expect(words).toContainText("Find a move");
    await table.at("click", first);
    await expect(words).toContainText("Keep going");
    await table.at("click", (await table.paintAt(ends[0])) === "wood" ? ends[0] : ends[1]);
    await expect(words).toHaveText("Solved!");
  }
  await page.reload();
  await expect(table.button("Puzzle 1, solved")).toBeVisible();
});

test("what version 1 stored in the browser still opens", async ({ page }) => {
  const frozen = readFileSync(new URL("fixtures/gomoku-club-storage-v1.json", import.meta.url));
  await page.goto("/");
  await page.evaluate((stored) => {
    for (const [key, value] of Object.entries(stored))
      localStorage.setItem(key, JSON.stringify(value));
  }, JSON.parse(frozen));
  await page.goto("/#/gomoku/analysis");
  await expect(current(page)).toHaveText("1h8");
  await expect(page.locator(".verdict")).toHaveText("The engine is off.");
  await page.goto("/#/gomoku/puzzles");
  await expect(page.getByRole("combobox")).toHaveValue("class.sgf");
});
