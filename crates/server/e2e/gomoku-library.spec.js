import { downloaded, drop, test } from "./support/club.js";
import { Table } from "./support/gomoku.js";
import { expect } from "./support/test.js";

const GAMES = `(;PB[<img src=x>]PW[Ada]DT[2018-04-15]RE[B+R];B[hh];W[ig];B[gi])
(;B[zz])
(;PB[Grace]PW[Alan]DT[2021-01-01]RE[0];B[hh];W[hg])`;

const cards = (page) => page.locator(".results li");

test("dropped files are imported, searched, exported and deleted", async ({ page }) => {
  const table = new Table(page);
  await page.goto("/#/gomoku/library");
  await expect(page.getByText("No games yet")).toBeVisible();
  await drop(page, { "games.sgf": GAMES, "wrong.lib": GAMES, "empty.psq": "" });
  const report = page.locator(".report");
  await expect(report).toContainText("Imported 2 games. 3 could not be read.");
  await expect(report).toContainText('games.sgf: game 2, line 2: "zz" is not a point');
  await expect(report).toContainText("the name says RenLib, but the content is SGF");
  await expect(cards(page)).toContainText(["Grace", "<img src=x>"]);

  const searches = [
    [() => page.getByRole("searchbox").fill("ALAN"), "Grace"],
    [() => page.getByLabel("To", { exact: true }).fill("2019-01-01"), "Ada"],
    [() => page.getByRole("combobox", { name: "Result" }).selectOption("Drawn"), "Grace"],
    [() => table.at("click", "h8").then(() => table.at("click", "g7")), "Ada"],
  ];
  for (const [search, name] of searches) {
    await search();
    await expect(cards(page)).toHaveCount(1);
    await page.reload();
    await expect(cards(page)).toHaveText([new RegExp(name)]);
    await table.button("Clear the search").click();
    await expect(cards(page)).toHaveCount(2);
  }

  await table.button("Export").click();
  const exported = await downloaded(page, () => table.confirm("Export"));
  expect(exported.match(/PB\[.*?\]/g)).toEqual(["PB[<img src=x>]", "PB[Grace]"]);
  await table.button("Delete Grace – Alan").click();
  await table.confirm("Delete");
  await expect(cards(page)).toHaveText([/Ada/]);
});

test("a file larger than one message is imported", async ({ page }) => {
  await page.goto("/#/gomoku/library");
  await expect(page.getByText("No games yet")).toBeVisible();
  await drop(page, { "big.sgf": `(;B[aa])${" ".repeat(5 << 20)}(;B[bb])` });
  await expect(cards(page)).toHaveCount(2);
});

test("every move is saved as it is played, and a deleted game stays deleted", async ({ page }) => {
  const table = await new Table(page).open();
  const visit = (name) => page.getByRole("link", { name, exact: true }).click();
  await table.start();
  await table.play("h8 i9 g7");
  await visit("Library");
  await expect(cards(page)).toHaveText([/Unfinished.*3 moves/]);
  await page.getByRole("button", { name: /^Delete/ }).click();
  await table.confirm("Delete");
  await visit("Play");
  await expect(table.moves).toHaveCount(3);
  await visit("Library");
  await expect(page.getByText("No games yet")).toBeVisible();
});
