import { once } from "node:events";
import { connect, createServer } from "node:net";
import { Table } from "./gomoku.js";
import { test as base, expect } from "./test.js";

/** A relay on loopback to a test's server: a bare reverse proxy, and a network that can fail. */
export async function startRelay(port) {
  const sockets = new Set();
  let isUp = true;
  const relay = createServer((near) => {
    if (!isUp) return near.destroy();
    const far = connect(port, "127.0.0.1");
    for (const socket of [near, far]) sockets.add(socket.on("error", () => socket.destroy()));
    near.pipe(far).pipe(near);
  });
  await once(relay.listen(0, "127.0.0.1").unref(), "listening");
  return {
    url: `http://127.0.0.1:${relay.address().port}/`,
    /** Nothing more gets through, and neither end is told. */
    stall() {
      isUp = false;
      for (const socket of sockets) socket.unpipe().resume();
    },
    mend() {
      isUp = true;
    },
  };
}

/** Somebody with a browser of their own. */
class Visitor extends Table {
  prompt = this.page.locator(".prompt");

  /** Makes a game, and gives its route. */
  async create(url, name, { opening = "Free opening", clock = "10 min + 5 s a move" } = {}) {
    await this.page.goto(`${url}#/gomoku/online`);
    await this.page.getByLabel("Your name").fill(name);
    await this.button("New online game").click();
    await this.page.getByRole("radio", { name: "You", exact: true }).check();
    await this.page.getByLabel("Opening rule").selectOption({ label: opening });
    await this.page.getByLabel("Clock").selectOption({ label: clock });
    await this.confirm("Create");
    return new URL(await this.page.getByLabel("Link to this game").inputValue()).hash;
  }

  async join(link, name) {
    await this.page.goto(link);
    await this.page.getByLabel("Your name").fill(name);
    await this.button("Accept").click();
    await expect(this.button("Resign")).toBeVisible();
  }

  async move(point) {
    await expect(this.headline).toHaveText(/^Your (move|decision)$/);
    await this.play(point);
  }
}

/** `visit()` opens another browser. An error in its console fails the test. */
export const test = base.extend({
  visit: async ({ browser }, use) => {
    const [errors, pages] = [[], []];
    await use(async (options) => {
      const page = await browser.newPage(options);
      pages.push(page);
      page.on("pageerror", (error) => errors.push(error.stack));
      page.on("console", (message) => {
        const isRetry = message.text().startsWith("WebSocket connection to");
        if (message.type() === "error" && !isRetry) errors.push(message.text());
      });
      return new Visitor(page);
    });
    await Promise.all(pages.map((page) => page.close()));
    expect(errors).toEqual([]);
  },
});
