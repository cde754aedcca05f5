// Aventura played to its end in Chromium. Usage: node test_aventura_web.js BUILD_FOLDER
/* eslint-env browser */
"use strict";
const assert = require("assert/strict");
const fs = require("fs");
const path = require("path");
const { test, after } = require("node:test");
const { Browser, DESKTOP, until } = require("../web/browser.js");
const { tesela } = require("../web/sample_game.js");

const FOLDER = path.join(__dirname, "../../games/aventura");
const READING_MS = 300; // a quiz ignores presses that come sooner
const ARROWS = { u: "ArrowUp", d: "ArrowDown", l: "ArrowLeft", r: "ArrowRight" };
// For each host: the pictures of the questions, and which answer is right.
const QUIZZES = {
  lana: { house: 1, name: 0, label: 0 },
  bruno: { scarf: 1, danger: 0 },
  rana: { cakes: 1, boat: 1 },
  frac: { password: 0 },
  sabia: { count: 1, night: 0 },
};

const browser = new Browser();
after(() => browser.close());

// Runs in the page: whether the canvas holds the middle of one row of a picture, at any whole scale.
async function showsPicture(base64) {
  const [ROW, REACH] = [30, 100];
  const bytes = Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));
  const image = await createImageBitmap(new Blob([bytes]));
  const copy = new OffscreenCanvas(image.width, image.height).getContext("2d");
  copy.drawImage(image, 0, 0);
  const read = (context, ...area) => new Uint32Array(context.getImageData(...area).data.buffer);
  const wanted = read(copy, image.width / 2 - REACH, ROW, 2 * REACH, 1);
  const canvas = document.querySelector("canvas");
  const shown = read(canvas.getContext("2d"), 0, 0, canvas.width, canvas.height);
  const isAlike = (a, b) => ((a ^ b) & 0xf8f8f8) === 0;
  for (let scale = 1; 2 * REACH * scale <= canvas.width; scale++) {
    for (let at = (canvas.width >> 1) - REACH * scale; at < shown.length; at += canvas.width) {
      if (wanted.every((pixel, x) => isAlike(pixel, shown[at + x * scale]))) {
        return true;
      }
    }
  }
  return false;
}

// Runs in the page, before the game: lets the test put the clock forward, and so spares it the waiting.
function addSkip() {
  const now = performance.now.bind(performance);
  let skipped = 0;
  performance.now = () => now() + skipped;
  Object.assign(window, {
    skip(milliseconds) {
      skipped += milliseconds;
      dispatchEvent(new Event("focus")); // the game then looks at the clock
    },
  });
}

function letTimePass(tab) {
  return tab.run("skip", READING_MS);
}

async function readPage(tab, picture, ...keys) {
  const file = fs.readFileSync(path.join(FOLDER, "pictures", `${picture}.png`), "base64");
  await until(() => letTimePass(tab).then(() => tab.run(showsPicture, file)), picture);
  await letTimePass(tab);
  await tab.press(...keys, "x");
}

async function readStory(tab, ...pictures) {
  for (const picture of pictures) {
    await readPage(tab, picture);
  }
}

function seesLevel(tab, level) {
  return until(async () => (await tab.run(() => document.body.dataset.level)) === `${level}`);
}

async function reachHost(tab, level) {
  const solutions = fs.readFileSync(path.join(FOLDER, "game.solutions"), "utf8");
  const [, moves] = solutions.match(new RegExp(`^${level}: (\\w+)`, "m"));
  await seesLevel(tab, level);
  await tab.press(...[...moves].map((move) => ARROWS[move]));
}

test("from the title to the ending, with a wrong answer and a reload", async () => {
  const page = path.join(browser.folder, "aventura.html");
  tesela("build", path.join(FOLDER, "game.txt"), "-o", page);
  const screen = { ...DESKTOP, width: 640, height: 480 };
  const tab = await browser.open(`file://${page}`, { screen, prepare: addSkip });
  await readStory(tab, "title", "fall", "teapot", "islands");
  await reachHost(tab, 1);
  await readStory(tab, "lana-house", "lana-sad");
  for (const [index, [host, questions]] of Object.entries(QUIZZES).entries()) {
    await reachHost(tab, index + 1);
    for (const [picture, right] of Object.entries(questions)) {
      await readPage(tab, `${host}-${picture}`, ...(right ? [ARROWS.d] : []));
    }
    await readPage(tab, `${host}-glad`);
    if (host === "bruno") {
      await seesLevel(tab, 3);
      await tab.reload();
      await readPage(tab, "title");
    }
  }
  await readStory(tab, "moon", "delivered", "home");
  await tab.press("x");
  await readStory(tab, "title", "fall");
  assert.deepEqual(tab.errors, []);
});
