#!/usr/bin/env node
// Replays solutions in the reference engine. Standard input is a JSON list of {game, level, moves},
// with a seed where chance matters. The others are played with a seed that the solver never saw.
//
//   PUZZLESCRIPT=<checkout of increpare/PuzzleScript> wins.js ../shared/tools/reference.js
'use strict';
const fs = require('fs');
const path = require('path');

const reference = require(path.resolve(process.argv[2]));
const plays = JSON.parse(fs.readFileSync(0, 'utf8'));
let loaded = null;
let failed = 0;
for (const { game, level, moves, seed = 'another' } of plays) {
  if (game !== loaded) reference.check(fs.readFileSync(game, 'utf8'));
  loaded = game;
  reference.inEngine('resetParserErrorState()');
  if (!reference.replay(level, seed, moves).won) {
    process.stdout.write(`FAIL ${game}: --level ${level} --seed ${seed} --moves ${moves}\n`);
    failed++;
  }
}
process.stdout.write(`${plays.length - failed} passed, ${failed} failed\n`);
process.exitCode = failed ? 1 : 0;
