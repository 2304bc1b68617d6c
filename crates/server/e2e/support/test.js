import { test as base, expect } from "@playwright/test";
import { startServer } from "./launch.js";

export { PHONE, startServer } from "./launch.js";
export { expect };

/** Playwright's `test`, with a server of its own. Any error in the page's console fails a test. */
export const test = base.extend({
  server: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads the pattern to find fixtures
    async ({}, use) => {
      const server = await startServer();
      await use(server);
      await server.stop();
    },
    { scope: "worker" },
  ],
  baseURL: ({ server }, use) => use(server.url),
  page: async ({ page }, use) => {
    const errors = [];
    page.on("pageerror", (error) => errors.push(error.stack));
    page.on("console", (message) => {
      // The browser logs each attempt to reach a server that a test has stopped.
      const isRetry = message.text().startsWith("WebSocket connection to");
      if (message.type() === "error" && !isRetry) errors.push(message.text());
    });
    await use(page);
    expect(errors).toEqual([]);
  },
});
