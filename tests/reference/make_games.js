#!/usr/bin/env node
// Writes seeded random games that the reference engine compiles, for walks.js to play.
//
//   PUZZLESCRIPT=<checkout of increpare/PuzzleScript> \
//     make_games.js --reference ../shared/tools/reference.js [--count N] [--seed N] FOLDER
'use strict';
const fs = require('fs');
const path = require('path');
const util = require('util');
const { generateGame } = require('./game_generator');
const { createRandom } = require('./random');

const LARGE_STYLE = {
  patternCounts: [1],
  levelCount: 1,
  levelSizes: [[[30, 100], [30, 100]]],
  cellsPerObject: [15, 60, 300],
};

const { values: options, positionals: [folder] } = util.parseArgs({
  allowPositionals: true,
  options: {
    reference: { type: 'string' },
    count: { type: 'string', default: '100' },
    seed: { type: 'string', default: '1' },
  },
});
const reference = require(path.resolve(options.reference));
const random = createRandom(Number(options.seed));

fs.mkdirSync(folder, { recursive: true });
for (let number = 1; number <= Number(options.count); number++) {
  const source = generateGame(reference, random, random.percent(10) ? LARGE_STYLE : {});
  fs.writeFileSync(path.join(folder, `game-${number}.txt`), `${source}\n`);
}
