// Generates random PuzzleScript games. They are dense with what published games seldom try: rigid
// and random rules, ellipses, loops and commands.
//
// All games have nearly the same objects, layers and legend. A style sets the odds of each feature
// of the rules, and the size of the levels. Rules are written with little regard for whether they
// are legal, and the lines that the reference engine rejects are then removed.
'use strict';

const LAYERS = [['t', 'u'], ['p', 'a', 'b', 'c', 'w'], ['m', 'n'], ['k']];
const PROPERTIES = {
  ab: ['a', 'b'],
  solid: LAYERS[1],
  mn: ['m', 'n'],
  am: ['a', 'm'],
  tkb: ['t', 'k', 'b'],
};
const AGGREGATES = { 1: ['a', 't'], 2: ['b', 'm'] };
const OBJECTS = LAYERS.flat();
const LEVEL_SYMBOLS = 'tuaabbcwmmnk12';
// Each is a definition of `player`, and the symbol that places one.
const PLAYERS = [...Array(5).fill(['p', 'p']), ['p or c', 'p'], ['p or k', 'p'], ['p and k', '3']];

const OPTIONS = ['run_rules_on_level_start', 'require_player_movement', 'realtime_interval 1'];
const BUTTON_OPTIONS = ['noaction', 'noundo', 'norestart'];
const SOUND_EVENTS = [
  ...['sfx0', 'sfx1', 'sfx2', 'sfx10', 'cancel', 'restart', 'undo', 'startlevel', 'endlevel'],
  ...['showmessage', 'closemessage'],
  ...['p move', 'a move', 'm move', 'solid move horizontal', 'am move up left'],
  ...['ab cantmove', 'p cantmove up', 'm cantmove', 'tkb cantmove vertical', 'p action', 'mn action'],
  ...['mn create', 'b create', 't create', 'a destroy', 'tkb destroy'],
];
const COMMANDS = [
  ...['again', 'again', 'sfx0', 'sfx2 sfx10', 'sfx1 again', 'cancel', 'cancel sfx1', 'restart', 'checkpoint'],
  ...['sfx0 restart', 'message one', 'sfx2 message two', 'again checkpoint', 'win'],
];
const DIRECTIONS = ['', '', '', '', '', 'right', 'up', 'left', 'down', 'horizontal', 'vertical'];
const MOTIONS = ['>', '>', '>', '<', '^', 'v', 'stationary', 'up', 'down', 'left', 'right', 'action'];
const MOTION_SETS = ['moving', 'moving', 'horizontal', 'vertical', 'orthogonal', 'parallel', 'perpendicular'];

// Rules of the kinds that real games are made of. They set objects moving, for random rules to act on.
const COMMON_RULES = [
  '[ > player | solid ] -> [ > player | > solid ]',
  '[ > solid | ab ] -> [ > solid | > ab ]',
  '[ > player | mn ] -> [ > player | > mn ]',
  '[ < player | am ] -> [ < player | < am ]',
  '[ moving p ] [ mn ] -> [ moving p ] [ moving mn ]',
  '[ moving solid m ] -> [ moving solid moving m ]',
  '[ > p ] [ ab ] -> [ > p ] [ ^ ab ]',
  '[ > p ] -> [ > p t ]',
];

// A lone number is a percentage, except in levelCount. ruleCount and each side in levelSizes are ranges.
// The fixed lists go into every game whole, and the other lists are picked from.
const DEFAULT_STYLE = {
  fixedOptions: [],
  fixedRules: [],
  fixedWinConditions: [],
  ruleCount: [2, 7],
  commonRules: COMMON_RULES,
  commonRule: 20,
  patternCounts: [1, 1, 1, 1, 1, 2, 2, 3],
  cellCounts: [1, 2, 2, 2, 3],
  startsWithPlayer: 35,
  ellipsis: 10,
  motion: 25,
  randomTerm: 6,
  joinsGroup: 15,
  randomGroup: 8,
  late: 22,
  rigid: 10,
  loop: 15,
  command: 25,
  commands: COMMANDS,
  option: 20,
  buttonOption: 4,
  sound: 40,
  winConditionCounts: [0, 0, 0, 1, 2],
  levelCount: 2,
  levelSizes: [[[1, 12], [1, 12]], [[4, 9], [4, 9]]],
  cellsPerObject: [2, 3, 4],
};

const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));

const layersOf = (name) =>
  (PROPERTIES[name] ?? AGGREGATES[name] ?? [name === 'player' ? 'p' : name]).map((object) =>
    LAYERS.findIndex((layer) => layer.includes(object)));

class GameGenerator {
  constructor(random, style) {
    this.random = random;
    this.style = { ...DEFAULT_STYLE, ...style };
  }

  uses(feature) {
    return this.random.percent(this.style[feature]);
  }

  name() {
    const { percent, pick } = this.random;
    return pick(percent(35) ? Object.keys(PROPERTIES) : percent(6) ? Object.keys(AGGREGATES) : OBJECTS);
  }

  /** A term is a modifier and a name. Those of one cell mostly keep to different layers. */
  addTerm(terms, modifier, name) {
    const taken = terms.flatMap(([other, held]) => (other === 'no' ? [] : layersOf(held)));
    const clashes = layersOf(name).some((layer) => taken.includes(layer));
    const mayClash = ['no', 'random'].includes(modifier) && this.random.percent(60);
    if (!terms.some(([, held]) => held === name) && (!clashes || mayClash)) terms.push([modifier, name]);
  }

  leftCell(isLate) {
    const { percent, pick } = this.random;
    const terms = [];
    times(pick([0, 1, 1, 1, 1, 1, 1, 2]), () => {
      const motion = !isLate && this.uses('motion') ? pick(percent(50) ? MOTIONS : MOTION_SETS) : '';
      this.addTerm(terms, percent(15) ? 'no' : motion, this.name());
    });
    return terms;
  }

  // A late rule's randomdir is kept off the player's layers, where docs/language.md says that
  // Tesela differs from the reference.
  newMotion(name, isLate) {
    const isOnPlayerLayer = layersOf(name).some((layer) => layer === 1 || layer === 3);
    if (this.uses('randomTerm') && !(isLate && isOnPlayerLayer)) return 'randomdir';
    return isLate || this.random.percent(35) ? '' : this.random.pick(MOTIONS);
  }

  /** Most terms of `source` are kept. `leftTerms` are all those of the pattern's left side. */
  rightCell(source, leftTerms, isLate) {
    const { percent, pick } = this.random;
    const terms = source
      .filter(([modifier, name]) => modifier !== 'no' && (name === 'player' || percent(85)))
      .map(([modifier, name]) => {
        if (percent(name === 'player' ? 85 : 50)) return [modifier, name];
        const copied = pick(leftTerms)[0];
        return [MOTION_SETS.includes(copied) ? copied : this.newMotion(name, isLate), name];
      });
    if (this.uses('randomTerm')) {
      times(pick([1, 1, 2]), () => this.addTerm(terms, 'random', this.name()));
    } else if (percent(30)) {
      const name = percent(20) ? this.name() : pick(OBJECTS);
      this.addTerm(terms, name in PROPERTIES || percent(10) ? 'no' : this.newMotion(name, isLate), name);
    }
    return terms;
  }

  /** Returns the left side and the right. Some patterns move their cells' contents along by one. */
  pattern(isLate, isFirst) {
    const { percent, pick } = this.random;
    const left = times(pick(this.style.cellCounts), (index) =>
      isFirst && index === 0 && this.uses('startsWithPlayer')
        ? [[isLate ? '' : pick(['>', '>', 'action', 'moving', 'perpendicular', '']), 'player']]
        : this.leftCell(isLate));
    const shift = percent(25) ? 1 : 0;
    const right = left.map((_, i) => this.rightCell(left[(i + shift) % left.length], left.flat(), isLate));
    const gaps = left.map((_, index) => (index > 0 && this.uses('ellipsis') ? '... | ' : ''));
    return [left, right].map(
      (cells) => `[ ${cells.map((terms, i) => gaps[i] + terms.flat().join(' ')).join(' | ')} ]`);
  }

  /** `previous` is the rule above, if this one may join its group. */
  rule(previous) {
    const { percent, pick } = this.random;
    const joinsGroup = previous !== undefined && this.uses('joinsGroup');
    const isLate = joinsGroup ? previous.includes('late') : this.uses('late');
    const prefix = [
      joinsGroup ? '+' : this.uses('randomGroup') ? 'random' : '',
      isLate ? 'late' : this.uses('rigid') ? 'rigid' : '',
    ].join(' ');
    const command = this.uses('command') ? pick(this.style.commands) : '';
    if (!isLate && this.uses('commonRule')) return `${prefix} ${pick(this.style.commonRules)} ${command}`;
    const patterns = times(pick(this.style.patternCounts), (index) => this.pattern(isLate, index === 0));
    const [left, right] = [0, 1].map((side) => patterns.map((each) => each[side]).join(' '));
    return `${prefix} ${pick(DIRECTIONS)} ${left} -> ${command && percent(25) ? '' : right} ${command}`;
  }

  rules() {
    const lines = [];
    const count = this.random.between(this.style.ruleCount);
    while (lines.length < count) {
      const isLoop = this.uses('loop');
      const block = [];
      times(this.random.between([isLoop ? 2 : 1, 4]), () => block.push(this.rule(block.at(-1))));
      lines.push(...(isLoop ? ['startloop', ...block, 'endloop'] : block));
    }
    return lines.map((line) => line.replace(/ +/g, ' ').trim());
  }

  /** Some events share a seed, because the engine plays a movement's seed only once a turn. */
  sounds() {
    const { percent } = this.random;
    const lines = SOUND_EVENTS.map((event, index) => `${event} ${percent(10) ? 99 : index + 1}`);
    const chosen = lines.filter(() => this.uses('sound'));
    return percent(50) ? chosen : chosen.reverse();
  }

  winCondition() {
    const { percent, pick } = this.random;
    const quantifier = pick(['all', 'all', 'no', 'no', 'some', 'some', 'any']);
    const subject = percent(15) ? 'player' : this.name();
    return `${quantifier} ${subject}${quantifier === 'all' || percent(70) ? ` on ${this.name()}` : ''}`;
  }

  /** However sparse the level, the cells round a player are crowded, so that its moves do something. */
  level(playerSymbol) {
    const { below, between, percent, pick } = this.random;
    const [width, height] = pick(this.style.levelSizes).map(between);
    const cellsPerObject = pick(this.style.cellsPerObject);
    const players = times(pick([1, 1, 2]), () => [below(width), below(height)]);
    const isNearPlayer = (x, y) => players.some(([px, py]) => Math.abs(x - px) + Math.abs(y - py) < 6);
    const hasObject = (x, y) => (isNearPlayer(x, y) ? percent(35) : below(cellsPerObject) === 0);
    const rows = times(height, (y) => times(width, (x) => (hasObject(x, y) ? pick(LEVEL_SYMBOLS) : '.')));
    players.forEach(([x, y]) => (rows[y][x] = playerSymbol));
    return rows.map((row) => row.join(''));
  }

  options() {
    const chosen = OPTIONS.filter(() => this.uses('option'));
    const buttons = BUTTON_OPTIONS.filter(() => this.uses('buttonOption'));
    return [...new Set([...this.style.fixedOptions, ...chosen, ...buttons])];
  }

  winConditions() {
    const count = this.random.pick(this.style.winConditionCounts);
    return [...this.style.fixedWinConditions, ...times(count, () => this.winCondition())];
  }

  source() {
    const { percent, pick } = this.random;
    const [player, playerSymbol] = pick(PLAYERS);
    const define = (names, operator) =>
      Object.entries(names).map(([name, members]) => `${name} = ${members.join(operator)}`);
    return [
      this.options(),
      ['OBJECTS', ...['g', 'h', ...OBJECTS].map((name) => `\n${name}\nred`)],
      ['LEGEND', `background = ${percent(15) ? 'h or g' : 'g'}`, '. = g', `player = ${player}`],
      ['3 = p and k', ...define(AGGREGATES, ' and '), ...define(PROPERTIES, ' or ')],
      ['SOUNDS', ...this.sounds()],
      ['COLLISIONLAYERS', 'g, h', ...LAYERS.map((layer) => layer.join(', '))],
      ['RULES', ...this.rules(), ...this.style.fixedRules],
      ['WINCONDITIONS', ...this.winConditions()],
      ['LEVELS'],
      ...times(this.style.levelCount, () => this.level(playerSymbol)),
    ].map((lines) => lines.join('\n')).join('\n\n').trim();
  }
}

/** Returns the source of a game that compiles without errors, and leaves it loaded in the reference. */
function generateGame(reference, random, style = {}) {
  for (;;) {
    let lines = new GameGenerator(random, style).source().split('\n');
    for (;;) {
      const { playable, diagnostics } = reference.check(lines.join('\n'));
      const errorLines = diagnostics.filter(({ severity }) => severity === 'error').map(({ line }) => line);
      if (playable && errorLines.length === 0) return lines.join('\n');
      const isRejectedRule = (text, index) => text.includes('->') && errorLines.includes(index + 1);
      if (!lines.some(isRejectedRule)) break;
      lines = lines.filter((text, index) => !isRejectedRule(text, index));
    }
  }
}

module.exports = { generateGame, COMMON_RULES };
