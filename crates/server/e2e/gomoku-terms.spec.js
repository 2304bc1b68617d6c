import { Table } from "./support/gomoku.js";
import { expect, test } from "./support/test.js";

test("two people are guided through Soosyrv-8, across a reload", async ({ page }) => {
  const table = await new Table(page).open();
  const status = page.locator(".status");
  await table.start({ opening: "Soosyrv-8" });
  await table.at("click", "a1");
  await expect(page.getByText("a1 is outside the central 1x1 square")).toBeVisible();
  await table.play("h8 h9 h10");
  await expect(status).toContainText("Kansei");
  await table.button("Take White").click();
  await table.play("h7");
  await table.button("2").click();
  await expect(status).toContainText("Black will offer 2 fifth moves");
  await table.button("Take Black").click();
  await expect(status).toContainText("Offer 2 more");
  await table.at("click", "g8");
  await expect(status).toContainText("Offer 1 more");
  await page.reload();
  await table.at("click", "i8");
  await expect(page.getByText("i8 is the same move as the offered g8")).toBeVisible();
  await table.at("click", "g9");
  await expect(status).toContainText("Pick the fifth move that stays");
  await table.play("g9 a1");
  await expect(status).toContainText("Kansei");
});

test("the engine takes the better colour under Swap2", async ({ page }) => {
  const table = await new Table(page).open();
  await table.start({ players: "Play the engine", opening: "Swap2", level: 4 });
  await table.play("h8 a1 i8");
  await expect(table.headline).toHaveText("White to move");
  await expect(page.locator(".seat select").last().locator(":checked")).toHaveText("Person");
  await table.button("Restart").click();
  await table.confirm("Restart");
  await expect(table.moves).toHaveCount(0);
  await expect(page.locator(".seat select").first().locator(":checked")).toHaveText("Person");
});

test("a hint comes in three steps", async ({ page }) => {
  const table = await new Table(page).open();
  await table.start({ rule: "Standard" });
  await table.play("h8 g8 i8 h9 j8 i7 k8");
  for (const words of ["threatens to win", "Look between", "The engine would play l8"]) {
    await table.button("Hint").click();
    await expect(table.notes).toContainText(words);
  }
  await expect(table.button("Hint")).toBeDisabled();
});

test("presses made before the hint arrives count as its steps", async ({ page }) => {
  const table = await new Table(page).open();
  await table.start();
  await table.play("h8 h9");
  await table.button("Hint").evaluate((button) => [1, 2, 3].map(() => button.click()));
  await expect(table.notes).toContainText("The engine would play", { timeout: 30_000 });
});

test("a clock runs out, and undo can be switched off", async ({ page }) => {
  const table = await new Table(page).open();
  await table.start({ clock: "10 s for each move", undo: "None" });
  await table.play("h8");
  await expect(table.button("Undo")).toBeDisabled();
  await expect(page.getByRole("timer").last()).toHaveText(/0:0\d\.\d/);
  await expect(table.headline).toHaveText("Black wins", { timeout: 30_000 });
  await expect(page.locator(".status")).toContainText("On time");
});
