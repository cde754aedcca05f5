// The page's runtime repaints only the cells that change. This plays games in two copies of it, one of
// which draws every frame whole with screen_draw(), and checks that their pictures never differ.
"use strict";
const assert = require("assert");
const { execFileSync } = require("child_process");
const fs = require("fs");
const os = require("os");
const path = require("path");
const { test } = require("node:test");
const zlib = require("zlib");

const TESELA = path.join(process.argv[2], "tesela");
const GAMES = path.join(__dirname, "../../games");
const FRAME_MICROSECONDS = 16667;
const BUTTONS = [1, 2, 4, 8, 1, 2, 4, 8, 16, 32]; // the directions, action and undo
const MOVES = 40;

const folder = fs.mkdtempSync(path.join(os.tmpdir(), "tesela-pictures-"));
process.on("exit", () => fs.rmSync(folder, { recursive: true }));

// The runtime and the pack that a game's page holds.
function build(game) {
  const page = path.join(folder, "game.html");
  execFileSync(TESELA, ["build", game, "--start-level", "1", "-o", page]);
  const html = fs.readFileSync(page, "utf8");
  const text = (id) => html.match(`<script id="${id}"[^>]*>([^<]*)`)[1];
  const part = (id) => zlib.unzipSync(Buffer.from(text(id), "base64"));
  return { module: new WebAssembly.Module(part("runtime")), pack: part("pack") };
}

function start({ module, pack }, width, height) {
  const copy = { pixels: Buffer.alloc(width * height * 4), patches: 0 };
  const showPatch = (address, left, top, columns, rows) => {
    const bytes = Buffer.from(copy.call.memory.buffer, address);
    for (let y = 0; y < rows; y++) {
      bytes.copy(copy.pixels, ((top + y) * width + left) * 4, y * columns * 4, (y + 1) * columns * 4);
    }
    copy.patches += columns < width;
  };
  const imports = new Proxy({ show_patch: showPatch }, { get: (known, name) => known[name] || (() => 0) });
  copy.call = new WebAssembly.Instance(module, new Proxy({}, { get: () => imports })).exports;
  copy.call._initialize();
  const address = copy.call.reserve(pack.length);
  new Uint8Array(copy.call.memory.buffer, address).set(pack);
  copy.call.game_start(address, FRAME_MICROSECONDS, width, height);
  return copy;
}

function runFrame({ call }, held, drawsWhole) {
  call.game_sample(held);
  while (call.game_step());
  call.game_draw(Number(drawsWhole));
}

function compare(game, width, height) {
  const parts = build(game);
  const [updated, redrawn] = [start(parts, width, height), start(parts, width, height)];
  let random = 1;
  const next = (count) => (random = (random * 48271) % 0x7fffffff) % count;
  for (let move = 0; move < MOVES; move++) {
    const button = BUTTONS[next(BUTTONS.length)];
    const frames = 2 + next(24);
    for (let frame = 0; frame < frames; frame++) {
      runFrame(updated, frame === 0 ? button : 0, move + frame === 0);
      runFrame(redrawn, frame === 0 ? button : 0, true);
      assert.ok(updated.pixels.equals(redrawn.pixels), `frame ${frame} of move ${move} differs`);
    }
  }
  assert.ok(updated.patches > 0, "no frame was repainted in part");
}

const WIDE_RULES = `
OBJECTS

Background .
green

Player P
white

Crate C
brown

Ember E
red
.000.
0...0
0...0
0...0
.000.

Ash
gray

LEGEND
SOUNDS
COLLISIONLAYERS
Background
Ember, Ash
Player, Crate

RULES
[ > Player | Crate ] -> [ > Player | > Crate ]
[ > Crate | Crate ] -> [ > Crate | > Crate ]
random [ Ember ] -> [ Ash ]

WINCONDITIONS
LEVELS
`;

// The player starts where four blocks of cells meet, and each move turns an ember somewhere to ash.
function wideGame(prelude) {
  const cell = (x, y) => (x === 48 && y === 32 ? "P" : "C.E..."[(x * 7 + y * y) % 6]);
  const row = (y) => Array.from({ length: 100 }, (_, x) => cell(x, y)).join("");
  const file = path.join(folder, "wide.txt");
  fs.writeFileSync(file, [prelude, WIDE_RULES, ...Array.from({ length: 70 }, (_, y) => row(y))].join("\n"));
  return file;
}

for (const name of ["aventura", "example", "mansion", "overworld"]) {
  test(`${name} is repainted exactly`, () => compare(path.join(GAMES, name, "game.txt"), 502, 333));
}

test("a view of several blocks is repainted exactly", () => compare(wideGame(""), 520, 360));
test("so are slides and scanlines", () => compare(wideGame("tween_length 0.1\nscanline"), 1010, 705));
test("so is a view whose number of blocks changes", () =>
  compare(wideGame("tween_length 0.1\nzoomscreen 48x32"), 480, 320));
