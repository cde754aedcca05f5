#!/usr/bin/env node
// Generates the games in games/, and records how the reference engine plays them. With the same
// generator and the same commit of the reference, it writes the same files again.
//
// Most random games are inert or never settle, so it tries many and keeps those in which rules match
// and the board keeps changing. Tesela has no part in the choice.
//
//   PUZZLESCRIPT=<checkout of increpare/PuzzleScript> \
//     record.js --reference ../shared/tools/reference.js [SET...]
'use strict';
const { execFileSync } = require('child_process');
const crypto = require('crypto');
const fs = require('fs');
const path = require('path');
const util = require('util');
const { generateGame } = require('../reference/game_generator');
const { createRandom } = require('../reference/random');
const { randomMoves, isRealTime } = require('../reference/reference_walk');
const { formatSteps, formatGame } = require('./recording');
const SETS = require('./sets');

const MOVE_COUNT = 40;
// These bound the time that a play takes. They are counts, so that every machine keeps the same games.
const MAX_MATCHES_PER_PLAY = 60000;
const MAX_EVENTS_PER_PLAY = 250;
const MIN_BOARDS_PER_GAME = 10;
const MIN_MOVES_TO_WIN = 4;

const { values: options, positionals: setNames } = util.parseArgs({
  allowPositionals: true,
  options: { reference: { type: 'string' } },
});
const reference = require(path.resolve(options.reference));
const commit = String(execFileSync('git', ['-C', process.env.PUZZLESCRIPT, 'rev-parse', 'HEAD'])).trim();

/** Wraps some functions of the reference to observe them. What they compute does not change. */
function observeReference() {
  const observed = { matchedLines: new Set(), matchCount: 0, sounds: [], messages: [] };
  const before = (owner, name, observe) => {
    const original = owner[name];
    owner[name] = function (...parameters) {
      observe.apply(this, parameters);
      return original.apply(this, parameters);
    };
  };
  // The reference calls this for each rule that has matched, whether or not it has commands.
  before(reference.inEngine('Rule').prototype, 'queueCommands', function () {
    observed.matchedLines.add(this.lineNumber);
  });
  before(global, 'generateTuples', (lists) => {
    observed.matchCount += lists.reduce((product, list) => product * list.length, 1);
    if (observed.matchCount > MAX_MATCHES_PER_PLAY) throw new RangeError('the play does too much work');
  });
  before(global, 'playSound', (seed) => observed.sounds.push(Number(seed)));
  before(global, 'processOutputCommands', (commands) => {
    if (commands.includes('message')) observed.messages.push(reference.inEngine('messagetext').trim());
  });
  return observed;
}

const observed = observeReference();

/** Returns the steps of a play, or null if the reference cannot finish it within the limits. */
function recordSteps(level, seed, moves) {
  const answers = [];
  const addAnswer = () => {
    if (answers.length === 0) Object.assign(observed, { sounds: [], messages: [] });
    const { sounds, messages } = observed;
    answers.push({ board: reference.board(), sounds: [...sounds], messages: [...messages] });
  };
  observed.matchCount = 0;
  reference.inEngine('resetParserErrorState(); restarting = runrulesonlevelstart_phase = false');
  try {
    const result = reference.replay(level, seed, moves, addAnswer);
    answers[answers.length - 1] = result;
    const eventCount = result.sounds.length + result.messages.length;
    return eventCount > MAX_EVENTS_PER_PLAY ? null : formatSteps(moves, answers);
  } catch (error) {
    if (/too much work|does not end|Too many errors|Cannot read properties/.test(error.message)) return null;
    throw error;
  }
}

/**
 * The reference has a bug that Tesela does not copy. It reads a cell's motions into one of three scratch
 * vectors in turn, and reads them again for each `move` or `action` sound of an object that moves. A third
 * sound in one cell so overwrites the vector in use, and a layer that has just moved gets its motion back.
 *
 * Returns the first move that plays differently when each read has a vector of its own, or undefined.
 */
function findScratchVectorBug({ level, seed, moves, steps }) {
  const { prototype } = reference.inEngine('Level');
  const { getMovements } = prototype;
  prototype.getMovements = function (index) {
    return getMovements.call(this, index).clone();
  };
  const stepsWithoutBug = recordSteps(level, seed, moves) ?? [];
  prototype.getMovements = getMovements;
  const move = steps.findIndex((step, i) => step !== stepsWithoutBug[i]);
  return move < 0 ? undefined : move;
}

function isWorthKeeping(source, plays, { mustMatch = [], mustWin = false }) {
  const lines = source.split('\n');
  const matchedRules = [...observed.matchedLines].map((line) => lines[line - 1]);
  const boards = new Set(plays.flatMap(({ steps }) => steps.map((step) => step.split(/[:,]/)[1])));
  const isWon = ({ steps }) => steps.length > MIN_MOVES_TO_WIN && steps.at(-1).endsWith('won');
  return (
    boards.size >= MIN_BOARDS_PER_GAME &&
    matchedRules.length >= Math.max(2, lines.filter((line) => line.includes('->')).length / 2) &&
    mustMatch.every((expression) => matchedRules.some((rule) => expression.test(rule))) &&
    (!mustWin || plays.some(isWon))
  );
}

/** Generates one game, and returns it with its plays if it is worth keeping. */
function tryGame(random, set) {
  observed.matchCount = 0;
  const source = generateGame(reference, random, set.style);
  const plays = [];
  observed.matchedLines.clear();
  for (let level = 1; level <= reference.inEngine('state').levels.length; level++) {
    const seed = `${random.below(1000)}${set.seedSuffix ?? ''}`;
    const moves = randomMoves(random, set.moveCount ?? MOVE_COUNT, isRealTime(reference));
    const steps = recordSteps(level, seed, moves);
    if (!steps) return null;
    plays.push({ level, seed, moves, steps });
  }
  if (!isWorthKeeping(source, plays, set)) return null;
  return { source, plays: plays.map((play) => ({ ...play, referenceBugAt: findScratchVectorBug(play) })) };
}

function recordSet(name) {
  const random = createRandom(crypto.createHash('md5').update(name).digest().readUInt32LE());
  const games = [];
  let tried = 0;
  for (const set of [SETS[name]].flat()) {
    for (const end = games.length + set.count; games.length < end; tried++) {
      const game = tryGame(random, set);
      if (game) games.push(formatGame({ ...game, name: `${name}-${games.length + 1}` }));
    }
  }
  const heading = `Written by record.js, with increpare/PuzzleScript at commit ${commit}.\n`;
  fs.writeFileSync(path.join(__dirname, 'games', `${name}.txt`), [heading, ...games].join('\n'));
  process.stdout.write(`${name}: kept ${games.length} of ${tried} games\n`);
}

(setNames.length ? setNames : Object.keys(SETS)).forEach(recordSet);
