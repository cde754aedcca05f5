#!/usr/bin/env node
// Replays the generated games in games/, and compares the board, sounds, messages and winning with
// what the reference engine did, as record.js recorded it. A failure gives the first move that
// differs, and the command that shows it.
//
//   test_exactness.js [--no-trace] [--every N] PROGRAM FILE...
//
// PROGRAM is build/tesela, or one that takes the same `replay` arguments, such as build/on-gba. With
// --no-trace only the end of each play is compared, unless it differs. --every N takes every Nth game.
'use strict';
const { spawnSync } = require('child_process');
const fs = require('fs');
const os = require('os');
const path = require('path');
const util = require('util');
const { formatStep, formatSteps, joinSteps, parseGames } = require('./recording');

const TIME_LIMIT_MS = 60000;

const { values: options, positionals: [program, ...files] } = util.parseArgs({
  allowPositionals: true,
  options: { 'no-trace': { type: 'boolean' }, every: { type: 'string', default: '1' } },
});
const printLine = (line) => process.stdout.write(`${line}\n`);

const replayArguments = (file, play, moveCount) =>
  ['replay', file, '--level', play.level, '--seed', play.seed, `--moves=${play.moves.slice(0, moveCount)}`];

class ReplayError extends Error {}

/** Returns the answers that the program prints. */
function replay(parameters) {
  const run = spawnSync(program, [...parameters, '--json'], { maxBuffer: 2 ** 30, timeout: TIME_LIMIT_MS });
  if (run.status !== 0) {
    const reason = run.error?.message ?? run.signal ?? `exit status ${run.status}`;
    throw new ReplayError(`${reason}\n  ${program} ${parameters.join(' ')}\n${run.stderr ?? ''}`);
  }
  return String(run.stdout).trim().split('\n').map((line) => JSON.parse(line));
}

/** Returns the first step that differs, or null. */
function compareTrace(file, play) {
  const answers = replay([...replayArguments(file, play, play.moves.length), '--trace']);
  const steps = formatSteps(play.moves, answers);
  const move = play.steps.findIndex((step, i) => step !== steps[i]);
  return move < 0 ? null : { move, expected: play.steps[move], actual: steps[move] };
}

/** Compares the outcome of the first `move` moves. */
function comparePrefix(file, play, move) {
  const expected = joinSteps(play.steps.slice(0, move + 1));
  const [answer] = replay(replayArguments(file, play, move));
  const actual = formatStep(expected[0], answer);
  return actual === expected && answer.moves === move ? null : { move, expected, actual };
}

function compareEnd(file, play) {
  const lastDifference = comparePrefix(file, play, play.moves.length);
  for (let move = 0; lastDifference && move < play.moves.length; move++) {
    const difference = comparePrefix(file, play, move);
    if (difference) return difference;
  }
  return lastDifference;
}

/** Describes how a play fails, or returns null. */
function checkPlay(file, play) {
  try {
    const difference = options['no-trace'] ? compareEnd(file, play) : compareTrace(file, play);
    return (
      difference &&
      `after move ${difference.move} the reference has ${difference.expected}, not ${difference.actual}\n` +
        `  ${program} ${replayArguments(file, play, difference.move).join(' ')}`
    );
  } catch (error) {
    if (error instanceof ReplayError) return error.message;
    throw error;
  }
}

const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'tesela-exactness-'));
const games = files
  .flatMap((file) => parseGames(fs.readFileSync(file, 'utf8')))
  .filter((_, index) => index % Number(options.every) === 0);
const totals = { passed: 0, failed: 0, moves: 0 };
for (const { name, source, plays } of games) {
  const file = path.join(folder, `${name}.txt`);
  fs.writeFileSync(file, source);
  for (const play of plays) {
    const failure = checkPlay(file, play);
    if (failure) printLine(`FAIL ${name}, level ${play.level}: ${failure}`);
    totals[failure ? 'failed' : 'passed']++;
    totals.moves += play.moves.length;
  }
}
// After a failure the games are left in place, for the commands that were printed.
if (!totals.failed) fs.rmSync(folder, { recursive: true });
printLine(`${totals.moves} moves in ${games.length} games`);
printLine(`${totals.passed} plays passed, ${totals.failed} failed`);
process.exitCode = totals.failed || !totals.passed ? 1 : 0;
