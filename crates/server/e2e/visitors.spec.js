import { readFileSync } from "node:fs";
import { drop } from "./support/club.js";
import { startRelay, test } from "./support/online.js";
import { expect, startServer } from "./support/test.js";

/** Adds a game to the visitor's library, and gives the page that lists it. */
async function library({ page }, url, record) {
  await page.goto(`${url}#/gomoku/library`);
  await expect(page.locator(".results > *").first()).toBeVisible();
  await drop(page, { "game.sgf": record });
  return page.locator("main");
}

const gameOf = (name) => `(;GM[4]SZ[15]PB[${name}]PW[Rival];B[hh];W[ii])`;

test("behind a proxy on loopback, each visitor has a library of their own", async ({ visit }) => {
  const server = await startServer();
  const proxy = await startRelay(server.port);
  const [owner, ann, bo] = [await visit(), await visit(), await visit()];
  const key = readFileSync(`${server.data}/owner.key`, "utf8").trim();
  await owner.page.goto(`${server.url}#owner=${key}`);
  await expect(owner.page.locator(".results > *").first()).toBeVisible();
  await expect(await library(owner, server.url, gameOf("Olga"))).toContainText("Olga");
  for (const [visitor, name] of [
    [ann, "Annika"],
    [bo, "Boris"],
  ]) {
    const shelf = await library(visitor, proxy.url, gameOf(name));
    await expect(shelf).toContainText(name);
    await visitor.page.reload();
    await expect(shelf).toContainText(name);
    expect((await shelf.innerText()).match(/Olga|Annika|Boris/g)).toEqual([name]);
  }

  await ann.page.goto(`${proxy.url}#owner=${key}`);
  await expect(ann.page.locator("main")).toContainText("Olga");
  expect(ann.page.url()).not.toContain(key);
  await server.stop();
});

test("a visitor's engine time and uploads are limited", async ({ visit }) => {
  const limits = ["--limit", "engine-seconds-per-hour=1", "--limit", "library-mb=1"];
  const server = await startServer(0, limits);
  const ann = await visit();
  const shelf = await library(ann, server.url, `(;GM[4]SZ[15]C[${"x".repeat(2 << 20)}];B[hh])`);
  await expect(shelf).toContainText("a visitor may send 1 MB at a time");
  await ann.page.goto(`${server.url}#/gomoku/analysis?moves=h8i9f6g10&review=1`);
  await expect(ann.page.getByText("your engine time on this server is used up")).toBeVisible();
  await server.stop();
});
