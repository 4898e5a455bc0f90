import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { discriminantBasis, fisherRatio, strongestCoefficients } from '../../src-main/learning/discriminant-basis.ts';
import { holdBack } from '../../src-main/learning/examples.ts';
import { describeCoefficient, fitFeatureMap } from '../../src-main/learning/features.ts';
import { fitShapeModel } from '../../src-main/learning/shape-model.ts';
import { align, shapeLengthOf, ShapeMaker, typicalStart } from '../../src-main/signal/click-shape.ts';
import { dot } from '../../src-main/signal/correlation.ts';
import { seededRandom } from '../../src-main/signal/random.ts';
import { packetTable } from '../../src-main/signal/wavelets.ts';
import { DEFAULT_RECIPE } from '../../src-shared/recipe.ts';
import { addClick, noise } from '../support/sounds.ts';

const recipe = { ...DEFAULT_RECIPE, method: 'c-svm' };
const preparation = recipe;

function tablesOf(signalOf, seed = 1) {
  const random = seededRandom(seed);
  return Array.from({ length: 40 }, (_, row) => ({
    classIndex: row % 2,
    values: packetTable(
      Float32Array.from({ length: 64 }, (_, i) => signalOf(row, i) + 0.02 * random.normal()),
      3,
    ),
  }));
}

function shapeOf(sampleRate, { lateMs = 0, seed = 1, ...click } = {}) {
  const maker = new ShapeMaker(preparation, sampleRate);
  maker.window.set(noise(maker.window.length / sampleRate, sampleRate, 0.0003, seed));
  addClick(maker.window, sampleRate, maker.leadSamples / sampleRate + lateMs / 1000, click);
  const shape = new Float32Array(shapeLengthOf(preparation));
  maker.makeInto(shape);
  return shape;
}

test('the basis covers the whole band exactly once', async () => {
  await fc.assert(
    fc.property(fc.nat(), (seed) => {
      let covered = 0;
      for (const { depth, treeIndex } of discriminantBasis(
        tablesOf(() => 0, seed),
        3,
      )) {
        expect(treeIndex / 2 ** depth).toBe(covered);
        covered += 1 / 2 ** depth;
      }
      expect(covered).toBe(1);
    }),
  );
});

test('classes that differ in timing keep the signal whole, and those that differ in pitch split it', () => {
  expect(
    discriminantBasis(
      tablesOf((row, i) => Number(i === 20 + (row % 2))),
      3,
    ),
  ).toEqual([{ depth: 0, treeIndex: 0 }]);
  expect(
    discriminantBasis(
      tablesOf((row, i) => Math.sin(i * (row % 2 ? 0.2 : 0.6))),
      3,
    )[0],
  ).toEqual({ depth: 3, treeIndex: 0 });
});

test("Fisher's ratio is the paper's equation 2", () => {
  // Means 1 and 5 lie 2 from their centre; the variances are 1 and 4.
  expect(
    fisherRatio([
      [0, 2],
      [3, 7],
    ]),
  ).toBeCloseTo((4 + 4) / (1 + 4), 6);
});

test('a coefficient whose sign flips is found by its size, unless that is turned off', () => {
  const tables = tablesOf((row, i) => (i === 9 ? [0, 1, 0, -1][row % 4] : 0) + (i === 30 ? 0.05 * (row % 2) + 1 : 0));
  const best = (allowUnsigned) => strongestCoefficients(tables, { filterings: 3, featureCount: 1, allowUnsigned })[0];
  expect(best(true)).toMatchObject({ position: 9, unsigned: true });
  expect(best(false)).toMatchObject({ position: 30, unsigned: false });
});

test('a shape does not depend on the sample rate, the level, or a small error in the onset', () => {
  const typical = typicalStart([shapeOf(48_000)], preparation);
  const likeness = (shape) =>
    dot(align(shapeOf(48_000), typical, preparation), 0, align(shape, typical, preparation), 0, 64);
  expect(likeness(shapeOf(16_000))).toBeGreaterThan(0.9);
  expect(likeness(shapeOf(500_000))).toBeGreaterThan(0.97);
  expect(likeness(shapeOf(48_000, { gain: 0.5, lateMs: 0.2 }))).toBeGreaterThan(0.97);
  expect(likeness(shapeOf(48_000, { voice: 2, ipiMs: 5.5 }))).toBeLessThan(0.6);
});

test.each([
  [2000, 450, 1300],
  [20_000, 5250, 11_250],
])('below %i Hz, whales that ring at %i and %i Hz are told apart in those bands', (lowPassHz, ...tonesHz) => {
  const settings = { ...recipe, lowPassHz, alignmentMs: 0, featureCount: 4 };
  const shapes = Array.from({ length: 20 }, (_, row) => {
    const [maker, values] = [new ShapeMaker(settings, 48_000), new Float32Array(shapeLengthOf(settings))];
    maker.window.set(noise(maker.window.length / 48_000, 48_000, 0.01, row));
    for (let i = maker.leadSamples; i < maker.window.length; i++)
      maker.window[i] += Math.sin((2 * Math.PI * tonesHz[row % 2] * i) / 48_000);
    maker.makeInto(values);
    return { values, classIndex: row % 2 };
  });
  const { coefficients } = fitFeatureMap({ shapes, whaleCount: 2 }, settings);
  for (const { lowHz, highHz } of coefficients.map((coefficient) => describeCoefficient(coefficient, settings))) {
    expect(tonesHz.some((hz) => hz >= lowHz && hz <= highHz)).toBe(true);
  }
});

test("what is held back is each class's latest", () => {
  const examples = Array.from({ length: 20 }, (_, time) => ({ time, classIndex: time < 10 ? 0 : 1 }));
  expect(holdBack(examples, 1).heldBack.map(({ time }) => time)).toEqual([7, 8, 9, 17, 18, 19]);
});

test('validation sees nothing of the later clicks: when the whales trade voices, it gets them all wrong', () => {
  const shapes = Array.from({ length: 40 }, (_, i) => ({
    classIndex: i % 2,
    values: shapeOf(48_000, { voice: 1 + ((i + Number(i >= 28)) % 2), seed: i }),
  }));
  expect(fitShapeModel({ shapes, whaleCount: 2 }, recipe).validation.confusion).toEqual([
    [0, 6, 0],
    [6, 0, 0],
  ]);
});
