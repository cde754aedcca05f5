#!/usr/bin/env node
// Plays seeded random walks in every level of some games, in Tesela and in the reference engine,
// and compares board, sounds, messages and winning after every move. A game with several movement sounds
// can differ through a bug of the reference, which tests/exactness/record.js describes.
//
//   PUZZLESCRIPT=<checkout of increpare/PuzzleScript> \
//     walks.js --reference ../shared/tools/reference.js [--moves N] [--seed N] build/tesela GAME...
'use strict';
const { spawnSync } = require('child_process');
const fs = require('fs');
const path = require('path');
const util = require('util');
const { createRandom } = require('./random');
const { randomMoves, isRealTime, referenceWalk } = require('./reference_walk');

const { values: options, positionals } = util.parseArgs({
  allowPositionals: true,
  options: {
    reference: { type: 'string' },
    moves: { type: 'string', default: '60' },
    seed: { type: 'string', default: '1' },
  },
});
const [program, ...games] = positionals;
const reference = require(path.resolve(options.reference));
const printLine = (line) => process.stdout.write(`${line}\n`);

/** Describes how Tesela's walk differs from the reference's, or returns null. */
function findDifference(game, level, seed, moves, { boards, result }) {
  const played = moves.slice(0, result.moves);
  const flags = ['--level', String(level), '--seed', seed, '--moves', played];
  const run = spawnSync(program, ['replay', game, ...flags, '--trace', '--json'], { maxBuffer: 2 ** 30 });
  if (run.status !== 0) return `exit ${run.status ?? run.signal}: ${flags.join(' ')}`;
  const answers = String(run.stdout).trim().split('\n').map((line) => JSON.parse(line));
  const firstWrong = boards.findIndex((board, i) => String(board) !== String(answers[i]?.board));
  if (firstWrong >= 0) {
    return `board: --level ${level} --seed ${seed} --moves '${played.slice(0, firstWrong)}'`;
  }
  const key = ['won', 'moves', 'sounds', 'messages'].find(
    (each) => !util.isDeepStrictEqual(result[each], answers.at(-1)[each]),
  );
  return key ? `${key}: ${flags.join(' ')}` : null;
}

const totals = { passed: 0, failed: 0, skipped: 0, moves: 0 };
games.forEach((game, index) => {
  const { levels } = reference.check(fs.readFileSync(game, 'utf8'));
  for (let level = 1; level <= levels; level++) {
    const seed = Number(options.seed) * 1000003 + index * 1009 + level;
    const moves = randomMoves(createRandom(seed), Number(options.moves), isRealTime(reference));
    const expected = referenceWalk(reference, level, String(seed), moves);
    const difference = expected && findDifference(game, level, String(seed), moves, expected);
    if (difference) printLine(`FAIL ${game}: ${difference}`);
    if (!expected) printLine(`SKIP ${game}: level ${level} never settles in the reference`);
    totals[!expected ? 'skipped' : difference ? 'failed' : 'passed']++;
    totals.moves += expected?.result.moves ?? 0;
  }
});
printLine(`${totals.moves} moves compared`);
printLine(`${totals.passed} passed, ${totals.failed} failed, ${totals.skipped} skipped`);
process.exitCode = totals.failed || !totals.passed ? 1 : 0;
