// Times the analysis board in the browser: the first line after each move, and a whole review.
import { chromium } from "@playwright/test";
import { launchOptions, startServer } from "./launch.js";

/** Sixty moves of the engine against itself. */
const GAME =
  "m13k11m11k12j13j9m10m12k10l10j12j11i10m9k13l13i11h10i9i12l8i8l14m15k9m7j7k8h12j10h7l12n8i7g8i6j6g5i4h5j4j5i5h4i3m6m5n12o12k3i2i1h2k5k4f6i13f4h6f5";
/** How long the engine works on each position before the next move interrupts it. */
const LINGER_MS = 150;

/** Steps one move on, and gives the milliseconds until the frame that shows its first line. */
function timeStep() {
  const current = () => document.querySelector(".tree [aria-current]")?.textContent;
  const [before, start] = [current(), performance.now()];
  dispatchEvent(new KeyboardEvent("keydown", { key: "j" }));
  return new Promise((resolve) => {
    const look = () => {
      if (current() !== before && document.querySelector(".line span"))
        resolve(performance.now() - start);
      else requestAnimationFrame(look);
    };
    look();
  });
}

/** The milliseconds from each move to its first line on a bare socket, with nothing to draw. */
async function timeSocket({ moves, lingerMs }) {
  const socket = new WebSocket(`ws://${location.host}/ws`);
  await new Promise((resolve) => socket.addEventListener("open", resolve));
  const send = (request) => socket.send(JSON.stringify({ screen: "gomoku/analysis", request }));
  const reply = (type) =>
    new Promise((resolve) => {
      socket.onmessage = ({ data }) => JSON.parse(data).reply?.type === type && resolve();
    });
  send({ type: "rule", rule: "freestyle" });
  send({ type: "engine", lines: 3 });
  const times = [];
  for (const move of moves) {
    await new Promise((resolve) => setTimeout(resolve, lingerMs));
    const start = performance.now();
    send({ type: "play", from: null, moves: [move] });
    await reply("view");
    await reply("lines");
    times.push(performance.now() - start);
  }
  socket.close();
  return times;
}

function report(name, times) {
  const sorted = times.map(Math.round).sort((a, b) => a - b);
  console.log(`${name}: median ${sorted[sorted.length >> 1]} ms, most ${sorted.at(-1)} ms`);
}

const browser = await chromium.launch(launchOptions);
const server = await startServer();
try {
  const page = await browser.newPage();
  const moves = GAME.match(/[a-z]\d+/g);
  await page.goto(server.url);
  report(
    "first line on the socket",
    await page.evaluate(timeSocket, { moves, lingerMs: LINGER_MS }),
  );

  await page.goto(`${server.url}#/gomoku/analysis?rule=freestyle&moves=${GAME}`);
  await page.getByRole("button", { name: "To the start" }).click();
  const times = [];
  for (const _ of moves) {
    await page.waitForTimeout(LINGER_MS);
    times.push(await page.evaluate(timeStep));
  }
  report("first line on the page", times);

  await page.reload();
  const review = page.getByRole("button", { name: "Review game" });
  await review.waitFor();
  const start = performance.now();
  await review.click();
  await page.locator(".review p").first().waitFor({ timeout: 60_000 });
  console.log(`review: ${((performance.now() - start) / 1000).toFixed(1)} s`);
} finally {
  await server.stop();
  await browser.close();
}
