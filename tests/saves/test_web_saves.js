// A page's saves in Chromium. Usage: node test_web_saves.js BUILD_FOLDER
"use strict";
const assert = require("assert/strict");
const { once } = require("events");
const fs = require("fs");
const http = require("http");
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
    dispatchEvent(new Event("pagehide")); // Or a pending save would follow the clearing.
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
const ORIGINS = [{ isMoved: false, keys: ["x"] }, { isMoved: true, keys: ["ArrowDown", "x"] }];
const CASES = FIXTURES.flatMap((fixture) => ORIGINS.map((origin) => ({ ...fixture, ...origin })));
for (const { name, game, level, art, moves, then, isMoved, keys } of CASES) {
  const label = isMoved ? `${name}, moved,` : name;
  test(`the fixture ${label} opens at its board, in its art and with its steps`, async () => {
    const source = path.join(__dirname, "../..", game);
    const [page, shot] = ["html", "png"].map((kind) => path.join(browser.folder, `${name}.${kind}`));
    tesela("build", source, "-o", page);
    const tab = await visit(page);
    const entries = Object.entries(require(`./${name}/web.json`))
      .map(([key, save]) => [isMoved ? key : key.replace(/:\/.*/, `:${page}`), save]);
    await restartWith(tab, Object.fromEntries(entries));
    await tab.press(...keys);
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
  await restartWith(tab, {});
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
  const [save] = await tab.run(() => Object.entries(localStorage)
    .filter(([key]) => key.startsWith("tesela:save:")).map(([, value]) => value));
  const theirs = { ...STEPS, title: "Theirs", levels: "P.....G." };
  await visit(build(browser.folder, sampleGame(theirs), "theirs.html"));
  await restartWith(tab, {});
  await tab.press("x", "d", "d");
  await sees(tab, "..P.....");
  const keys = await tab.run(() => Object.keys(localStorage));
  await restartWith(tab, Object.fromEntries(keys.map((key) => [key, save])));
  await tab.press("x");
  await sees(tab, "P.......");
});

// ---- Whose save it is ----

// Each step is a checkpoint, and the action button is two steps.
const GAME = { rules: STEPS.rules, levels: "P...G\n\nP.G\n\nP....G\n\nPG" };
const [LEVEL_1, LEVEL_2, LEVEL_3] = ["P....", "P..", "P....."];
const USE_OTHER = ["ArrowDown", "x"];
const QUIT = ["Escape", "ArrowUp", "x"];
const START_OVER = ["ArrowUp", "x", "ArrowDown", "x"];

const put = (name, spec = {}) => build(browser.folder, sampleGame({ ...GAME, ...spec }), name);
const stored = (tab) => tab.run(() => ({ ...localStorage }));

async function reach(tab, keys, row) {
  await tab.press(...keys);
  await sees(tab, row);
}

// Opens a page, and presses keys at its title.
async function play(file, keys, row) {
  const tab = await visit(file);
  await sees(tab, "page");
  await reach(tab, keys, row);
  return tab;
}

async function visitWithNoSaves(file) {
  const tab = await visit(file);
  await restartWith(tab, {});
  return tab;
}

async function winFirstLevel(file) {
  const tab = await visitWithNoSaves(file);
  await reach(tab, ["x", " ", " "], LEVEL_2);
  return tab;
}

test("a new title keeps the save, and the old title brings nothing back", async () => {
  const tab = await winFirstLevel(put("one.html", { title: "Old" }));
  await play(put("one.html", { title: "New" }), ["x", " "], LEVEL_3);
  await play(put("one.html", { title: "Old" }), ["x"], LEVEL_3);
  assert.equal(Object.keys(await stored(tab)).filter((key) => key.includes(":save:")).length, 1);
});

test("of the first release's saves under two titles, the old title's does not come back", async () => {
  const tab = await winFirstLevel(put("one.html", { title: "Old" }));
  const old = await stored(tab);
  await winFirstLevel(put("one.html", { title: "New" }));
  await reach(tab, [" "], LEVEL_3);
  const entries = Object.entries({ ...old, ...(await stored(tab)) });
  await restartWith(tab, Object.fromEntries(entries.filter(([key]) => key.includes(":save:"))));
  await reach(tab, ["x", " ", " ", "d"], "P.");
  await play(put("one.html", { title: "Old" }), ["x"], "P.");
});

test("an untitled game keeps its save when its first level is edited", async () => {
  const untitled = (levels) =>
    build(browser.folder, sampleGame({ levels }).replace(/^title.*/, ""), "one.html");
  await winFirstLevel(untitled(GAME.levels));
  await play(untitled(`.${GAME.levels}`), ["x"], LEVEL_2);
});

test("another game at the same path leaves the first one's save", async () => {
  await winFirstLevel(put("one.html", { title: "Old" }));
  await play(put("one.html", { title: "New" }), ["x", " "], LEVEL_3);
  // This one has the title that the first game's key is still named after.
  const stranger = { title: "Old", levels: "GP\n\nG.P\n\nG..P" };
  await play(put("one.html", stranger), ["x", "a"], "..P");
  await play(put("one.html", { title: "New" }), ["x"], LEVEL_3);
  await play(put("one.html", stranger), ["x"], "..P");
});

test("two games from `tesela new` that share only their first level do not share a save", async () => {
  const [first, second] = ["first", "second"].map((name) => {
    const game = path.join(browser.folder, name, "my-game", "game.txt");
    tesela("new", path.dirname(game));
    const start = fs.readFileSync(game, "utf8").replace(/(\nLEVELS\n=*\n)[^]*/, "$1");
    const ownLevel = name === "first" ? "PO.N" : "N.OP";
    fs.writeFileSync(game, `${start}\nPON\n\n${ownLevel}\n`);
    tesela("build", game, "-o", `${game}.html`);
    return `${game}.html`;
  });
  const tab = await visitWithNoSaves(first);
  const isAt = (level) => until(() => tab.run((wanted) => document.body.dataset.level === wanted, level));
  await tab.press("x", "d");
  await isAt("2");
  await visit(second);
  await isAt("0");
  await tab.press("x");
  await isAt("1");
});

test("each upload to a new path is offered the latest save, and leaves it alone", async () => {
  const tab = await winFirstLevel(put("v1.html"));
  const before = await stored(tab);
  const second = put("v2.html", { title: "Renamed" });
  await play(second, ["x"], LEVEL_1);
  assert.deepEqual(await stored(tab), before);
  await play(second, [...USE_OTHER, " "], LEVEL_3);
  await play(second, ["x"], LEVEL_3);
  await play(put("v3.html"), USE_OTHER, LEVEL_3);
  const now = await stored(tab);
  assert.deepEqual({ ...now, ...before }, now);
});

test("a save at the same path is offered before one elsewhere", async () => {
  await winFirstLevel(put("one.html", { title: "Old" }));
  const edited = { title: "New", levels: `.${GAME.levels}` };
  const tab = await play(put("two.html", edited), ["x", " ", " "], LEVEL_2);
  await reach(tab, [" "], LEVEL_3);
  await play(put("one.html", edited), USE_OTHER, LEVEL_2);
});

test("a moved game that starts in its world shows its title, to offer the save", async () => {
  const [source, shot] = [path.join(__dirname, "hamlet/game.txt"), path.join(browser.folder, "world.png")];
  const page = path.join(browser.folder, "world.html");
  tesela("build", source, "--start-level", "1", "-o", page);
  const tab = await visit(page);
  const shows = async (moves) => {
    tesela("shot", source, "--level", "1", "--moves", moves, "-o", shot);
    await tab.press(ARROWS[moves.at(-1)]);
    await until(() => tab.run(canvasShows, [...fs.readFileSync(shot)]), `the board after ${moves}`);
  };
  for (const [keys, moves] of [[["x"], "r"], [USE_OTHER, "rrrrud"]]) {
    await restartWith(tab, require("./hamlet/web.json"));
    assert.equal(await tab.run(() => document.body.dataset.level), "0");
    await tab.press(...keys);
    await shows(moves);
  }
  await tab.reload();
  await until(() => tab.run(() => document.body.dataset.level === "1"));
});

// Serves a page at every path, and returns a function that opens one and presses keys at its title.
async function serve(context, file) {
  const server = http.createServer((request, response) =>
    response.writeHead(200, { "Content-Type": "text/html", Connection: "close" }).end(fs.readFileSync(file)));
  await once(server.listen(0, "127.0.0.1"), "listening");
  context.after(() => server.close().closeAllConnections());
  return async (address, keys, row) => {
    const tab = await opened;
    await tab.visit(`http://127.0.0.1:${server.address().port}${address}`, { screen: AS_SHOT });
    await sees(tab, "page");
    await reach(tab, keys, row);
    return tab;
  };
}

test("a folder and its index.html share a save", async (context) => {
  const playAt = await serve(context, put("one.html"));
  await playAt("/a/index.html", ["x", " ", " "], LEVEL_2);
  await playAt("/a/", ["x", " "], LEVEL_3);
  await playAt("/a/index.html", ["x"], LEVEL_3);
  await playAt("/a/myindex.html", ["x"], LEVEL_1);
});

test("what the first release stored for a folder or its index.html opens at both", async (context) => {
  const playAt = await serve(context, put("one.html"));
  const saveOf = async (tab) => Object.entries(await stored(tab)).find(([key]) => key.includes(":save:"));
  const tab = await playAt("/a/", ["x", " ", " "], LEVEL_2);
  const [folderKey, second] = await saveOf(tab);
  await reach(tab, [" "], LEVEL_3);
  const [, third] = await saveOf(tab);
  const [indexKey, latestKey] = [`${folderKey}index.html`, folderKey.replace(":/a/", "")];

  await restartWith(tab, { [indexKey]: third });
  await playAt("/a/", ["x"], LEVEL_3);
  await restartWith(tab, { [folderKey]: second, [indexKey]: third, [latestKey]: second });
  await playAt("/a/index.html", ["x"], LEVEL_3);
  await playAt("/a/", ["x"], LEVEL_2);
  await playAt("/a/", USE_OTHER, LEVEL_3);
  await playAt("/a/index.html", USE_OTHER, LEVEL_2);
});

// ---- Leaving a world ----

// Runs in the page. With the clock stopped, the hero never stands still for long enough to be saved.
function stopClock() {
  const now = performance.now();
  performance.now = () => now;
}

const WORLD = path.join(__dirname, "hamlet/game.txt");

// Returns a tab in which the hero has taken a step to the right that is not yet saved.
async function stepInWorld(page) {
  tesela("build", WORLD, "--start-level", "1", "-o", page);
  await visitWithNoSaves(page);
  const tab = await browser.open(`file://${page}`, { screen: AS_SHOT });
  await until(() => tab.run(() => document.body.dataset.level === "1"));
  await tab.run(stopClock);
  await tab.press("ArrowRight");
  assert.deepEqual(await stored(tab), {});
  return tab;
}

async function continuesAfter(page, moves) {
  const shot = path.join(browser.folder, "world.png");
  tesela("shot", WORLD, "--level", "1", "--moves", `${moves}u`, "-o", shot);
  const tab = await visit(page);
  await until(() => tab.run(() => document.body.dataset.level === "1"));
  await tab.press("ArrowUp");
  await until(() => tab.run(canvasShows, [...fs.readFileSync(shot)]), `the board after ${moves}`);
}

const WAYS_TO_LEAVE = {
  closing: (tab) => tab.send("Page.close"),
  reloading: (tab) => tab.reload(),
  hiding: (tab) => tab.send("Page.setWebLifecycleState", { state: "frozen" }),
};
for (const [name, leave] of Object.entries(WAYS_TO_LEAVE)) {
  test(`${name} the page saves a walk`, async () => {
    const page = path.join(browser.folder, "world.html");
    const tab = await stepInWorld(page);
    await leave(tab);
    await until(async () => Object.keys(await stored(await opened)).length > 0, "the save");
    if (name !== "closing") {
      await tab.close();
    }
    await continuesAfter(page, "r");
  });
}

test("leaving keeps the further save of another tab", async () => {
  const page = path.join(browser.folder, "world.html");
  await (await stepInWorld(page)).close();
  await continuesAfter(page, "r");
  const before = await stored(await visit(page));
  const tab = await stepInWorld(page);
  await tab.run(async (entries) => {
    const nextFrame = requestAnimationFrame;
    window.requestAnimationFrame = () => 0; // From the next frame on, only leaving can take in the save.
    await new Promise(nextFrame.bind(window));
    Object.assign(localStorage, entries);
  }, before);
  await tab.reload();
  const now = await stored(tab);
  await tab.close();
  const saveKey = Object.keys(before).find((key) => key.includes(":save:"));
  assert.equal(now[saveKey], before[saveKey]);
  assert.ok(now[saveKey.replace(":save:", ":other:")]);
});

// ---- Two tabs ----

// Plays in a second tab while the first is frozen.
async function inAnotherTab(tab, file, act) {
  await tab.send("Page.setWebLifecycleState", { state: "frozen" });
  const other = await browser.open(`file://${file}`, { screen: AS_SHOT });
  await sees(other, "page");
  await act(other);
  const wanted = JSON.stringify(Object.entries(await stored(other)).sort());
  await other.close();
  await tab.send("Page.setWebLifecycleState", { state: "active" });
  await tab.send("Emulation.setFocusEmulationEnabled", { enabled: true }); // It is still hidden otherwise.
  await until(async () => JSON.stringify(Object.entries(await stored(tab)).sort()) === wanted);
}

// Leaves a tab at the start of level 1, after a second has got to level 2.
async function fallBehind(file, otherFile = () => file) {
  const tab = await visitWithNoSaves(file);
  await reach(tab, ["x"], LEVEL_1);
  await inAnotherTab(tab, otherFile(), (other) => reach(other, ["x", " ", " "], LEVEL_2));
  return tab;
}

test("the further save stays, and the other can be chosen twice", async () => {
  const file = put("one.html");
  await reach(await fallBehind(file), ["d", "d"], "..P..");
  await play(file, ["x"], LEVEL_2);
  await play(file, USE_OTHER, "..P..");
  const tab = await play(file, ["x"], "..P..");
  await reach(tab, [...QUIT, ...USE_OTHER], LEVEL_2);
  await reach(tab, [...QUIT, ...USE_OTHER], "..P..");
});

test("the further save stays when the other tab has an upload with a new title", async () => {
  const file = put("one.html");
  await reach(await fallBehind(file, () => put("one.html", { title: "New" })), ["d"], ".P...");
  await play(file, ["x"], LEVEL_2);
  await play(file, USE_OTHER, ".P...");
});

test("a tab that overtakes has the save", async () => {
  const file = put("one.html");
  const tab = await fallBehind(file);
  await reach(tab, [" ", " "], LEVEL_2);
  await reach(tab, [" "], LEVEL_3);
  await play(file, ["x"], LEVEL_3);
  await play(file, USE_OTHER, LEVEL_2);
});

test("a new game in one tab keeps the other's progress", async () => {
  const file = put("one.html");
  await reach(await fallBehind(file), [...QUIT, ...START_OVER], LEVEL_1);
  await play(file, USE_OTHER, LEVEL_2);
});

test("the ending in one tab leaves the other saving, and the ticks of both", async () => {
  const file = put("one.html", { prelude: "level_select" });
  const winLastLevel = async (tab) => {
    await reach(tab, ["ArrowDown", "x", "ArrowDown", "ArrowDown", "ArrowDown", "x"], "P.");
    await reach(tab, ["d"], "page");
  };
  const levelList = async (tab) => {
    await reach(tab, [" ", " "], LEVEL_2);
    await play(file, ["x"], LEVEL_2);
    await reach(tab, ["Escape", "ArrowUp", "ArrowUp", "x"], "page");
    return tab.run(() => document.querySelector("canvas").toDataURL());
  };
  const tab = await visitWithNoSaves(file);
  await winLastLevel(tab);
  await play(file, ["x"], LEVEL_1);
  const fromOneTab = await levelList(tab);
  await restartWith(tab, {});
  await reach(tab, ["x"], LEVEL_1);
  await inAnotherTab(tab, file, winLastLevel);
  assert.equal(await levelList(tab), fromOneTab);
});

// Runs in the page.
function fillStorage() {
  for (let size = 1 << 23, text = ""; size >= 1; size >>= 1) {
    try {
      localStorage.filler = text + "x".repeat(size);
      text = localStorage.filler;
    } catch (error) {
      // A smaller piece may fit.
    }
  }
}

test("a full storage loses nothing, says so, and is written once there is room", async () => {
  const file = put("one.html");
  const tab = await fallBehind(file);
  const isWarned = () => tab.run(() => !document.getElementById("storage-full").hidden);
  const before = await stored(tab);
  await tab.run(fillStorage);
  await reach(tab, ["d"], ".P...");
  await until(isWarned);
  await tab.run(() => localStorage.removeItem("filler"));
  const [saveKey] = Object.keys(before).filter((key) => key.includes(":save:"));
  assert.equal((await stored(tab))[saveKey], before[saveKey]);
  await reach(tab, ["d"], "..P..");
  await until(async () => !(await isWarned()));

  // The saves cannot change places now, and neither may be lost in trying.
  await tab.run(fillStorage);
  await play(file, USE_OTHER, "..P..");
  await until(isWarned);
  await play(file, ["x"], LEVEL_2);
  await play(file, USE_OTHER, "..P..");
});

// Runs in the page.
function exposeMemory() {
  const { Instance } = WebAssembly;
  WebAssembly.Instance = function (...values) {
    const instance = new Instance(...values);
    window.gameMemory = instance.exports.memory;
    return instance;
  };
}

test("taking in another tab's saves takes no more memory", async () => {
  const file = put("one.html");
  const tab = await winFirstLevel(file);
  const early = await stored(tab);
  await reach(tab, [" "], LEVEL_3);
  const saves = [early, await stored(tab)];
  await tab.visit(`file://${file}`, { screen: AS_SHOT, prepare: exposeMemory });
  await sees(tab, "page");
  const size = () => tab.run(() => window.gameMemory.buffer.byteLength);
  const before = await size();
  for (let i = 0; i <= 20; i++) {
    await tab.run((entries) => void Object.assign(localStorage, entries), saves[i % 2]);
    await tab.press("ArrowDown");
  }
  assert.equal(await size(), before);
  await reach(tab, ["x"], LEVEL_2);
});
