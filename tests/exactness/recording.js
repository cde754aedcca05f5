// Reads and writes the files in games/. Each holds some games, and after each game its plays:
//
//   #game rigid-7
//   (the game's source, in which `.{40}` stands for 40 dots)
//   #play level 1 seed 52
//   -:3fa2c r:81bc0,4,12 x:81bc0,one z:3fa2c,7 d:0d9e1,won
//
// A play has a step for the start of the level, written `-`, and one for each move. A step is the
// move's letter, a hash of the board after it, and the events of that move: the seeds of its sounds,
// then its messages, then `won` if it won.
//
// `reference-bug-at N` after the seed says that from move N the steps show a bug of the reference, which
// record.js describes. Only the steps before that move are compared.
'use strict';
const crypto = require('crypto');

const START = '-';
const HASH_LENGTH = 5;
const STEPS_PER_LINE = 8;

const hashBoard = (board) =>
  crypto.createHash('md5').update(JSON.stringify(board)).digest('hex').slice(0, HASH_LENGTH);

/** `answer` and `previous` are as `tesela replay --json` prints them, after this move and before it. */
function formatStep(move, answer, previous = { sounds: [], messages: [] }) {
  return [
    `${move}:${hashBoard(answer.board)}`,
    ...answer.sounds.slice(previous.sounds.length),
    ...answer.messages.slice(previous.messages.length),
    ...(answer.won ? ['won'] : []),
  ].join(',');
}

/** `answers` has an entry for the start and for each move played. */
const formatSteps = (moves, answers) =>
  answers.map((answer, i) => formatStep(i === 0 ? START : moves[i - 1], answer, answers[i - 1]));

/** Joins steps into the one that has the last board, and the events of them all. */
function joinSteps(steps) {
  const events = steps.flatMap((step) => step.split(',').slice(1));
  const isSound = (event) => /^\d+$/.test(event);
  const ordered = [...events.filter(isSound), ...events.filter((event) => !isSound(event))];
  return [steps.at(-1).split(',')[0], ...ordered].join(',');
}

function formatGame({ name, source, plays }) {
  const formatPlay = ({ level, seed, steps, referenceBugAt }) => {
    const mark = referenceBugAt === undefined ? '' : ` reference-bug-at ${referenceBugAt}`;
    const words = steps.map((step, i) => (i % STEPS_PER_LINE ? ' ' : '\n') + step);
    return `#play level ${level} seed ${seed}${mark}${words.join('')}\n`;
  };
  const shortSource = source.replace(/\.{13,}/g, (dots) => `.{${dots.length}}`);
  return `#game ${name}\n${shortSource}\n\n${plays.map(formatPlay).join('')}`;
}

function parsePlay(text) {
  const [heading, ...lines] = text.trim().split('\n');
  const [, level, , seed, , referenceBugAt = Infinity] = heading.split(' ');
  const steps = lines.join(' ').split(' ').slice(0, Number(referenceBugAt));
  return { level, seed, steps, moves: steps.slice(1).map((step) => step[0]).join('') };
}

function parseGames(text) {
  return text.split(/^#game /m).slice(1).map((game) => {
    const [head, ...plays] = game.split(/^#play /m);
    const [name] = head.split('\n', 1);
    const source = head.slice(name.length + 1).replace(/\.\{(\d+)\}/g, (_, count) => '.'.repeat(count));
    return { name, source, plays: plays.map(parsePlay).filter(({ steps }) => steps.length > 0) };
  });
}

module.exports = { formatStep, formatSteps, joinSteps, formatGame, parseGames };
