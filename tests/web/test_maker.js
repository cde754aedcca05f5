// The ROM maker in Chromium. Usage: node test_maker.js BUILD_FOLDER
"use strict";
const assert = require("assert/strict");
const { spawnSync } = require("child_process");
const fs = require("fs");
const path = require("path");
const { test, before, after } = require("node:test");
const { Browser, DESKTOP, PHONE } = require("./browser.js");
const { BUILD, build, sampleGame, sees, winUndoAndContinue } = require("./sample_game.js");
const { Maker } = require("./maker.js");

const browser = new Browser();
let maker;
let tab;
before(async () => {
  maker = await Maker.open(browser, BUILD);
  tab = maker.tab;
});
after(() => browser.close());

function file(contents, base = "picked") {
  const name = path.join(browser.folder, base);
  fs.writeFileSync(name, contents);
  return name;
}

const exported = (source) => `<!DOCTYPE html>\n<script>var sourceCode=${JSON.stringify(source)};</script>`;

test("it opens with the example ready", async () => {
  assert.match(await maker.text("#summary"), /^Ready, with \d+ levels$/);
  assert.equal(await maker.text("#name"), "Moonflower");
  assert.equal((await tab.download("#get-rom")).name, "moonflower.gba");
});

test("win, undo, reload and continue", async () => {
  await maker.pick(file(sampleGame()));
  await winUndoAndContinue(tab, () => maker.reload());
});

test("typing shows an error at its line, and its mending goes on in the same level", async () => {
  const line = sampleGame().split("\n").findIndex((each) => each.startsWith("right [")) + 1;
  await maker.type("action Player", "action Playr");
  assert.match(await maker.text("#diagnostics"), new RegExp(`^Line ${line}.*'Playr'.*Did you mean 'Player'`));
  assert.equal(await tab.run(() => document.querySelector("#get-rom").disabled), true);
  await tab.click("#diagnostics button");
  assert.equal(await tab.run(() => String(getSelection())), "Playr");
  assert.equal(await maker.text("#backdrop .error b"), String(line));
  await sees(tab, "P.....");

  await maker.type("Playr", "Player");
  await maker.type("P....G", ".P.....G");
  await sees(tab, ".P......");
  assert.equal(await tab.run(() => document.activeElement.id), "source");
});

test("its downloads start at the title: the command line's ROM, and a page that plays", async () => {
  const title = "</script><b>Ñandú 猫";
  const seeds = Array.from({ length: 10 }, (_, i) => `sfx${i} ${7351900 + 100003 * i * i * 100 + i}`);
  const rules = `late [ Player Crate ] -> ${seeds.map((each) => each.split(" ")[0]).join(" ")}`;
  const levels = "P..G\n\nPG"; // With the earlier game's levels, it would be that game under a new title.
  const source = sampleGame({ title, sounds: seeds.join("\n"), rules, levels }).replace(/Crate/g, "Ящик");
  await maker.pick(file(source));
  assert.equal(await maker.text("#diagnostics"), "");
  assert.equal(await maker.text("#name"), title);
  await tab.run(() => document.querySelector("iframe").focus());
  await tab.press("x");
  await sees(tab, "P...");
  const rom = await tab.download("#get-rom");
  assert.equal(rom.name, "script-b-ñandú-猫.gba");
  assert.ok(rom.bytes.equals(fs.readFileSync(build(browser.folder, source, "same.gba"))));
  const nds = await tab.download("#get-nds");
  assert.equal(nds.name, "script-b-ñandú-猫.nds");
  assert.ok(nds.bytes.equals(fs.readFileSync(build(browser.folder, source, "same.nds"))));
  const save = await tab.download("#get-save");
  assert.equal(save.name, "script-b-ñandú-猫.progress");
  assert.ok(save.bytes.equals(fs.readFileSync(path.join(browser.folder, "same.progress"))));
  assert.equal(String((await tab.download("#get-text")).bytes), source);

  const page = path.join(browser.folder, "downloaded.html");
  fs.writeFileSync(page, (await tab.download("#get-page")).bytes);
  const other = await browser.open(`file://${page}`);
  await sees(other, "page");
  assert.equal(await other.run(() => document.title), title);
  await other.press("x", "d");
  await sees(other, ".P..");
  await other.close();
});

test("an exported page can be dropped or pasted, and what it replaced brought back", async () => {
  const [dropped, pasted] = ["Dropped", "Pasted"].map((title) => sampleGame({ title }));
  const data = { items: [], files: [file(exported(dropped))], dragOperationsMask: 1 };
  await maker.changing(async () => {
    for (const type of ["dragEnter", "dragOver", "dragOver", "drop"]) {
      await tab.send("Input.dispatchDragEvent", { type, data, ...await tab.middleOf("#stage") });
    }
  });
  assert.equal(await maker.source(), dropped);
  await maker.changing(() => tab.run((text) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", text);
    const paste = new ClipboardEvent("paste", { clipboardData, bubbles: true });
    document.querySelector("#source").dispatchEvent(paste);
  }, exported(pasted)));
  assert.equal(await maker.source(), pasted);
  await maker.changing(() => tab.click("#restore"));
  assert.equal(await maker.source(), dropped);
});

test("an author's text outlasts two clicks on Example, and the closing of an older tab", async () => {
  const source = sampleGame({ title: "Mine" });
  await maker.pick(file(source));
  await maker.changing(() => tab.click("#show-example"));
  await maker.changing(() => tab.click("#show-example"));
  await maker.changing(() => tab.click("#restore"));
  assert.equal(await maker.source(), source);

  await tab.run((text) => localStorage.setItem("tesela:maker", text), `${source}(from another tab)`);
  await maker.reload();
  assert.match(await maker.source(), /from another tab/);
});

test("UTF-8 as Notepad saves it is read, and files that are no game change nothing", async () => {
  const source = sampleGame({ title: "Café" });
  await maker.pick(file(`\ufeff${source.replace(/\n/g, "\r\n")}`));
  assert.equal(await maker.source(), source);
  await maker.refuses(file("<html>Hello</html>"), /holds no game's source/);
  await maker.refuses(file(Buffer.from([0x89, 0x50, 0, 0])), /not UTF-8 text: it has the byte 0x89/);
  assert.equal(await maker.source(), source);
});

test("a file in another encoding gets the command line's message, and replaces nothing", async () => {
  const mine = sampleGame({ title: "Mine" });
  await maker.pick(file(mine));
  const other = sampleGame({ prelude: "author René" });
  const encodings = [
    Buffer.from(`\ufeff${other}`, "utf16le"),
    Buffer.from(other.replace(/\n/g, "\r"), "latin1"),
    Buffer.from(`\ufeff${other}`, "utf16le").swap16(),
    Buffer.from(other, "utf16le"),
  ];
  for (const bytes of encodings) {
    const { stderr } = spawnSync(path.join(BUILD, "tesela"), ["check", file(bytes)], { encoding: "utf8" });
    const [, line, column, message, fix] = /:(\d+):(\d+): error: (.*UTF-8.*)\n[^]*= (.*)/.exec(stderr);
    await maker.refuses(file(bytes), new RegExp(`Line ${line}, column ${column}: ${message}. ${fix}.`, "i"));
    assert.equal(await maker.source(), mine);
  }
  await maker.refuses(file(Buffer.from(exported(other), "latin1")), /not UTF-8 text: it has the byte 0xE9/);
  await maker.reload();
  assert.equal(await maker.source(), mine);
});

test("a game that names a file is sent to the command line", async () => {
  await maker.pick(file(sampleGame({ prelude: "music tune.mid" })));
  assert.match(await maker.text("#diagnostics"), /^Line 3.*tune\.mid.*command line/);
  await maker.pick(file(sampleGame({ levels: "map cave.tmx" }).replace("#ff0000", "image:hero.png 0,0")));
  assert.match(await maker.text("#diagnostics"), /hero\.png.*command line.*cave\.tmx.*command line/);
  await maker.refuses(file("<map/>", "cave.tmx"), /command line/);
});

test("a game too large for a console says so, and is still offered in the other forms", async () => {
  await maker.pick(file(sampleGame({ levels: `P${`${".".repeat(799)}\n.`.repeat(800).slice(0, -1)}` })));
  assert.match(await maker.text("#export-errors"), /level 1 .*800x800.* smaller/);
  const enabled = () => [...document.querySelectorAll("#downloads :enabled")].map(({ id }) => id);
  assert.deepEqual(await tab.run(enabled), ["get-nds", "get-page", "get-save"]);
});

test("a phone shows the game or the text, and nothing spills over its sides", async () => {
  await maker.pick(file(sampleGame({ title: "Phone", levels: "P..G\n\nP.G" })));
  await tab.resize(PHONE);
  await maker.reload();
  await tab.touch("#show-play");
  await tab.press("x");
  await sees(tab, "P...");
  await tab.touch("#stage", 50, 0);
  await sees(tab, ".P..");
  await tab.click("#show-edit");
  const { x, y } = await tab.middleOf("#editor");
  assert.deepEqual(await tab.run((...place) => [document.elementFromPoint(...place).id,
    document.documentElement.scrollWidth], x, y), ["source", PHONE.width]);
  await tab.resize(DESKTOP);
});

test("through all this, nothing has left the browser or gone wrong", () => {
  assert.deepEqual(tab.requests.filter((url) => !/^(data:|blob:|about:|file:.*maker\.html$)/.test(url)), []);
  assert.deepEqual(tab.errors, []);
});
