// Usage: scripts/web shot ROUTE PREFIX [STEPS.js]
// STEPS.js may export a default `async (page) => {}`, which runs before each picture.
import { pathToFileURL } from "node:url";
import { chromium } from "@playwright/test";
import { launchOptions, PHONE, startServer } from "./launch.js";

const SETTLE_MS = 700;
const DESKTOP = { viewport: { width: 1360, height: 860 } };
const VIEWS = {
  light: { ...DESKTOP, colorScheme: "light" },
  dark: { ...DESKTOP, colorScheme: "dark" },
  phone: PHONE,
};

const [route = "", prefix = "test-results/shot", stepsFile] = process.argv.slice(2);
const steps = stepsFile && (await import(pathToFileURL(stepsFile).href)).default;
const browser = await chromium.launch(launchOptions);
const server = await startServer();
try {
  for (const name of process.env.VIEWS?.split(",") ?? Object.keys(VIEWS)) {
    const page = await browser.newPage(VIEWS[name]);
    page.on("pageerror", (error) => console.error(error));
    page.on("console", (message) => console.error(message.text()));
    await page.goto(`${server.url}#/${route}`);
    await page.locator("main > * > *").first().waitFor();
    await steps?.(page);
    await page.waitForTimeout(SETTLE_MS);
    await page.screenshot({ path: `${prefix}-${name}.png`, fullPage: name === "phone" });
    console.log(`${prefix}-${name}.png`);
    await page.close();
  }
} finally {
  await server.stop();
  await browser.close();
}
