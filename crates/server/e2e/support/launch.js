import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";

/** `scripts/web` finds the system's Chromium and the built binary, and names them here. */
const { CHROMIUM, LUDENS_BIN = "target/debug/ludens" } = process.env;

export const launchOptions = {
  executablePath: CHROMIUM,
  args: ["--disable-gpu", "--disable-quic"],
};

export const PHONE = {
  viewport: { width: 390, height: 844 },
  deviceScaleFactor: 2,
  hasTouch: true,
  isMobile: true,
};

/**
 * Starts `ludens serve` on loopback, with an empty data folder. `stop` sends Ctrl-C and gives the exit status.
 * @param {number} port 0 takes a free one.
 * @param {string[]} flags
 * @returns {Promise<{url: string, data: string, port: number, stop: () => Promise<number>}>}
 */
export async function startServer(port = 0, flags = []) {
  const data = mkdtempSync(join(tmpdir(), "ludens-"));
  const child = spawn(
    LUDENS_BIN,
    ["serve", "--port", String(port), "--data", data, "--log", "warn", ...flags],
    {
      stdio: ["ignore", "pipe", "inherit"],
    },
  );
  const exited = once(child, "exit").then(([status]) => {
    rmSync(data, { recursive: true });
    return status;
  });
  const [line] = await Promise.race([
    once(createInterface(child.stdout), "line"),
    exited.then((status) => Promise.reject(new Error(`ludens serve ended with status ${status}`))),
  ]);
  const [url] = /http:\S+/.exec(line);
  const stop = () => {
    child.kill("SIGINT");
    return exited;
  };
  return { url, data, port: Number(new URL(url).port), stop };
}
