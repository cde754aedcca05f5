// A seeded source of random choices, so that generated games and moves are the same on every run.
'use strict';

function createRandom(seed) {
  let state = seed;
  const below = (limit) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return Math.floor((state / 2 ** 32) * limit);
  };
  return {
    below,
    between: ([min, max]) => min + below(max - min + 1),
    percent: (chance) => below(100) < chance,
    pick: (choices) => choices[below(choices.length)],
  };
}

module.exports = { createRandom };
