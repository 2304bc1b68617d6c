import { spawnSync } from "node:child_process";
import { get } from "node:http";
import { expect, startServer, test } from "./support/test.js";

const UPGRADE = {
  connection: "Upgrade",
  upgrade: "websocket",
  "sec-websocket-version": "13",
  "sec-websocket-key": "AAAAAAAAAAAAAAAAAAAAAA==",
};

function request(server, path, headers = {}) {
  return new Promise((resolve, reject) => {
    const answer = (response) => {
      response.socket.destroy();
      resolve(response);
    };
    get({ host: "127.0.0.1", port: server.port, path, headers, agent: false }, answer)
      .on("upgrade", answer)
      .on("error", reject);
  });
}

const status = async (...args) => (await request(...args)).statusCode;

test("it listens on loopback and reports its health", async ({ server }) => {
  expect(server.url).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/$/);
  expect(await status(server, "/healthz")).toBe(200);
});

test("files come with a strict policy, revalidate, and stay inside web/", async ({ server }) => {
  const { headers } = await request(server, "/shell/main.js");
  expect(headers["content-type"]).toContain("javascript");
  expect(headers["content-security-policy"]).toContain("default-src 'none'");
  expect(headers["content-security-policy"]).not.toContain("unsafe");
  expect(await status(server, "/shell/main.js", { "if-none-match": headers.etag })).toBe(304);
  for (const path of ["/nothing.js", "/shell", "/../Cargo.toml"]) {
    expect(await status(server, path), path).toBe(404);
  }
});

test("a foreign Host or Origin is refused", async ({ server }) => {
  expect(await status(server, "/", { host: "other.example" })).toBe(403);
  expect(await status(server, "/ws", { ...UPGRADE, host: "other.example" })).toBe(403);
  expect(await status(server, "/ws", { ...UPGRADE, origin: "http://other.example" })).toBe(403);
  expect(await status(server, "/ws", { ...UPGRADE, origin: server.url.slice(0, -1) })).toBe(101);
});

test("a malformed message gets an error, and an oversized one ends the socket", async ({
  page,
}) => {
  await page.goto("/");
  const answers = await page.evaluate(async () => {
    const socket = new WebSocket(`ws://${location.host}/ws`);
    await new Promise((resolve) => socket.addEventListener("open", resolve));
    const answers = [];
    for (const message of ['{"screen":', new Uint8Array(3), "{}", " ".repeat((4 << 20) + 1)]) {
      socket.send(message);
      const event = await new Promise((resolve) => {
        socket.onmessage = socket.onclose = resolve;
      });
      answers.push(event.data ? JSON.parse(event.data).error : event.type);
    }
    return answers;
  });
  expect(answers).toEqual([
    "malformed message: EOF while parsing a value at line 1 column 10",
    "malformed message: expected text, not bytes",
    "malformed message: missing field `screen` at line 1 column 2",
    "close",
  ]);
});

test("Ctrl-C says goodbye to open sockets and exits cleanly", async ({ page }) => {
  const server = await startServer();
  await page.goto(server.url);
  await page.evaluate(() => {
    const socket = new WebSocket(`ws://${location.host}/ws`);
    window.farewell = new Promise((resolve) => socket.addEventListener("close", resolve));
    return new Promise((resolve) => socket.addEventListener("open", resolve));
  });
  await page.waitForLoadState("networkidle");
  expect(await server.stop()).toBe(0);
  expect(await page.evaluate(async () => (await window.farewell).code)).toBe(1001);
});

test("a port that is taken is named", ({ server }) => {
  const args = ["serve", "--port", String(server.port)];
  const { status, stderr } = spawnSync(process.env.LUDENS_BIN, args, { encoding: "utf8" });
  expect(status).toBe(2);
  expect(stderr).toContain(`can't listen on 127.0.0.1 port ${server.port}`);
});
