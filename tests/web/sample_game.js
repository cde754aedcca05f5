// A small game of flat colours for the browser tests, and ways to build it and to see where its player is.
"use strict";
const { execFileSync } = require("child_process");
const fs = require("fs");
const path = require("path");
const { until } = require("./browser.js");

const BUILD = path.resolve(process.argv[2] || "build");

// Levels are rows of floor. The player wins on the goal, and the action button is two steps to the right.
function sampleGame(spec = {}) {
  const { title = "Corridor", prelude = "", sounds = "", rules = "", levels = "P..G\n\nP....G" } = spec;
  return `title ${title}\nauthor Tests\n${prelude}
OBJECTS

Background .\n#0000ff

Goal G\n#0000ff

Crate *\n#0000ff

Player P\n#ff0000

LEGEND
SOUNDS\n${sounds}
COLLISIONLAYERS
Background\nGoal\nCrate\nPlayer
RULES
right [ action Player | | ] -> [ | | Player ]
${rules}
WINCONDITIONS
all Player on Goal
LEVELS
${levels}
`;
}

function tesela(...words) {
  execFileSync(path.join(BUILD, "tesela"), words, { stdio: "pipe" });
}

// Builds with the command line, and returns the file's path.
function build(folder, source, name, ...options) {
  const [game, output] = [`${name}.txt`, name].map((each) => path.join(folder, each));
  fs.writeFileSync(game, source);
  tesela("build", game, "-o", output, ...options);
  return output;
}

// Runs in the game's page: the middle row of its picture as a level's text, such as ".P..".
function readRow() {
  const canvas = document.querySelector("canvas");
  if (!canvas || !document.body.dataset.level) {
    return "loading";
  }
  const pixels = new Uint32Array(canvas.getContext("2d").getImageData(0, canvas.height >> 1, canvas.width, 1)
    .data.buffer);
  const row = [...pixels].map((pixel) => ({ 0xff0000ff: "P", 0xffff0000: "." })[pixel] || "").join("");
  const cell = row.lastIndexOf("P") + 1 - row.indexOf("P");
  return row.includes("P") ? [...row].filter((_, x) => x % cell === 0).join("") : "page";
}

async function sees(tab, wanted) {
  let seen;
  const look = async () => (seen = await tab.runInGame(readRow).catch(String)) === wanted;
  await until(look).catch(() => Promise.reject(new Error(`wanted to see ${wanted}, but saw ${seen}`)));
}

// From the title: takes a move back, wins level 1, and goes on from level 2 after `reopen`.
async function winUndoAndContinue(tab, reopen) {
  await sees(tab, "page");
  await tab.press("x", "ArrowRight", "d");
  await sees(tab, "..P.");
  await tab.press("z");
  await sees(tab, ".P..");
  await tab.press(" ");
  await sees(tab, "P.....");
  await reopen();
  await sees(tab, "page");
  await tab.press("Enter");
  await sees(tab, "P.....");
}

module.exports = { BUILD, build, sampleGame, sees, tesela, winUndoAndContinue };
