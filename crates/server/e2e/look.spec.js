import AxeBuilder from "@axe-core/playwright";
import { GAMES, PAGES } from "../web/games.js";
import { Table } from "./support/gomoku.js";
import { expect, PHONE, test } from "./support/test.js";

const ROUTES = [
  "",
  ...GAMES.flatMap((game) => [game, ...(PAGES[game] ?? []).map((page) => `${game}/${page}`)]),
];

async function visit(page, route) {
  await page.goto(`/#/${route}`);
  await expect(
    page.locator(`${route.replace("/", "-") || "home"}-screen > *`).first(),
  ).toBeVisible();
}

const prefer = (page, changes) =>
  page.evaluate(
    async (changes) => (await import("/shell/preferences.js")).preferences.change(changes),
    changes,
  );

async function faults(page) {
  const { violations } = await new AxeBuilder({ page }).setLegacyMode().analyze();
  const serious = violations.filter(({ impact }) => ["serious", "critical"].includes(impact));
  return serious.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`));
}

test.describe("without motion", () => {
  test.use({ contextOptions: { reducedMotion: "reduce" } });

  for (const route of [...ROUTES, "tactics/editor"]) {
    test(`axe finds no serious fault on #/${route}`, async ({ page }) => {
      await (route === "tactics/editor" ? page.goto(`/#/${route}`) : visit(page, route));
      await expect(page.locator("main :is(button, a):visible").first()).toBeVisible();
      expect(await faults(page)).toEqual([]);
      await prefer(page, { scheme: "dark" });
      expect(await faults(page)).toEqual([]);
    });
  }

  test("nor in any theme, nor in the dialogs", async ({ page }) => {
    const table = await new Table(page).open();
    await table.play("h8");
    for (const look of ["minimal", "realistic"]) {
      for (const scheme of ["light", "dark"]) {
        await prefer(page, { look, scheme });
        expect(await faults(page), `${look} ${scheme}`).toEqual([]);
      }
    }
    for (const dialog of ["Settings", "New game"]) {
      await table.button(dialog).click();
      expect(await faults(page), dialog).toEqual([]);
      await page.keyboard.press("Escape");
    }
  });
});

test("a theme switches live, outlasts a reload, and its tilted board still takes a click", async ({
  page,
}) => {
  const table = await new Table(page).open();
  await table.start();
  await table.button("Settings").click();
  await page.getByRole("radio", { name: "Modern minimal" }).check();
  await expect.poll(() => table.paintAt("c3")).toBe("white");
  await page.getByRole("radio", { name: "Realistic 3D" }).check();
  await page.reload();
  await expect(table.board).not.toHaveCSS("transform", "none");
  for (const point of ["a15", "o1", "c9"]) {
    // A marker that the browser tilts with the board shows where the point is on the screen.
    const { x, y } = await table.board.evaluate((board, at) => {
      const [marker, { x, y }] = [board.appendChild(document.createElement("i")), board.locate(at)];
      Object.assign(marker.style, { position: "absolute", left: `${x}px`, top: `${y}px` });
      return marker.getBoundingClientRect().toJSON();
    }, point);
    await page.mouse.click(x, y);
    await expect(table.moves.last()).toHaveText(point);
  }
});

test("a stone sounds from its side of the board", async ({ page }) => {
  await page.goto("/");
  const [left, right] = await page.evaluate(async () => {
    const context = new OfflineAudioContext(2, 22_050, 44_100);
    (await import("/shell/sound.js")).knock(-1, 0, context);
    const sound = await context.startRendering();
    return [0, 1].map((side) => sound.getChannelData(side).reduce((sum, x) => sum + x * x, 0));
  });
  expect(left).toBeGreaterThan(5 * right);
  expect(right).toBeGreaterThan(0);
});

test("music is off until asked for and follows the game, and moves can be spoken", async ({
  page,
}) => {
  await page.addInitScript(() => {
    Object.assign(window, { notes: 0, said: [] });
    OscillatorNode.prototype.start = OscillatorNode.prototype.stop = () => window.notes++;
    speechSynthesis.speak = ({ text, lang }) => window.said.push(`${lang}: ${text}`);
  });
  const table = await new Table(page).open();
  const mood = () => page.evaluate(async () => (await import("/shell/music.js")).mood);
  await table.start({ players: "Play the engine", level: 5 });
  expect(await page.evaluate(() => window.notes)).toBe(0);
  await prefer(page, { music: true, sounds: false, speech: true });
  await expect.poll(() => page.evaluate(() => window.notes)).toBeGreaterThan(0);
  for (const [turn, point] of ["a1", "o1", "o15"].entries()) {
    await table.play(point);
    await expect(table.moves).toHaveCount(2 * turn + 2);
  }
  await expect.poll(mood).toBe("tense");
  expect(await page.evaluate(() => window.said[0])).toBe("en-US: Black played A 1.");
  await page.locator(".seat select").first().selectOption({ index: 5 });
  await page.locator(".seat select").last().selectOption("Person");
  await table.button("Resign").click();
  await table.confirm("Resign");
  await expect.poll(mood).toBe("sad");
});

test("the keyboard can have the stones read out", async ({ page }) => {
  const table = await new Table(page).open();
  await table.start();
  await table.play("h8 a1 c3");
  await table.board.locator("canvas").press("s");
  await expect(table.board.locator("[aria-live]")).toHaveText("Black: c3, h8. White: a1.");
});

test.describe("on a phone", () => {
  test.use(PHONE);

  test("a stone needs a second tap or a steady press", async ({ page }) => {
    const table = await new Table(page).open();
    await table.start();
    const client = await page.context().newCDPSession(page);
    /** The events carry their own times, so a slow machine can't turn a tap into a press. */
    const touch = async (point, seconds, drift = 0) => {
      const [box, at] = [
        await table.board.boundingBox(),
        await table.board.evaluate((b, at) => b.locate(at), point),
      ];
      const [x, y, now] = [box.x + at.x, box.y + at.y, Date.now() / 1000];
      const send = (type, touchPoints, timestamp) =>
        client.send("Input.dispatchTouchEvent", { type, touchPoints, timestamp });
      await send("touchStart", [{ x, y }], now);
      if (drift) await send("touchMove", [{ x: x + drift, y }], now);
      await send("touchEnd", [], now + seconds);
    };
    await touch("c3", 0.05);
    await touch("d4", 0.05);
    await touch("e5", 0.4, 30);
    await touch("h8", 0.25);
    await touch("i9", 0.05);
    await touch("i9", 0.05);
    await expect(table.moves).toHaveText(["h8", "i9"]);
  });
});
