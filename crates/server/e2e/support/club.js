import { startServer } from "./launch.js";
import { test as base } from "./test.js";

/** Playwright's `test`, with an empty library for each test. */
export const test = base.extend({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads the pattern to find fixtures
  baseURL: async ({}, use) => {
    const server = await startServer();
    await use(server.url);
    await server.stop();
  },
});

/**
 * Drops files on the page.
 * @param {import("@playwright/test").Page} page
 * @param {Record<string, string>} files Texts by name.
 */
export function drop(page, files) {
  return page.evaluate((entries) => {
    const dataTransfer = new DataTransfer();
    for (const [name, text] of entries) dataTransfer.items.add(new File([text], name));
    document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
  }, Object.entries(files));
}

/**
 * The text of the file that `action` downloads.
 * @param {import("@playwright/test").Page} page
 * @param {() => Promise<unknown>} action
 */
export async function downloaded(page, action) {
  const [download] = await Promise.all([page.waitForEvent("download"), action()]);
  return Buffer.concat(await (await download.createReadStream()).toArray()).toString("latin1");
}
