import { readFileSync } from "node:fs";
import { startRelay, test } from "./support/online.js";
import { expect, PHONE } from "./support/test.js";

test("a whole game, with a dropped connection, two undos and a loss on time", async ({
  server,
  visit,
}) => {
  test.slow();
  const [ann, bo, relay] = [await visit(), await visit(), await startRelay(server.port)];
  const game = await ann.create(server.url, "Ann", { clock: "30 s for each move" });
  await expect(ann.page.getByAltText("QR code")).not.toHaveJSProperty("naturalWidth", 0);
  await bo.join(relay.url + game, "Bo");
  await ann.move("h8");

  // Bo's move goes into a dead network. The page notices, comes back and sends it again.
  await expect(bo.headline).toHaveText("Your move");
  relay.stall();
  await bo.at("click", "i9");
  await expect(bo.page.locator(".offline")).toBeVisible();
  await expect(ann.moves).toHaveText(["h8"]);
  relay.mend();
  await ann.move("g7");
  await expect(bo.moves).toHaveText(["h8", "i9", "g7"]);

  await ann.button("Undo").click();
  await bo.button("Decline").click();
  await expect(ann.prompt).toHaveText("Your undo was refused.");
  await expect(ann.button("Undo")).toBeDisabled();
  await bo.move("a1");
  await bo.button("Undo").click();
  await ann.button("Accept").click();
  await expect(bo.moves).toHaveText(["h8", "i9", "g7"]);
  await bo.move("f6");

  await ann.page.reload();
  await expect(ann.headline).toHaveText("Your move");
  await expect(ann.page.locator(".clock.running")).toHaveText(/^0:[0-2]\d/);
  await expect(bo.headline).toHaveText("You win", { timeout: 45_000 });
  await expect(ann.page.locator(".status")).toContainText("You loseOn time.");

  const saving = bo.page.waitForEvent("download");
  await bo.button("Export").click();
  const record = readFileSync(await (await saving).path(), "utf8");
  for (const part of ["PB[Ann]", "PW[Bo]", "RE[W+T"]) expect(record).toContain(part);
  await bo.button("Rematch").click();
  await ann.button("Accept").click();
  await bo.move("h8");
  await expect(ann.moves).toHaveText(["h8"]);
});

test("the lobby, a spectator, an opening rule, chat as text, and the review", async ({
  server,
  visit,
}) => {
  const [ann, bo, cy] = [await visit(), await visit(PHONE), await visit()];
  const name = "<img src=x> Ann";
  const game = await ann.create(server.url, name, { opening: "Swap after the first move" });
  await bo.page.goto(`${server.url}#/gomoku/online`);
  await bo.page.getByRole("link", { name }).click();
  await bo.button("Accept").click();
  await ann.move("h8");
  await bo.button("Take Black").click();
  await ann.move("i9");

  await ann.page.getByLabel("Say something").fill("<b>Good luck</b>");
  await ann.button("Send").click();
  await expect(bo.page.getByRole("log")).toHaveText(`${name} <b>Good luck</b>`);
  await bo.page.getByLabel("Mute the chat").check();
  await expect(bo.page.getByRole("log")).toBeHidden();

  await cy.page.goto(server.url + game);
  await expect(cy.headline).toHaveText("Black to move");
  await expect(ann.page.getByText("1 watching")).toBeVisible();
  await expect(cy.button("Resign")).toBeHidden();
  await cy.at("click", "a1");
  await bo.move("g7");
  await expect(cy.moves).toHaveText(["h8", "i9", "g7"]);

  // The engine is off for the players alone, and only until the game is over.
  const analysis = `${server.url}#/gomoku/analysis?moves=h8i9g7`;
  await ann.page.goto(analysis);
  await expect(ann.headline).toHaveText("The engine is off while your online game runs");
  await cy.page.goto(analysis);
  await expect(cy.board).toBeVisible();
  await ann.page.goto(server.url + game);
  await bo.button("Resign").click();
  await bo.confirm("Resign");
  await expect(ann.headline).toHaveText("You win");
  await ann.button("Review").click();
  await expect(ann.page).toHaveURL(/analysis/);
  await expect.poll(() => ann.paintAt("g7")).toBe("black");
});

test("a link to no game says so", async ({ page }) => {
  await page.goto("/#/gomoku/online/nothing");
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("There is no such game");
});
