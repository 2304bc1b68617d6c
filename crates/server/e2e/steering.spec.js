import { readFile } from "node:fs/promises";
import { expect, test } from "./support/test.js";

async function visit(page, demo) {
  await page.goto(`/#/steering/${demo}`);
  await expect(page.locator(".status")).toContainText("agent");
  return page.locator("steering-screen canvas").boundingBox();
}

async function drag(page, from, to) {
  await page.mouse.move(...from);
  await page.mouse.down();
  await page.mouse.move(...to, { steps: 4 });
  await page.mouse.up();
}

async function exported(page) {
  const saving = page.waitForEvent("download");
  await page.getByRole("button", { name: "Export" }).click();
  return JSON.parse(await readFile(await (await saving).path(), "utf8"));
}

const picture = (page) =>
  page.locator("steering-screen canvas").evaluate((canvas) => canvas.toDataURL());

test("every scene opens", async ({ page }) => {
  test.slow();
  await page.emulateMedia({ reducedMotion: "reduce" });
  await visit(page, "boids2d");
  const seen = new Set();
  for (let scene = 0; scene < 25; scene++) {
    const before = page.url();
    await page.getByRole("button", { name: "Next scene" }).click();
    await expect(page).not.toHaveURL(before);
    seen.add(await page.locator(".about").textContent());
  }
  expect(seen.size).toBe(25);
  await expect(page).toHaveURL(/boids2d$/);
});

test("a dragged target, a drawn wall and a slider are in the export", async ({ page }) => {
  const box = await visit(page, "flee");
  const [x, y] = [box.x + box.width / 2, box.y + box.height / 2];
  await drag(page, [x, y], [x + 120, y - 60]);
  await drag(page, [x - 150, y - 80], [x - 150, y + 80]);
  await page.getByRole("slider", { name: "Maximum speed" }).fill("15");
  const scene = await exported(page);
  const [across, up] = scene.behaviours[0].target;
  expect(across).toBeGreaterThan(3);
  expect(across / up).toBeCloseTo(2, 1);
  expect(scene.obstacles).toHaveLength(1);
  expect(scene.agents[0].max_speed).toBe(15);
  await page.getByRole("button", { name: "Clear walls" }).click();
  expect((await exported(page)).obstacles).toBeUndefined();
});

test("a ring arrives, and shows its velocity obstacles while paused", async ({ page }) => {
  await visit(page, "ring");
  await expect(page.locator(".status")).toContainText("32 arrived", { timeout: 25_000 });
  await page.getByRole("button", { name: "Pause" }).click();
  await page.getByRole("button", { name: "Restart" }).click();
  await expect(page.locator(".status")).toHaveText("32 agents · 0 arrived · 0 s");
  await page.getByRole("button", { name: "One step" }).click();
  const plain = await picture(page);
  await page.getByRole("switch", { name: "Velocity obstacles" }).check();
  await expect(page.locator(".hint")).toContainText("Tap an agent");
  await expect.poll(async () => (await picture(page)).length).toBeGreaterThan(plain.length + 5000);
});

test("a bad file is explained and the scene goes on; a good one opens", async ({ page }) => {
  await visit(page, "seek");
  const open = async (radius) => {
    const choosing = page.waitForEvent("filechooser");
    await page.getByRole("button", { name: "Open" }).click();
    const buffer = Buffer.from(
      JSON.stringify({ agents: [{ position: [0, 0], goal: [3, 0], radius }] }),
    );
    await (await choosing).setFiles({ name: "mine.json", mimeType: "application/json", buffer });
  };
  await open(-1);
  await expect(page.getByRole("alert")).toContainText("agents[0]: radius");
  await expect(page.locator(".status")).toContainText("14 agents");
  await open(1);
  await expect(page.locator(".status")).toContainText("1 agent · 1 arrived");
});
