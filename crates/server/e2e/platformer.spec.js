import { readFile } from "node:fs/promises";
import { expect, PHONE, test } from "./support/test.js";

const SKY = "--------------------\n".repeat(8);
const FLAT = `${SKY}-M--o-------------F-\nXXXXXXXXXXXXXXXXXXXX\n`;

const verdict = (page) => page.locator(".verdict:not([aria-busy=true]) h3");
const mode = (page, name) => page.getByRole("radio", { name, exact: true }).check();

async function visit(page) {
  await page.goto("/#/platformer");
  await expect(verdict(page)).toHaveText("Winnable");
}

async function openFile(page, name, text) {
  const chooser = page.waitForEvent("filechooser");
  await page.getByRole("button", { name: "Open", exact: true }).click();
  await (await chooser).setFiles({ name, mimeType: "text/plain", buffer: Buffer.from(text) });
}

async function openFlat(page) {
  await visit(page);
  await openFile(page, "flat.txt", FLAT);
  await expect(page.getByRole("combobox", { name: "Level" })).toHaveValue("flat.txt");
}

async function saved(page, button) {
  const download = page.waitForEvent("download");
  await page.getByRole("button", { name: button, exact: true }).click();
  return readFile(await (await download).path(), "utf8");
}

test("a level is won with the keyboard, and the run can be watched and saved", async ({ page }) => {
  await openFlat(page);
  await expect(page.getByText("Move to start")).toBeVisible();
  await page.locator(".view").focus();
  await page.keyboard.down("ArrowRight");
  await expect(page.getByRole("heading", { name: "Made it!" })).toBeVisible();
  await expect(page.locator(".coins")).toHaveText("1");
  await page.getByRole("button", { name: "Watch my run" }).click();
  const run = JSON.parse(await saved(page, "Save the run"));
  expect(new Set(run.actions)).toEqual(new Set(["R"]));
});

test("a replay can be scrubbed both ways, and a point of the front picked", async ({ page }) => {
  await openFlat(page);
  await mode(page, "Watch");
  await page.getByRole("button", { name: "Find the trade-offs" }).click();
  await page.getByRole("button", { name: /coins: 1, hits: 0/ }).click();
  const position = page.getByRole("slider", { name: "Position in the replay" });
  await expect(page.locator(".coins")).toHaveText("1");
  await position.fill("2");
  await expect(page.locator(".coins")).toHaveText("0");
  await position.fill("25");
  await expect(page.locator(".coins")).toHaveText("1");
});

test("a controller's run is watched, saved, and played again on the next level", async ({
  page,
}) => {
  await openFlat(page);
  await mode(page, "Watch");
  await mode(page, "Learned");
  await expect(page.getByText(/^Wins in .* The ghost is the planner/)).toBeVisible();
  await mode(page, "Run and jump");
  await expect(page.getByText(/^Wins in/)).toBeVisible();
  const { actions } = JSON.parse(await saved(page, "Save the run"));
  expect(new Set(actions)).toEqual(new Set(["RS", "RSJ"]));
  await openFile(page, "pit.txt", FLAT.replace(/X+/, "XXX--------------XXX"));
  await expect(page.getByText(/^Loses at \d+%/)).toBeVisible();
  await mode(page, "Planner");
  await expect(page.getByText(/The ghost/)).toBeHidden();
});

test("painting a wall changes the verdict, and it is kept, repaired and undone", async ({
  page,
}) => {
  await openFlat(page);
  await mode(page, "Edit");
  const { x, y, width, height } = await page.locator(".view").boundingBox();
  await page.mouse.move(x + width / 2 + 5, y + height * 0.85);
  await page.mouse.down();
  await page.mouse.move(x + width / 2 + 5, y + height * 0.25);
  await page.mouse.up();
  await expect(verdict(page)).toHaveText("Unwinnable");
  await page.reload();
  await expect(page.locator(".verdict")).toContainText("the wall at column 8, 7 tiles high");
  await page.getByRole("button", { name: "Repair the level" }).click();
  await expect(verdict(page)).toHaveText("Winnable");
  await page.keyboard.press("Control+z");
  await expect(verdict(page)).toHaveText("Unwinnable");
  await page.getByRole("button", { name: "Start over" }).click();
  await expect(verdict(page)).toHaveText("Winnable");
  expect(await saved(page, "Save")).toBe(FLAT);
});

test("a bad file is named with its line, and the level stays", async ({ page }) => {
  await visit(page);
  await openFile(page, "<b>.txt", "-----\n---\n");
  await expect(page.getByRole("alert")).toContainText("<b>.txt: line 2");
  await expect(page.getByRole("combobox", { name: "Level" })).toHaveValue("1. Morning Meadow");
});

test("what the first release stored still opens", async ({ page }) => {
  const stored = `{"version":1,"data":{"level":"file","mode":"edit","drafts":{"file":"..B.G\\nS.B..\\n"},
    "file":{"name":"a.grid","text":"....G\\nS....\\n","grid":true},
    "rules":{"form":"large","noRunning":true,"noHighJump":false,"noHarm":false,"noGlitch":true,"hold":2},
    "overlays":{"route":true,"search":false,"reach":true}}}`;
  await page.addInitScript((text) => localStorage.setItem("ludens.platformer", text), stored);
  await visit(page);
  await expect(page.getByRole("switch", { name: "No running" })).toBeChecked();
  await expect(page.getByRole("radio", { name: "Sentry" })).toBeAttached();
  expect(await saved(page, "Save")).toBe("..B.G\nS.B..\n");
});

test.describe("on a phone", () => {
  test.use(PHONE);

  test("a level is won with the pad", async ({ page }) => {
    await openFlat(page);
    await page.getByRole("button", { name: "Run", exact: true }).tap();
    await page.getByRole("button", { name: "Right", exact: true }).hover();
    await page.mouse.down();
    await expect(page.getByRole("heading", { name: "Made it!" })).toBeVisible();
    expect(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth)).toBe(
      true,
    );
  });
});
