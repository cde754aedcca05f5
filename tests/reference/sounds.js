#!/usr/bin/env node
// Compares the sound of every seed in some games with the reference engine's, in length, spectrum
// and waveform. The reference's own synthesizer runs here, on a model of the Web Audio nodes that
// it plays through: a buffer, read at 48 kHz, and whatever low-pass filters it asks for.
//
//   PUZZLESCRIPT=<checkout of increpare/PuzzleScript> sounds.js build/print_clip GAME...
'use strict';
const { execFileSync } = require('child_process');
const fs = require('fs');
const path = require('path');
const vm = require('vm');

const CLIP_RATE = 32768;
const BROWSER_RATE = 48000;
const FILTER_TAIL_MS = 3; // The filters go on sounding for this long after the buffer ends.
const LIMITS = { lengthMs: FILTER_TAIL_MS, levelDb: 0.5, bandDb: 1.5, correlation: 0.99 };
// Thirds of an octave. Bands this far below the loudest are not compared.
const BAND_EDGES = Array.from({ length: 21 }, (_, i) => 50 * 2 ** (i / 3));
const FLOOR_DB = 40;
const QUIETEST_RMS = 20 / 32768;
const KINDS = ['coin', 'laser', 'explosion', 'power-up', 'hit', 'jump', 'blip', 'push', 'random', 'bird'];

const [program, ...games] = process.argv.slice(2);
const printLine = (line) => process.stdout.write(`${line}\n`);
const decibels = (ratio) => 10 * Math.log10(ratio);
const sum = (values) => values.reduce((total, value) => total + value, 0);

function seedsOf(game) {
  const section = /^\s*sounds\s*$([^]*?)^\s*collisionlayers/im.exec(fs.readFileSync(game, 'utf8'));
  return section?.[1].match(/(?<=\s)\d{3,15}(?=\s)/g)?.map(Number) ?? [];
}

function resample({ samples, rate }, newRate) {
  const resampled = Float64Array.from({ length: Math.floor((samples.length * newRate) / rate) }, (_, i) => {
    // Each sample stands for the middle of its time.
    const position = Math.max(0, ((i + 0.5) * rate) / newRate - 0.5);
    const before = Math.floor(position);
    return samples[before] + ((samples[before + 1] ?? 0) - samples[before]) * (position - before);
  });
  return { samples: resampled, rate: newRate };
}

/** The low-pass BiquadFilterNode of the Web Audio specification, at its default Q of 1 dB. */
function lowPass({ samples, rate }, frequency) {
  const angle = (2 * Math.PI * frequency) / rate;
  const alpha = Math.sin(angle) / (2 * 10 ** (1 / 20));
  const cosine = Math.cos(angle);
  const out = new Float64Array(samples.length);
  samples.forEach((x, i) => {
    const forward = ((1 - cosine) / 2) * (x + 2 * (samples[i - 1] ?? 0) + (samples[i - 2] ?? 0));
    out[i] = (forward + 2 * cosine * (out[i - 1] ?? 0) - (1 - alpha) * (out[i - 2] ?? 0)) / (1 + alpha);
  });
  return { samples: out, rate };
}

/** The reference's noise is unseeded. It is given Tesela's sequence, so that waveforms compare. */
function noiseSource() {
  let index = 0;
  return () => {
    let bits = Math.imul(++index, 0x9e3779b1);
    bits = Math.imul(bits ^ (bits >>> 15), 0x85ebca6b);
    return (Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35) >>> 0) / 2 ** 32;
  };
}

/** Returns a function from a seed to the samples that the reference would send to the speakers. */
function loadReference() {
  let output;
  const node = () => ({ frequency: {}, connect(next) { this.next = next; } });
  class AudioContext {
    createBuffer(_, length, rate) {
      const samples = new Float32Array(length);
      return { samples, rate, getChannelData: () => samples };
    }
    createBiquadFilter() { return node(); }
    createBufferSource() {
      const start = function () {
        const { samples, rate } = this.buffer;
        const padded = new Float32Array(samples.length + Math.round((rate * FILTER_TAIL_MS) / 1000));
        padded.set(samples);
        output = resample({ samples: padded, rate }, BROWSER_RATE);
        for (let filter = this.next; filter; filter = filter.next) {
          output = lowPass(output, filter.frequency.value);
        }
      };
      return { ...node(), start };
    }
  }
  const read = (name) => fs.readFileSync(path.join(process.env.PUZZLESCRIPT, 'src/js', name), 'utf8');
  const body = `${read('rng.js')}\n${read('sfxr.js')}\nreturn cacheSeed;`;
  const soundOf = vm.compileFunction(body, ['AudioContext'])(AudioContext);
  return (seed) => {
    Math.random = noiseSource();
    const sound = soundOf(seed);
    sound.play();
    const samples = output.samples.map((x) => Math.max(-1, Math.min(1, x)));
    return { samples, rate: output.rate, seconds: sound._buffer.samples.length / sound._buffer.rate };
  };
}

function teselaSound(seed) {
  const bytes = execFileSync(program, [String(seed)]);
  const sample = (_, i) => bytes.readInt16LE(12 + 2 * i) / 32768;
  return { samples: Float64Array.from({ length: bytes.readUInt32LE(0) }, sample), rate: CLIP_RATE };
}

/** Works in place on a length that is a power of two. The result is in bit-reversed order. */
function fourierTransform(real, imaginary) {
  for (let half = real.length / 2; half >= 1; half /= 2) {
    for (let k = 0; k < half; k++) {
      const [c, s] = [Math.cos((Math.PI * k) / half), -Math.sin((Math.PI * k) / half)];
      for (let a = k, b = k + half; a < real.length; a += 2 * half, b += 2 * half) {
        const x = real[a] - real[b];
        const y = imaginary[a] - imaginary[b];
        real[a] += real[b];
        imaginary[a] += imaginary[b];
        real[b] = x * c - y * s;
        imaginary[b] = x * s + y * c;
      }
    }
  }
}

function bandEnergies(samples, bits) {
  const [real, imaginary] = [new Float64Array(2 ** bits), new Float64Array(2 ** bits)];
  real.set(samples);
  fourierTransform(real, imaginary);
  const bands = BAND_EDGES.map(() => 0);
  real.forEach((x, i) => {
    let bin = 0;
    for (let bit = 0; bit < bits; bit++) bin = bin * 2 + ((i >> bit) & 1);
    const band = BAND_EDGES.findIndex((edge) => (bin * CLIP_RATE) / real.length < edge);
    if (band >= 0) bands[band] += x * x + imaginary[i] ** 2;
  });
  return bands;
}

function compare(ours, theirs) {
  const lengthMs = 1000 * Math.abs(ours.samples.length / ours.rate - theirs.seconds);
  const [a, b] = [ours.samples, resample(theirs, CLIP_RATE).samples];
  const [energyA, energyB] = [a, b].map((samples) => sum(samples.map((x) => x * x)));
  if (Math.max(energyA, energyB) <= b.length * QUIETEST_RMS ** 2) {
    return { lengthMs, levelDb: 0, bandDb: 0, correlation: 1, isSilent: true };
  }
  const bits = Math.max(12, Math.ceil(Math.log2(Math.max(a.length, b.length))));
  const [bandsA, bandsB] = [bandEnergies(a, bits), bandEnergies(b, bits)];
  const floor = Math.max(...bandsB) / 10 ** (FLOOR_DB / 10);
  return {
    lengthMs,
    levelDb: Math.abs(decibels(energyA / energyB)),
    bandDb: Math.max(...bandsA.map((x, i) => Math.abs(decibels((x + floor) / (bandsB[i] + floor))))),
    correlation: sum(a.map((x, i) => x * (b[i] ?? 0))) / Math.sqrt(energyA * energyB),
  };
}

const passes = (result) =>
  result.correlation >= LIMITS.correlation &&
  ['lengthMs', 'levelDb', 'bandDb'].every((measure) => result[measure] <= LIMITS[measure]);

function describe(results) {
  const worst = (measure, pick = Math.max) => pick(...results.map((result) => result[measure]));
  return `length ${worst('lengthMs').toFixed(2)} ms, level ${worst('levelDb').toFixed(2)} dB, ` +
    `band ${worst('bandDb').toFixed(2)} dB, correlation ${worst('correlation', Math.min).toFixed(4)}`;
}

const referenceSound = loadReference();
const results = [...new Set(games.flatMap(seedsOf))].map((seed) => ({
  seed,
  ...compare(teselaSound(seed), referenceSound(seed)),
}));
const failures = results.filter((result) => !passes(result));
failures.forEach((result) => printLine(`seed ${result.seed} differs: ${describe([result])}`));
const byKind = KINDS.map((_, kind) => results.filter(({ seed }) => seed % 10 === kind));
byKind.forEach((some, kind) => printLine(`${KINDS[kind]}: ${some.length} seeds; worst ${describe(some)}`));
printLine(`${results.length - failures.length} of ${results.length} seeds match; ` +
  `${results.filter((result) => result.isSilent).length} are all but silent in both`);
process.exitCode = failures.length || byKind.some((some) => !some.length) ? 1 : 0;
