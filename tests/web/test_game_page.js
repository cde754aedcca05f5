// A game's page in Chromium. Usage: node test_game_page.js BUILD_FOLDER
"use strict";
const assert = require("assert/strict");
const { once } = require("events");
const fs = require("fs");
const http = require("http");
const path = require("path");
const { test, after } = require("node:test");
const { Browser, DESKTOP, PHONE, sleep, until } = require("./browser.js");
const { build, sampleGame, sees, tesela, winUndoAndContinue } = require("./sample_game.js");

const browser = new Browser();
after(() => browser.close());

const AT_LEVEL_1 = ["--start-level", "1"];
const LONG = "P......G";
let built = 0;

// Each game gets a title of its own, and so a save of its own.
function page(spec, options = []) {
  built++;
  return build(browser.folder, sampleGame({ title: `Game ${built}`, ...spec }), `${built}.html`, ...options);
}

// One tab serves all tests, because opening one costs more than most of them do.
const opened = browser.open("about:blank");
async function visit(url, options) {
  const tab = await opened;
  await tab.visit(url.startsWith("/") ? `file://${url}` : url, options);
  return tab;
}

test("from a file: win, undo, reload and continue, with no other request", async () => {
  const file = page({});
  const tab = await visit(file);
  await winUndoAndContinue(tab, () => tab.reload());
  assert.deepEqual(tab.requests.filter((url) => !url.startsWith("data:") && url !== `file://${file}`), []);
  assert.deepEqual(tab.errors, []);

  await visit(page({}));
  await sees(tab, "page");
  await tab.press("x");
  await sees(tab, "P..."); // another game has not taken that save
});

test("games with no title do not share a save", async () => {
  const untitled = (levels) => sampleGame({ levels }).replace(/^title.*/, "");
  const tab = await visit(build(browser.folder, untitled("P..G\n\nP....G"), "first.html"));
  await winUndoAndContinue(tab, () => tab.reload());
  await visit(build(browser.folder, untitled("P.G\n\nP....G"), "second.html"));
  await sees(tab, "page");
  await tab.press("x");
  await sees(tab, "P..");
});

test("games with one title keep their own saves, and one that shares a first level starts anew", async () => {
  const title = "Namesake";
  const first = page({ title });
  const tab = await visit(first);
  const startsAt = async (file, row) => {
    await visit(file);
    await sees(tab, "page");
    await tab.press("x");
    await sees(tab, row);
  };
  await winUndoAndContinue(tab, () => tab.reload());
  await startsAt(page({ title, levels: "P..G\n\n.P...G" }), "P...");
  await startsAt(page({ title, levels: "P.G\n\n.P.G\n\nPG" }), "P..");
  await tab.press(" ");
  await sees(tab, ".P..");
  await tab.press(" ");
  await sees(tab, "P.");
  await startsAt(first, "P.....");
});

test("a tab that was left open takes up the progress made in another", async () => {
  const file = page({});
  const tab = await visit(file);
  await sees(tab, "page");
  const saved = () => JSON.stringify(Object.entries(localStorage).sort());
  const other = await browser.open(`file://${file}`);
  await winUndoAndContinue(other, () => other.reload());
  await until(async () => (await tab.run(saved)) === (await other.run(saved)));
  await other.close();
  await tab.press("x");
  await sees(tab, "P.....");
});

test("a checkpoint outlasts the page, and a damaged save is passed over", async () => {
  const tab = await visit(page({ rules: "[ > Player ] -> checkpoint", levels: LONG }));
  await sees(tab, "page");
  await tab.press("x", "d", "d", "d");
  await sees(tab, "...P....");
  await tab.reload();
  await sees(tab, "page");
  await tab.press("x");
  await sees(tab, "...P....");
  for (const damage of ["not base 64!", "VFNBVg=="]) {
    await tab.run((text) => Object.keys(localStorage).forEach((key) => (localStorage[key] = text)), damage);
    await tab.reload();
    await sees(tab, "page");
    await tab.press("x");
    await sees(tab, "P.......");
  }
});

test("keys: other layouts, capitals, shortcuts and holding", async () => {
  const tab = await visit(page({ levels: "P......*\n" }, AT_LEVEL_1));
  await sees(tab, "P.......");
  await tab.press("D", "c");
  await sees(tab, "...P....");
  const press = (key, more) => Promise.all(["keyDown", "keyUp"].map((type) => tab.key(type, key, more)));
  await press("z", { code: "KeyW" }); // French
  await sees(tab, ".P......");
  await press("z", { modifiers: 2 }); // with Ctrl
  await press("в", { code: "KeyD", windowsVirtualKeyCode: 68 }); // Russian
  await sees(tab, "..P.....");
  await tab.key("keyDown", "ArrowRight");
  await sees(tab, ".......P");
  await tab.key("keyUp", "ArrowRight");
  await tab.press("r");
  await sees(tab, "P.......");
  await tab.press("Escape");
  await sees(tab, "page");
});

test("a phone: taps, swipes and buttons", async () => {
  const tab = await visit(page({ levels: LONG }), { screen: PHONE });
  await sees(tab, "page");
  const steps = [
    [["#action"], "P......."], [["canvas", 50, 5], ".P......"], [["canvas"], "...P...."],
    [["#cross .left"], "..P....."], [["#undo"], "...P...."], [["canvas", -50, -5], "..P....."],
    [["#restart"], "P......."], [["#menu"], "page"],
  ];
  for (const [touch, row] of steps) {
    await tab.touch(...touch);
    await sees(tab, row);
  }
  assert.deepEqual(tab.errors, []);
});

test("a quiz: a key held down answers once, and a wrong answer replays the level", async () => {
  const quiz = "question One?\nright Yes\nwrong No\nquestion Two?\nwrong Yes\nright No";
  const tab = await visit(page({ levels: `move_limit 3\nP.G\n${quiz}\nP....G` }, AT_LEVEL_1));
  const read = () => sleep(450);
  for (const [keys, row] of [[["x"], "P.."], [["ArrowDown", "x"], "P....."]]) {
    await sees(tab, "P..");
    await tab.press("x");
    await sees(tab, "page");
    await read();
    await tab.key("keyDown", "x");
    await read();
    await tab.key("keyDown", "x", { autoRepeat: true });
    await tab.key("keyUp", "x");
    await tab.press(...keys);
    await read();
    await sees(tab, "page");
    await tab.press("x");
    await sees(tab, row);
  }
  assert.deepEqual(tab.errors, []);
});

test("a gamepad's stick and buttons", async () => {
  const tab = await visit(page({ levels: "P......*\n" }, AT_LEVEL_1));
  await sees(tab, "P.......");
  const hold = (axes, number) => tab.run((pad) => {
    navigator.getGamepads = () => [null, pad];
    dispatchEvent(new Event("gamepadconnected"));
  }, { axes, buttons: Array.from({ length: 17 }, (_, i) => ({ pressed: i === number })) });
  for (const [axes, number, row] of [[[0.9, 0.2], -1, ".......P"], [[0.2, 0], 14, "P......."],
    [[0, 0], 0, "......P."], [[0, 0], 3, "P......."], [[0, 0], 9, "page"]]) {
    await hold(axes, number);
    await sees(tab, row);
  }
});

test("in a sandboxed frame of another origin it plays and sounds, and scrolls nothing", async (context) => {
  const game = fs.readFileSync(page({ sounds: "Player move 36772507" }));
  const host = '<body style="height:9000px"><iframe sandbox="allow-scripts" src="game" width=640 height=480>';
  const server = http.createServer(({ url }, response) => {
    response.writeHead(200, { "content-type": "text/html", connection: "close" });
    response.end(url === "/game" ? game : host);
  }).listen(0, "127.0.0.1");
  context.after(() => server.close());
  await once(server, "listening");
  const tab = await visit(`http://127.0.0.1:${server.address().port}/`, { prepare: eavesdrop });
  await sees(tab, "page");
  await assert.rejects(tab.runInGame(() => localStorage), /SecurityError/);
  await tab.click("iframe");
  await tab.press("x", "ArrowDown", "ArrowRight", "ArrowDown", " ");
  await sees(tab, "P.....");
  assert.equal(await tab.run(() => scrollY), 0);
  await until(() => tab.press("d", "a").then(() => tab.runInGame(() => window.loudness() > 0.01)));
  assert.deepEqual(tab.errors, []);
});

// Runs in the page. Keeps the last second of what each audio thread sends to the loudspeakers.
function eavesdrop() {
  const { connect } = AudioNode.prototype;
  const analysers = [];
  const samplesOf = (analyser) => {
    const samples = new Float32Array(analyser.fftSize);
    analyser.getFloatTimeDomainData(samples);
    return samples;
  };
  window.audioStates = () => analysers.map(({ context }) => context.state);
  window.loudness = () => Math.max(0, ...analysers.map((each) => Math.max(...samplesOf(each))));
  window.heard = () =>
    Array.from(analysers.map(samplesOf).find((each) => each.some(Boolean)), (level) => level * 32768);
  AudioNode.prototype.connect = function (destination) {
    const analyser = new AnalyserNode(this.context, { fftSize: 32768 });
    connect.call(this, analyser);
    analysers.push(analyser);
    return connect.call(this, destination);
  };
}

test("sound begins with the first input, sleeps when it has ended, and wakes", async () => {
  const game = page({ sounds: "Player move 36772507", levels: LONG }, AT_LEVEL_1);
  const tab = await visit(game, { prepare: eavesdrop });
  await sees(tab, "P.......");
  assert.deepEqual(await tab.run(() => window.audioStates()), []);
  const isAsleep = () => !window.audioStates().includes("running") && !window.loudness();
  for (const isFirst of [true, false]) {
    await tab.press("d");
    await until(() => tab.run(() => window.loudness() > 0.01), "a sound");
    await until(() => !isFirst || tab.run(isAsleep));
  }
});

test("music is the command line's, sample for sample, though the page's own thread is held up", async () => {
  const [song, wav] = ["tune.song", "tune.wav"].map((name) => path.join(browser.folder, name));
  fs.copyFileSync(path.join(__dirname, "../../games/example/nocturne.song"), song);
  tesela("audio", song, "-o", wav);
  const tab = await visit(page({ prelude: "music tune.song" }), { prepare: eavesdrop });
  await sees(tab, "page");
  await tab.press("ArrowUp");
  await until(() => tab.run(() => window.loudness() > 0 && window.heard()[0] !== 0), "a second of music");
  const heard = await tab.run(() => {
    const end = performance.now() + 400;
    while (performance.now() < end);
    return window.heard();
  });
  assert.ok(fs.readFileSync(wav).includes(Buffer.from(Int16Array.from(heard).buffer)));
});

test("time passes in a real-time game, and nothing runs in a game at rest", async () => {
  const rules = "[ stationary Player ] -> [ right Player ]";
  const tab = await visit(page({ prelude: "realtime_interval 0.02", rules, levels: "P......*" }, AT_LEVEL_1));
  await sees(tab, ".......P");
  await tab.press("Escape");
  await sees(tab, "page");
  await tab.run(() => {
    window.frameCount = 0;
    window.requestAnimationFrame = () => window.frameCount++;
  });
  await sleep(150);
  assert.equal(await tab.run(() => window.frameCount), 0);
});

test("an idle animation goes on, and its picture is the one that a whole redraw gives", async () => {
  const stripes = `*\nwhite black\n${"01010\n".repeat(5)}frame:\n${"00100\n".repeat(5)}`;
  const source = sampleGame({ levels: "....\n..*.\nP..G\n....\n...." }).replace("*\n#0000ff", stripes);
  const tab = await visit(build(browser.folder, source, "animated.html", ...AT_LEVEL_1));
  const picture = () => tab.run(() => document.querySelector("canvas").toDataURL());
  await sees(tab, "P...");
  const pictures = new Set();
  await until(async () => pictures.add(await picture()).size === 2, "a second frame");
  await tab.press("ArrowDown", "ArrowRight", "ArrowDown", "r");
  await sees(tab, "P...");
  assert.ok(pictures.has(await picture()));
});

test("idle frames, figures and scenery are retouched to what a redraw gives", async () => {
  const isAsRedrawn = () => {
    const canvas = document.querySelector("canvas");
    const retouched = canvas.toDataURL();
    canvas.dispatchEvent(new Event("contextrestored"));
    return canvas.toDataURL() === retouched;
  };
  for (const game of ["../../games/mansion/game.txt", "../maps/samples/pond.tmx"]) {
    const file = path.join(browser.folder, `${path.basename(game)}.html`);
    tesela("build", path.join(__dirname, game), "-o", file, ...AT_LEVEL_1);
    const tab = await visit(file, { screen: { ...DESKTOP, width: 803, height: 561 } });
    await until(() => tab.run(() => document.body.dataset.level === "1"));
    for (const key of ["d", "z"]) {
      await tab.press(key);
      await sleep(550); // the step, and then an idle frame
      assert.ok(await tab.run(isAsRedrawn), game);
    }
  }
});

test("undo ends a turn that would run for minutes, though moves are waiting", async () => {
  const rules = `[ left Player ] -> [ Player Goal ]
    startloop
    [ Player Goal ] [ no Crate no Player ] -> [ Player Goal ] [ Crate ]
    + [ Player Goal ] [ Crate ] -> [ Player Goal ] [ ]
    endloop`;
  const levels = Array.from({ length: 151 }, (_, y) => (y === 75 ? "P" : ".").padEnd(150, ".")).join("\n");
  const tab = await visit(page({ rules, levels }, AT_LEVEL_1));
  const row = (x) => `${".".repeat(x)}P`.padEnd(150, ".");
  await sees(tab, row(0));
  await Promise.all(["d", "a", "d", "z"].map((key) => tab.press(key)));
  await tab.press("d");
  await sees(tab, row(2));
});

test("each pixel of the picture covers whole pixels of the screen, at any size and density", async () => {
  const tab = await visit(page({}, AT_LEVEL_1));
  for (const [width, height, deviceScaleFactor] of [[333, 517, 2.625], [1707, 961, 1.5], [801, 333, 1.25]]) {
    await tab.resize({ ...DESKTOP, width, height, deviceScaleFactor });
    await until(() => tab.run(() => {
      const canvas = document.querySelector("canvas");
      const box = canvas.getBoundingClientRect();
      const scale = Math.round((box.width * devicePixelRatio) / canvas.width);
      return [["width", innerWidth], ["height", innerHeight]].every(([side, room]) =>
        Math.abs(box[side] * devicePixelRatio - scale * canvas[side]) < 0.1 &&
        Math.abs(room - box[side]) < 4);
    }));
    await sees(tab, "P...");
  }
});

test("a title that looks like markup stays text", async () => {
  const title = "</title></script><b>\"'&amp; <!-- @@pack@@ $& é";
  const tab = await visit(page({ title, prelude: 'author "><b>' }));
  await sees(tab, "page");
  assert.deepEqual(await tab.run(() => [document.title, document.querySelector("[name=author]").content,
    document.querySelectorAll("b:not(#keys b)").length]), [title, '"><b>', 0]);
  assert.deepEqual(tab.errors, []);
});
