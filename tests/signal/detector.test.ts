import { expect, test } from 'vitest';
import { detect } from '../../src-main/signal/detection/detect.ts';
import { detectionFilter, Envelope } from '../../src-main/signal/detection/envelope.ts';
import { addClick, beats, noise } from '../support/sounds.ts';

const RATE = 48_000;

function soundsIn(samples, sampleRate = RATE, thresholdDb = undefined) {
  const filter = detectionFilter(sampleRate);
  filter.settle(samples[0]);
  filter.apply(samples);
  return detect(new Envelope(samples, sampleRate), thresholdDb);
}

function expectAt(sounds, kind, timesS, sampleRate = RATE) {
  const found = sounds.filter((sound) => sound.kind === kind);
  expect(found).toHaveLength(timesS.length);
  found.forEach(({ onsetSample }, i) => expect(Math.abs(onsetSample / sampleRate - timesS[i])).toBeLessThan(0.0004));
}

test.each([16_000, 44_100, 96_000, 192_000, 500_000])(
  'one detection per click, at its weak first pulse, at %i Hz',
  (rate) => {
    const [samples, times] = [noise(7, rate), beats(0.5, 0.8, 8)];
    for (const time of times) addClick(samples, rate, time, { ipiMs: 7 });
    expectAt(soundsIn(samples, rate), 'usual', times, rate);
  },
);

test.each([2, 4, 9])('a click with no neighbours and pulses %i ms apart is one detection', (ipiMs) => {
  const samples = noise(2, RATE);
  addClick(samples, RATE, 1, { ipiMs });
  expectAt(soundsIn(samples), 'usual', [1]);
});

test.each([
  [14, -0.9],
  [30, -0.4],
  [120, -0.5],
  [600, -0.3],
])('a surface echo %i ms late is tied to its click', (delayMs, echoGain) => {
  const [samples, times] = [noise(10, RATE), beats(0.5, 0.9, 10)];
  for (const time of times) {
    addClick(samples, RATE, time);
    addClick(samples, RATE, time + delayMs / 1000, { gain: 0.1 * echoGain });
  }
  const sounds = soundsIn(samples);
  expectAt(sounds, 'usual', times);
  const clicks = sounds.filter(({ kind }) => kind === 'usual').map(({ onsetSample }) => onsetSample);
  expect(sounds.filter(({ kind }) => kind === 'echo').map(({ echoOfSample }) => echoOfSample)).toEqual(clicks);
});

test.each([8, 11, 20])("another whale's click %i ms after a click is found", (gapMs) => {
  const first = beats(0.5, 0.8, 10);
  const second = beats(0, 0.57, 12, 2).map((time, _, all) => time - all[6] + first[5] + gapMs / 1000);
  const samples = noise(9, RATE);
  for (const time of first) addClick(samples, RATE, time, { ipiMs: 3 });
  for (const time of second) addClick(samples, RATE, time, { ipiMs: 5, voice: 2 });
  expectAt(
    soundsIn(samples),
    'usual',
    [...first, ...second].sort((a, b) => a - b),
  );
});

test('it follows the noise floor over 40 dB, and the steps are not clicks', () => {
  const times = beats(0.7, 0.9, 13);
  const samples = noise(12.5, RATE, 0.0001);
  for (const time of times) addClick(samples, RATE, time, { gain: 0.005 });
  for (let i = 4 * RATE; i < 8.3 * RATE; i++) samples[i] *= 100;
  const found = soundsIn(samples).map(({ onsetSample }) => onsetSample / RATE);
  expect(found.filter((time) => times.every((click) => Math.abs(click - time) > 0.015))).toEqual([]);
  const awayFromSteps = times.filter((time) => Math.abs(time - 4) > 1.1 && Math.abs(time - 8.3) > 1.1);
  expect(awayFromSteps.filter((click) => !found.some((time) => Math.abs(click - time) < 0.001))).toEqual([]);
});

test('noise, silence and an offset hold no clicks', () => {
  expect(soundsIn(noise(30, 16_000), 16_000)).toEqual([]);
  expect(soundsIn(new Float32Array(RATE))).toEqual([]);
  expect(soundsIn(noise(1, RATE).map((value) => value + 0.4))).toEqual([]);
  expect(soundsIn(new Float32Array(3))).toEqual([]);
});

test('clicks in digital silence, at the very start and in the last 10 ms, are found', () => {
  const samples = new Float32Array(3 * RATE);
  for (const time of [0.002, 1.5, 2.991]) addClick(samples, RATE, time);
  expectAt(soundsIn(samples), 'usual', [0.002, 1.5, 2.991]);
});

test('a snap and a ringing knock are noise', () => {
  const samples = noise(4, RATE);
  samples[RATE] += 0.2;
  for (let i = 0; i < 400; i++)
    samples[3 * RATE + i] += 0.1 * Math.sin((2 * Math.PI * 2800 * i) / RATE) * Math.exp(-i / 90);
  expect(soundsIn(samples).map(({ kind }) => kind)).toEqual(['noise', 'noise']);
});

test("a creak's clicks are not taken for each other's echoes", () => {
  const [samples, times] = [noise(3, RATE), beats(0.5, 0.035, 50)];
  for (const time of times) addClick(samples, RATE, time, { gain: 0.03, ipiMs: 3 });
  expectAt(soundsIn(samples), 'creak', times);
});

test('a higher threshold leaves out the fainter clicks', () => {
  const [samples, loud, faint] = [noise(7, RATE), beats(0.5, 0.8, 8), beats(0.75, 0.8, 8, 2)];
  for (const time of loud) addClick(samples, RATE, time, { gain: 0.3 });
  for (const time of faint) addClick(samples, RATE, time, { gain: 0.02, voice: 2 });
  expect(soundsIn(samples.slice())).toHaveLength(16);
  expectAt(soundsIn(samples, RATE, 30), 'usual', loud);
});
