import { expect } from "./test.js";

/** The gomoku page, used as a visitor would use it. */
export class Table {
  /** How many times the server has sent an empty board. */
  #restarts = 0;

  /** @param {import("@playwright/test").Page} page */
  constructor(page) {
    page.on("websocket", (socket) =>
      socket.on("framereceived", ({ payload }) => {
        if (typeof payload !== "string") return;
        if (JSON.parse(payload).reply?.moves?.length === 0) this.#restarts++;
      }),
    );
    this.page = page;
    this.board = page.locator("gomoku-board");
    this.headline = page.getByRole("heading", { level: 1 });
    this.rule = page.locator(".status .rule");
    this.callout = page.locator(".callout");
    this.notes = page.locator(".notes");
    this.moves = page.locator(".moves li:not(.undone) span");
  }

  async open(base = "/") {
    await this.page.goto(`${base}#/gomoku`);
    await expect(this.board).toBeVisible();
    return this;
  }

  /** @param {string} name */
  button(name) {
    return this.page.getByRole("button", { name, exact: true });
  }

  /** @param {string} name The button that confirms the open dialog. */
  confirm(name) {
    return this.page.getByRole("dialog").getByRole("button", { name }).click();
  }

  /** @param {{rule?: string, size?: string, players?: string, stones?: string, level?: number, undo?: string, opening?: string, clock?: string}} choices */
  async start({ level, opening, clock, ...choices } = {}) {
    await this.button("New game").click();
    const dialog = this.page.getByRole("dialog");
    for (const name of Object.values({ players: "Two people", ...choices })) {
      await dialog.getByRole("radio", { name, exact: true }).check();
    }
    if (opening) await dialog.getByLabel("Opening rule").selectOption({ label: opening });
    if (clock) await dialog.getByLabel("Clock").selectOption({ label: clock });
    // A negative level counts from the strongest.
    const list = dialog.getByLabel("Strength");
    const count = await list.locator("option").count();
    if (level) await list.selectOption({ index: level > 0 ? level - 1 : count + level });
    const restarts = this.#restarts;
    await this.confirm("Start");
    await expect(dialog).toHaveCount(0);
    await expect.poll(() => this.#restarts).toBeGreaterThan(restarts);
  }

  /**
   * @param {"click" | "hover" | "tap"} action
   * @param {string} point
   */
  async at(action, point) {
    const position = await this.board.evaluate((board, at) => board.locate(at), point);
    await this.board[action]({ position });
  }

  /** @param {string} moves Points with spaces between them. */
  async play(moves, action = "click") {
    for (const point of moves.split(" ")) {
      const made = await this.moves.count();
      await this.at(action, point);
      if (action === "tap") await this.at(action, point);
      await expect(this.moves.nth(made)).toHaveText(point);
    }
  }

  /**
   * What is painted at a point, or this many cells to the right of it and below.
   * @param {string} point
   * @returns {Promise<"black" | "white" | "red" | "gold" | "blue" | "wood">}
   */
  paintAt(point, [right, down] = [0.2, 0.2]) {
    return this.board.evaluate(
      async (board, { point, right, down }) => {
        await new Promise(requestAnimationFrame);
        const step = board.locate("b1").x - board.locate("a1").x;
        const { x, y } = board.locate(point);
        const pixel = [x + right * step, y + down * step].map((v) => v * devicePixelRatio);
        const [r, g, b] = board.firstChild.getContext("2d").getImageData(...pixel, 1, 1).data;
        if (r > 2 * g && r > 150) return "red";
        if (r > 250 && b < 80) return "gold";
        if (b > r + 40) return "blue";
        if (r < 60) return "black";
        return r - b < 40 ? "white" : "wood";
      },
      { point, right, down },
    );
  }

  /**
   * @param {string} name
   * @param {string} text
   */
  async load(name, text) {
    const chooser = this.page.waitForEvent("filechooser");
    await this.button("Load").click();
    await (await chooser).setFiles({ name, mimeType: "text/plain", buffer: Buffer.from(text) });
  }
}
