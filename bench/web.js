// Measures games' pages: their sizes, and the processor time that Chromium takes while one is left alone.
// Usage: node bench/web.js BUILD_FOLDER FOLDER_OF_GAMES [GAME_TO_LEAVE_IDLE...]
"use strict";
const { spawnSync } = require("child_process");
const fs = require("fs");
const path = require("path");
const { Browser, sleep } = require("../tests/web/browser.js");

const SETTLE_MS = 6000;
const IDLE_MS = 30000; // long enough that one garbage collection does not decide the figure
const EXAMPLE = path.join(__dirname, "../games/example/game.txt");
const [buildFolder, gamesFolder, ...moreGames] = process.argv.slice(2);

function build(game, page, ...options) {
  return spawnSync(path.join(buildFolder, "tesela"), ["build", game, "-o", page, ...options]).status === 0;
}

function measureSizes(page) {
  const sizes = fs.readdirSync(gamesFolder)
    .flatMap((name) => (build(path.join(gamesFolder, name), page) ? [fs.statSync(page).size] : []))
    .sort((a, b) => a - b);
  const at = (share) => `${Math.round(sizes[Math.floor(share * (sizes.length - 1))] / 1000)} KB`;
  console.log(`${sizes.length} pages: least ${at(0)}, median ${at(0.5)}, 95% ${at(0.95)}, most ${at(1)}`);
}

// Of all the browser's processes, and of those that run pages.
async function cpuSeconds(browser) {
  const { processInfo } = await browser.send("SystemInfo.getProcessInfo");
  const sum = (processes) => processes.reduce((total, { cpuTime }) => total + cpuTime, 0);
  return [sum(processInfo), sum(processInfo.filter(({ type }) => type === "renderer"))];
}

async function measureIdle(browser, name, url) {
  const tab = await browser.open(url);
  await sleep(SETTLE_MS / 3);
  await tab.press("ArrowRight");
  await sleep(SETTLE_MS);
  const before = await cpuSeconds(browser);
  await sleep(IDLE_MS);
  const [all, pages] = (await cpuSeconds(browser))
    .map((seconds, i) => (((seconds - before[i]) * 1e5) / IDLE_MS).toFixed(1));
  console.log(`idle, ${name}: ${pages}% of a core in the page's process, ${all}% in the whole browser`);
  await tab.close();
}

async function main(browser) {
  const [page, quiet] = ["game.html", "quiet.txt"].map((name) => path.join(browser.folder, name));
  measureSizes(page);
  await measureIdle(browser, "a blank tab", "about:blank");
  fs.writeFileSync(quiet, fs.readFileSync(EXAMPLE, "utf8").replace(/^music .*/gm, ""));
  const games = [["the example without music", quiet], ["the example with music", EXAMPLE]];
  for (const [name, game] of [...games, ...moreGames.map((each) => [each, each])]) {
    build(game, page, "--start-level", "1");
    await measureIdle(browser, name, `file://${page}`);
  }
}

const browser = new Browser();
main(browser).finally(() => browser.close());
