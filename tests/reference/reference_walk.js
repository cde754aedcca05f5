// Makes random sequences of moves, and plays them in the reference engine.
'use strict';

/** Mostly directions, which tend to repeat so that the walk gets somewhere. */
function randomMoves(random, count, isRealTime) {
  const letters = `udlrudlrudlrudlrxxzz${isRealTime ? 'tttttttt' : 't'}`;
  let moves = '';
  while (moves.length < count) {
    moves += random.percent(4) ? 's' : random.pick(letters).repeat(random.percent(33) ? 3 : 1);
  }
  return moves.slice(0, count);
}

/** Whether the game that the reference has loaded plays turns with no input. */
const isRealTime = (reference) => 'realtime_interval' in reference.inEngine('state').metadata;

/**
 * Returns the reference's `boards`, at the start and after each move, and its final `result`. The walk
 * is cut short before a move that the reference cannot finish. It is null if the level cannot start.
 */
function referenceWalk(reference, level, seed, moves) {
  const boards = [];
  try {
    reference.inEngine('resetParserErrorState(); restarting = runrulesonlevelstart_phase = false');
    return { boards, result: reference.replay(level, seed, moves, () => boards.push(reference.board())) };
  } catch (error) {
    if (!/does not end|Too many errors|Cannot read properties/.test(error.message)) throw error;
    return boards.length ? referenceWalk(reference, level, seed, moves.slice(0, boards.length - 1)) : null;
  }
}

module.exports = { randomMoves, isRealTime, referenceWalk };
