// A page's saves in Chromium. Usage: node test_web_saves.js BUILD_FOLDER
"use strict";
const fs = require("fs");
const path = require("path");
const { test, after } = require("node:test");
const { Browser, DESKTOP, until } = require("../web/browser.js");
const { build, sampleGame, sees, tesela } = require("../web/sample_game.js");
const FIXTURES = require("./fixtures.json");

const ARROWS = { u: "ArrowUp", d: "ArrowDown", l: "ArrowLeft", r: "ArrowRight" };
const AS_SHOT = { ...DESKTOP, width: 240, height: 160 };
const browser = new Browser();
const opened = browser.open("about:blank");
after(() => browser.close());

async function visit(file) {
  const tab = await opened;
  await tab.visit(`file://${file}`, { screen: AS_SHOT });
  return tab;
}

async function restartWith(tab, entries) {
  await tab.run((stored) => {
    localStorage.clear();
    Object.assign(localStorage, stored);
  }, entries);
  await tab.reload();
  await until(() => tab.run(() => document.body.dataset.level !== undefined));
}

// Runs in the page.
async function canvasShows(png) {
  const image = await createImageBitmap(new Blob([Uint8Array.from(png)]));
  const { width, height } = image;
  const context = new OffscreenCanvas(width, height).getContext("2d");
  context.drawImage(image, 0, 0);
  const [wanted, shown] = [context, document.querySelector("canvas").getContext("2d")]
    .map((each) => each.getImageData(0, 0, width, height).data);
  return wanted.every((value, i) => value === shown[i]);
}

// A save holds no status text, and not which way a figure faces, so the picture is judged after a move.
for (const { name, game, level, art, moves, then } of FIXTURES) {
  test(`the fixture ${name} opens at its board, in its art and with its steps`, async () => {
    const source = path.join(__dirname, "../..", game);
    const [page, shot] = ["html", "png"].map((kind) => path.join(browser.folder, `${name}.${kind}`));
    tesela("build", source, "-o", page);
    const tab = await visit(page);
    await restartWith(tab, require(`./${name}/web.json`));
    await tab.press("x");
    await until(() => tab.run((wanted) => document.body.dataset.level === wanted, `${level}`));
    let played = moves;
    for (const move of then) {
      played += move;
      tesela("shot", source, "--level", `${level}`, "--art", `${art}`, "--moves", played, "-o", shot);
      await tab.press(ARROWS[move]);
      await until(() => tab.run(canvasShows, [...fs.readFileSync(shot)]), `the board after ${played}`);
    }
  });
}

const STEPS = { rules: "[ > Player ] -> checkpoint", levels: "P......G" };

// Runs in the page. The browser stores a value whole or not at all, so a cut falls between two.
function loseStorageAfter(writes) {
  const { setItem } = Storage.prototype;
  Storage.prototype.setItem = function (key, value) {
    return writes-- > 0 ? setItem.call(this, key, value) : undefined;
  };
}

test("a cut between any two writes leaves the old save or the new", async () => {
  const tab = await visit(build(browser.folder, sampleGame(STEPS), "cuts.html"));
  await sees(tab, "page");
  await tab.press("x", "d");
  await sees(tab, ".P......");
  for (const [writes, stepped, kept] of [[0, "..P.....", ".P......"], [1, "..P.....", "..P....."],
    [2, "...P....", "...P...."]]) {
    await tab.run(loseStorageAfter, writes);
    await tab.press("d");
    await sees(tab, stepped);
    await tab.reload();
    await sees(tab, "page");
    await tab.press("x");
    await sees(tab, kept);
  }
});

test("another game's save is not read, even under this game's keys", async () => {
  const tab = await visit(build(browser.folder, sampleGame({ ...STEPS, title: "Ours" }), "ours.html"));
  await restartWith(tab, {});
  await tab.press("x", "d");
  await sees(tab, ".P......");
  const [save] = await tab.run(() => Object.values(localStorage));
  await visit(build(browser.folder, sampleGame({ ...STEPS, title: "Theirs" }), "theirs.html"));
  await restartWith(tab, {});
  await tab.press("x", "d", "d");
  await sees(tab, "..P.....");
  const keys = await tab.run(() => Object.keys(localStorage));
  await restartWith(tab, Object.fromEntries(keys.map((key) => [key, save])));
  await tab.press("x");
  await sees(tab, "P.......");
});
