// Opens published games in the ROM maker, and holds each download to the command line's ROM, byte for
// byte. Usage: node maker_roms.js BUILD_FOLDER FOLDER_OF_GAMES [HOW_MANY]
"use strict";
const assert = require("assert/strict");
const { spawnSync } = require("child_process");
const fs = require("fs");
const path = require("path");
const { Browser } = require("../web/browser.js");
const { Maker } = require("../web/maker.js");

const DOES_NOT_FIT = 3;
const [buildFolder, gamesFolder, wanted = 50] = process.argv.slice(2);

const CONSOLES = [["GBA", "gba", "#get-rom"], ["DS", "nds", "#get-nds"]];

// Returns whether there was a ROM to compare for every console.
async function compare(maker, game, folder) {
  await maker.pick(game);
  let same = 0;
  for (const [name, extension, button] of CONSOLES) {
    const output = path.join(folder, `game.${extension}`);
    const { status } = spawnSync(path.join(buildFolder, "tesela"), ["build", game, "-o", output]);
    const errors = await maker.text("#export-errors");
    assert.equal(errors.includes(`fit the ${name}`), status === DOES_NOT_FIT, game);
    const isDisabled = await maker.tab.run((id) => document.querySelector(id).disabled, button);
    assert.equal(isDisabled, status !== 0, game);
    if (status === 0) {
      const { bytes } = await maker.tab.download(button);
      assert.ok(bytes.equals(fs.readFileSync(output)), `${game} differs on the ${name}`);
      same++;
    }
  }
  return same === CONSOLES.length;
}

async function main(browser) {
  const maker = await Maker.open(browser, buildFolder);
  const games = fs.readdirSync(gamesFolder).sort().map((name) => path.join(gamesFolder, name));
  const stride = Math.max(1, Math.floor(games.length / wanted));
  const spread = games.map((game, i) => [i % stride, game]).sort(([a], [b]) => a - b);
  let same = 0;
  for (const [, game] of spread) {
    same += same < wanted && await compare(maker, game, browser.folder);
  }
  assert.equal(same, Number(wanted), "too few games");
  console.log(`The maker's ROMs of ${same} games are the command line's, byte for byte`);
}

const browser = new Browser();
main(browser).finally(() => browser.close());
