import { readFile } from "node:fs/promises";
import { Table } from "./support/gomoku.js";
import { test as base, expect, PHONE, startServer } from "./support/test.js";

/** Black is then to move, and h8 is a double-three. */
const DOUBLE_THREE = "g8 a1 i8 a3 h7 a5 h9 a7";
const CENTRE = [0, 0];
const RIM = [-0.36, -0.36];
/** Just outside a stone, where the outline of a horizontal row passes. */
const OUTLINE = [0.1, 0.555];

const test = base.extend({ table: async ({ page }, use) => use(await new Table(page).open()) });

test("a first visit is a game of renju against the engine", async ({ table }) => {
  await expect(table.rule).toHaveText("Renju");
  await table.play("h8");
  await expect(table.moves).toHaveCount(2);
  await expect(table.headline).toHaveText("Black to move");
  expect(await table.paintAt("h8")).toBe("black");
  const answer = await table.moves.last().textContent();
  expect(await table.paintAt(answer)).toBe("white");
  expect(await table.paintAt(answer, CENTRE)).toBe("red");

  await table.button("Undo").click();
  await expect(table.moves).toHaveCount(0);
  expect(await table.paintAt("h8")).toBe("wood");
  await table.button("Redo").click();
  await expect(table.moves).toHaveText(["h8", answer]);
});

test("two people play to a five, which is drawn and ends the game", async ({ page, table }) => {
  await table.start();
  await table.play("h8 a1 i8 a2 j8 a3 k8");
  await expect(table.headline).toHaveText("White to move");
  await expect(page.getByText("7 moves")).toBeVisible();
  expect(await table.paintAt("i8", RIM)).toBe("wood");
  await table.play("a4 l8");
  await expect(table.headline).toHaveText("Black wins");
  expect(await table.paintAt("i8", RIM)).toBe("gold");
  await expect(table.button("Resign")).toBeHidden();
  await table.button("Restart").click();
  await expect(table.moves).toHaveCount(0);
});

test("the active rule is in view before, during and after a game", async ({ page, table }) => {
  for (const [rule, size, corner] of [
    ["Freestyle", "20 × 20", "t20"],
    ["Standard", "19 × 19", "s19"],
    ["Caro", "15 × 15", "o15"],
  ]) {
    await table.start({ rule, size });
    await expect(table.rule).toHaveText(rule);
    await table.play(corner);
    await table.button("Resign").click();
    await table.confirm("Resign");
    await expect(table.headline).toHaveText("Black wins");
    await page.reload();
    await expect(table.rule).toHaveText(rule);
    await expect(table.rule).toBeInViewport();
  }
});

test("a forbidden point is marked, explained, and loses", async ({ page, table }) => {
  await table.start();
  await table.play(DOUBLE_THREE);
  expect(await table.paintAt("h8", CENTRE)).toBe("red");
  expect(await table.paintAt("g8", OUTLINE)).toBe("wood");
  await table.at("hover", "h8");
  await expect(table.callout).toContainText("h8 is forbidden to Black: double-three");
  await expect(table.callout.locator("p")).toHaveText([/g8 h8 i8/, /h7 h8 h9/]);
  expect(await table.paintAt("g8", OUTLINE)).toBe("red");

  await page.getByLabel("Mark forbidden points").uncheck();
  expect(await table.paintAt("h8", CENTRE)).not.toBe("red");
  await table.play("h8");
  await expect(table.headline).toHaveText("White wins");
  await expect(table.notes).toContainText("h8 is forbidden to Black: double-three");
  expect(await table.paintAt("g8", OUTLINE)).toBe("red");
});

test("a setting refuses the forbidden move instead", async ({ page, table }) => {
  await table.start();
  await page.getByLabel("Mark forbidden points").uncheck();
  await page.getByLabel("Refuse forbidden moves").check();
  await table.play(DOUBLE_THREE);
  await page.reload();
  await table.at("click", "h8");
  await expect(table.callout).toContainText("double-three");
  await expect(table.headline).toHaveText("Black to move");
  await expect(table.moves).toHaveCount(8);
});

test("a false three is explained where it keeps a point legal", async ({ table }) => {
  await table.start();
  await table.play("g8 a1 j8 a3 h7 a5 h6 a7 i5 a9 i6 a11 i10 a13 i9 o1 i7 o3");
  await table.at("hover", "h8");
  await expect(table.callout).toContainText("h8 is allowed");
  await expect(table.callout).toContainText("It needs i8, which would be forbidden (overline).");
});

test("a row that doesn't win is refuted on the board", async ({ table }) => {
  await table.start({ rule: "Standard" });
  await table.play("c8 a1 d8 a3 e8 a5 g8 a7 h8 a9 f8");
  await expect(table.notes).toContainText("c8–h8 doesn't win");
  await expect(table.notes).toContainText("6 in a row, and the Standard rule needs exactly five");

  await table.start({ rule: "Caro" });
  await table.play("d8 c8 e8 i8 f8 a1 g8 a3 h8");
  await expect(table.headline).toHaveText("White to move");
  await expect(table.notes).toContainText("c8 and i8 close both its ends");
  for (const end of ["c8", "i8"]) expect(await table.paintAt(end, [0.16, 0])).toBe("blue");
});

test("move numbers can be shown, and a reload keeps the choice", async ({ page, table }) => {
  await table.start();
  await table.play("h8 i9");
  const picture = async () => {
    await table.paintAt("h8");
    return table.board.locator("canvas").evaluate((canvas) => canvas.toDataURL());
  };
  const plain = await picture();
  await page.getByLabel("Move numbers").check();
  expect((await picture()) === plain).toBe(false);
  await page.reload();
  await expect(page.getByLabel("Move numbers")).toBeChecked();
});

test("two passes draw a game of renju", async ({ table }) => {
  await table.start();
  await expect(table.button("Pass")).toBeDisabled();
  await table.play("h8 i9 g7");
  await table.button("Pass").click();
  await table.button("Pass").click();
  await expect(table.headline).toHaveText("Drawn");
});

test("the keyboard plays, stops at the edge and takes back", async ({ page, table }) => {
  await table.start();
  await table.board.locator("canvas").focus();
  const keys = ["ArrowRight", "ArrowUp", "Enter", ...Array(9).fill("ArrowDown"), "Space"];
  // The first key shows the cursor, if the last input was the mouse's.
  for (const key of ["ArrowLeft", "ArrowRight", ...keys]) await page.keyboard.press(key);
  await expect(table.moves).toHaveText(["i9", "i1"]);
  await page.keyboard.press("u");
  await expect(table.moves).toHaveText(["i9"]);
  await page.keyboard.press("r");
  await expect(table.moves).toHaveText(["i9", "i1"]);
});

test("the engine opens when the visitor takes white", async ({ table }) => {
  await table.start({ players: "Play the engine", stones: "White", level: 1 });
  await expect(table.moves).toHaveCount(1);
  await expect(table.headline).toHaveText("White to move");
  await expect(table.button("Undo")).toBeDisabled();
});

test("two engines play each other, and can be paused", async ({ page, table }) => {
  await table.start({ players: "Two engines", level: 1 });
  await expect(table.moves.nth(2)).toBeVisible();
  await table.button("Pause").click();
  await expect(table.headline).toHaveText("Paused");
  const made = await table.moves.count();
  await page.reload();
  await expect(table.headline).toHaveText("Paused");
  await expect(table.moves).toHaveCount(made);
  await table.button("Resume").click();
  await expect(table.moves.nth(made)).toBeVisible();
});

test("the page answers while the engine thinks, and a reload carries on", async ({
  page,
  table,
}) => {
  await table.start({ players: "Play the engine", level: -1 });
  await table.play("h8");
  await expect(table.moves).toHaveCount(2);
  await table.play("b2");
  await table.button("Undo").click();
  await expect(table.moves).toHaveCount(2);
  await table.play("b3");
  await page.reload();
  await expect(table.moves).toHaveCount(4);
  await expect(table.moves.nth(2)).toHaveText("b3");
  await expect(page.getByText(/^Depth \d+/)).toBeVisible();
});

test("the game outlasts a restart of the server", async ({ page }) => {
  let server = await startServer();
  try {
    const table = await new Table(page).open(server.url);
    await table.start();
    await table.play("h8 i9");
    await server.stop();
    await expect(page.getByText("Reconnecting")).toBeVisible();
    server = await startServer(server.port);
    await expect(page.getByText("Reconnecting")).toBeHidden();
    await table.play("g7");
    await expect(table.moves).toHaveText(["h8", "i9", "g7"]);
  } finally {
    await server.stop();
  }
});

test("a saved game loads again, also as Windows would save it", async ({ page, table }) => {
  await table.start({ rule: "Caro", size: "19 × 19" });
  await table.play("j10 k11 s19");
  const download = page.waitForEvent("download");
  await table.button("Save").click();
  const saved = await readFile(await (await download).path(), "utf8");
  expect(JSON.parse(saved).version).toBe(1);

  const indented = JSON.stringify(JSON.parse(saved), null, 2).replaceAll("\n", "\r\n");
  for (const text of [saved, `\ufeff${indented}\r\n\r\n`]) {
    await table.start({ rule: "Renju" });
    await table.load("game.json", text);
    await expect(table.moves).toHaveText(["j10", "k11", "s19"]);
    await expect(table.rule).toHaveText("Caro");
  }
});

test("bad input is named, and the game is untouched", async ({ page, table }) => {
  await table.start();
  await table.play("h8 i9");
  await table.at("click", "h8");
  await expect(page.getByRole("alert")).toHaveText("h8 is occupied");
  const saved = await page.evaluate(
    () => JSON.parse(localStorage.getItem("ludens.gomoku.table")).data.saved,
  );
  for (const [text, cause] of [
    [saved.slice(0, 60), "line 1 column 60"],
    [saved.replace("i9", "h8"), "move 2: h8 is occupied"],
    [saved.replace("i9", "t9"), "move 2: t9 is off the 15x15 board"],
    [saved.replace("renju", "<b>go</b>"), 'unknown rule "<b>go</b>"'],
    [saved.replace('"version":1', '"version":99'), "needs a newer Ludens"],
    [" ".repeat(5 << 20), "the limit is 4 MB"],
  ]) {
    await table.load("<i>game</i>.json", text);
    await expect(page.getByRole("alert").last()).toContainText(cause);
    await expect(page.getByRole("alert").last()).toContainText("<i>game</i>.json");
  }
  await table.play("g7");
  await expect(table.moves).toHaveText(["h8", "i9", "g7"]);
});

test("what the first release kept in the browser still opens", async ({ page }) => {
  const kept = await readFile(new URL("fixtures/gomoku-storage-v1.json", import.meta.url), "utf8");
  await page.goto("/");
  await page.evaluate((kept) => Object.assign(localStorage, JSON.parse(kept)) && null, kept);
  const table = await new Table(page).open();
  await expect(table.rule).toHaveText("Renju");
  await expect(table.moves).toHaveText(["h8", "i9", "g7"]);
  await expect(page.locator(".moves .undone")).toHaveCount(1);
  await expect(table.headline).toHaveText("Paused");
  await expect(page.getByRole("combobox").last().locator(":checked")).toContainText("Engine 2");
  await expect(page.getByLabel("Move numbers")).toBeChecked();
  await expect(page.getByLabel("Refuse forbidden moves")).toBeChecked();
});

test("a kept game that can't be opened stays until a move is made", async ({ page }) => {
  const kept = '{"version":1,"data":{"saved":"{","seats":{},"paused":false}}';
  const stored = () => page.evaluate(() => localStorage.getItem("ludens.gomoku.table"));
  await page.goto("/");
  await page.evaluate((kept) => localStorage.setItem("ludens.gomoku.table", kept), kept);
  const table = await new Table(page).open();
  await expect(page.getByRole("alert")).toContainText("can't be opened");
  expect(await stored()).toBe(kept);
  await table.play("h8");
  expect(await stored()).toContain("h8");
});

test.describe("on a phone", () => {
  test.use(PHONE);

  test("two taps play, and the first tap on a forbidden point explains it", async ({ table }) => {
    await table.start();
    await table.play(DOUBLE_THREE, "tap");
    await expect(table.rule).toBeInViewport();
    await table.at("tap", "h8");
    await expect(table.callout).toContainText("double-three");
    await expect(table.moves).toHaveCount(8);
    await table.at("tap", "h8");
    await expect(table.headline).toHaveText("White wins");
  });
});
