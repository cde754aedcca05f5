// The sets of games that record.js generates. Each becomes a file in games/.
//
// `style` changes the odds in tests/reference/game_generator.js. A game is kept only if, for each
// regular expression in `mustMatch`, a rule written that way found a match during its plays. With
// `mustWin` a play must also win. A set that is a list has games of several kinds.
'use strict';
const { COMMON_RULES } = require('../reference/game_generator');

const RIGID_BODY_RULES = [
  '[ moving a | a ] -> [ moving a | moving a ]',
  '[ moving mn | mn ] -> [ moving mn | moving mn ]',
  '[ > solid | solid ] -> [ > solid | > solid ]',
  '[ > player ] [ am ] -> [ > player ] [ > am ]',
  '[ > p ] [ tkb ] -> [ > p ] [ < tkb ]',
];
const FALLING_RULES = [
  'down [ ab | no solid ] -> [ > ab | ] again',
  'right [ stationary mn | no mn ] -> [ > mn | ] again',
  '[ t | u ] -> [ t | t ] again',
  'random [ k ] -> [ n ] again',
  'up [ c | no solid ] -> [ > c | ] again',
];
const LARGE_BOARD = {
  patternCounts: [1, 1, 1, 2],
  cellCounts: [1, 2, 2, 3, 4],
  randomGroup: 5,
  command: 12,
  winConditionCounts: [0, 1, 2],
  levelCount: 1,
};

const MEDIUM_LEVEL = { levelCount: 1, levelSizes: [[[12, 20], [30, 45]]], cellsPerObject: [8] };
const LARGE_LEVEL = { levelCount: 1, levelSizes: [[[66, 72], [64, 70]]], cellsPerObject: [30] };
const DISTANT_MATCH_RULES = [
  '[ p no t ] -> [ p t ]',
  '[ > p | solid ] -> [ > p | ]',
  'late [ u | | | | no solid ] -> [ k | | | | ]',
  'late [ m | | | t ] -> [ n | | | t ]',
  'late [ a | | | | no u t ] -> [ b | | | | t ]',
  'late [ w | | no solid t ] -> [ c | | t ]',
];

const FEW_RANDOM_RULES = {
  ruleCount: [1, 1],
  command: 0,
  loop: 0,
  option: 0,
  buttonOption: 0,
  winConditionCounts: [0],
};

const rareCase = (count, style, requirements = {}) => ({
  count,
  style: { ...FEW_RANDOM_RULES, ...style },
  ...requirements,
});

// Random rules almost never bring these situations about, so each game has a few fixed rules that do.
const RARE_CASES = [
  // An `again` turn changes nothing, but asks for a checkpoint or wins.
  rareCase(2, { fixedRules: ['[ > p ] -> again', '[ stationary p ] -> checkpoint'] }),
  rareCase(2, { fixedRules: ['[ > p ] -> again', '[ stationary p u ] -> win'] }, { mustWin: true }),
  // The rules that run at a restart ask for another, which adds to what can be undone.
  rareCase(4, {
    fixedOptions: ['run_rules_on_level_start'],
    fixedRules: ['[ stationary p no t ] -> [ p t ] restart', '[ horizontal p ] -> restart'],
  }),
  // An endless loop is cut short for several turns, so the rules after it see their changes late.
  rareCase(3, {
    ...MEDIUM_LEVEL,
    fixedRules: [
      '[ > p ] [ m ] -> [ > p ] [ n ]',
      'startloop',
      '[ > p u ] -> [ > p t ]',
      '[ > p no u ] -> [ > p u ]',
      '[ > p u ] -> [ > p ]',
      'endloop',
      '[ n ] -> [ k ]',
    ],
  }),
  // A rigid group is banned, and its first rule must still run in a later turn.
  rareCase(3, { fixedRules: ['[ t ] -> [ u ]', '+ rigid [ > p ] [ solid ] -> [ > p ] [ > solid ]'] }),
  // The player completes matches whose other cells are in words that have not changed.
  rareCase(3, { ...MEDIUM_LEVEL, fixedRules: DISTANT_MATCH_RULES, cellsPerObject: [1] }),
  rareCase(4, { ...LARGE_LEVEL, fixedRules: DISTANT_MATCH_RULES, cellsPerObject: [1] }),
  // On a large board, `some` comes true by an undo or a restart, or holds far from any change.
  rareCase(
    3,
    { ...LARGE_LEVEL, fixedRules: ['[ > p ] [ n ] -> [ > p ] [ ]'], fixedWinConditions: ['some n'] },
    { mustWin: true }),
  rareCase(
    4,
    {
      ...LARGE_LEVEL,
      fixedRules: ['[ n ] -> [ ]', '[ action p no u ] -> [ action p u n ]'],
      fixedWinConditions: ['some p on u', 'no n', 'some 2'],
      cellsPerObject: [200],
    },
    { mustWin: true }),
  // The reference seeds its generator from the UTF-16 units of the text.
  rareCase(2, { fixedRules: ['[ > p ] [ mn ] -> [ > p ] [ randomdir mn ]'] }, { seedSuffix: 'é€😀' }),
  // Two rigid groups are blocked in one cell, and only the first is banned.
  rareCase(4, {
    fixedRules: [
      '[ k no p ] -> [ ]',
      '[ p ] -> [ p k ]',
      'rigid [ action p ] -> [ right p ]',
      'rigid [ right p ] [ stationary k ] -> [ right p ] [ right k ]',
      '+ [ action p ] -> [ action p n ]',
    ],
    levelSizes: [[[2, 2], [5, 9]]],
  }),
  // A turn that is tried again, after a rigid group is banned, keeps the motion that a late rule left.
  rareCase(4, {
    fixedRules: ['rigid [ > p | solid ] -> [ > p | > solid ]', 'late [ m ] -> [ randomdir m ]'],
  }),
];

module.exports = {
  mixed: { count: 40, style: {} },
  motions: {
    count: 25,
    style: { motion: 55, commonRule: 35, late: 5, command: 5, sound: 90 },
    mustMatch: [/moving|parallel|perpendicular|orthogonal|stationary/],
  },
  ellipses: {
    count: 35,
    style: { ellipsis: 60, cellCounts: [2, 2, 3, 3, 4], command: 10, randomGroup: 20 },
    mustMatch: [/^[^\]]*\.\.\.[^\]]*\.\.\./],
  },
  patterns: {
    count: 20,
    style: { patternCounts: [1, 2, 2, 3], cellCounts: [1, 1, 2, 2], command: 10, randomGroup: 20 },
    mustMatch: [/\] \[/],
  },
  rigid: {
    count: 35,
    style: {
      commonRules: [...COMMON_RULES, ...RIGID_BODY_RULES],
      commonRule: 55,
      rigid: 70,
      joinsGroup: 30,
      late: 8,
      command: 12,
      sound: 80,
    },
    mustMatch: [/rigid/],
  },
  random: {
    count: 30,
    style: { randomGroup: 40, randomTerm: 25, joinsGroup: 40, option: 35 },
    mustMatch: [/^random /, /randomdir|\[.* random /],
  },
  loops: {
    count: 25,
    style: { loop: 70, joinsGroup: 30, ruleCount: [6, 14], command: 8, late: 35 },
    mustMatch: [/^\+/],
  },
  again: {
    count: 35,
    style: {
      commonRules: [...COMMON_RULES, ...FALLING_RULES],
      commonRule: 40,
      command: 45,
      option: 35,
      sound: 80,
    },
    mustMatch: [/again/, /cancel|restart|checkpoint|win|message/],
  },
  commands: {
    count: 35,
    style: { command: 60, startsWithPlayer: 65, option: 40, buttonOption: 15, sound: 80 },
    mustMatch: [/restart|checkpoint/, /cancel|message|sfx/],
  },
  wins: { count: 22, style: { winConditionCounts: [1, 1, 2, 3], command: 10 }, mustWin: true },
  many_rules: { count: 10, style: { ruleCount: [25, 50], motion: 45, startsWithPlayer: 60, command: 4 } },
  // A row or a column is longer than a machine word, or a column and its spare bit just fill one.
  long_boards: {
    count: 20,
    style: {
      ...LARGE_BOARD,
      ellipsis: 25,
      levelSizes: [[[60, 140], [1, 5]], [[1, 5], [60, 140]], [[3, 8], [30, 33]], [[3, 6], [62, 65]]],
      cellsPerObject: [3, 6, 20],
    },
  },
  // The engine keeps an index of a plane's words when there are more words than a word has bits.
  large_boards: {
    count: 25,
    style: {
      ...LARGE_BOARD,
      ellipsis: 25,
      levelSizes: [[[66, 85], [62, 85]], [[130, 200], [30, 35]], [[30, 35], [130, 200]]],
      cellsPerObject: [4, 10, 100],
    },
  },
  // Past 512 by 512 cells, each part of that index takes several words even on a 64-bit machine.
  huge_boards: {
    count: 2,
    moveCount: 20,
    style: {
      ...LARGE_BOARD,
      ruleCount: [5, 7],
      levelSizes: [[[515, 530], [515, 530]]],
      cellsPerObject: [2000],
    },
  },
  rare_cases: RARE_CASES,
};
