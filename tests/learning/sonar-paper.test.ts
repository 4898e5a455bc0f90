import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { readFeatureTable } from '../../src-main/exchange/feature-table.ts';
import { fieldOf, trainMinimerror } from '../../src-main/learning/minimerror.ts';
import { monoplaneField, trainMonoplane } from '../../src-main/learning/monoplane.ts';
import { analyseSeparability } from '../../src-main/learning/separability.ts';
import { seededRandom } from '../../src-main/signal/random.ts';
import { hasRealData, realData } from '../support/files.ts';

const errorsOf = (field, patterns) => patterns.filter(({ values, target }) => target * field(values) <= 0).length;

test('Minimerror separates whatever a plane with a little room can', async () => {
  await fc.assert(
    fc.property(fc.nat(), fc.integer({ min: 1, max: 15 }), (seed, features) => {
      const random = seededRandom(seed);
      const teacher = Array.from({ length: features + 1 }, () => random.normal());
      const patterns = Array.from({ length: 80 }, () => Array.from({ length: features }, () => random.normal()))
        .map((values) => ({ values, target: Math.sign(fieldOf(teacher, values)) }))
        .filter(({ values }) => Math.abs(fieldOf(teacher, values)) > 0.05 * Math.hypot(...teacher));
      const plane = trainMinimerror(patterns, random);
      expect(errorsOf((values) => fieldOf(plane, values), patterns)).toBe(0);
      expect(Math.hypot(...plane)).toBeCloseTo(1, 9);
    }),
  );
});

test.each([2, 3, 4, 5, 6])('Monoplane learns the parity of %i bits', (bits) => {
  const patterns = Array.from({ length: 2 ** bits }, (_, row) => {
    const values = Array.from({ length: bits }, (_bit, i) => ((row >> i) & 1 ? 1 : -1));
    return { values, target: values.reduce((product, value) => product * value) };
  });
  const network = trainMonoplane(patterns, seededRandom(1));
  expect(errorsOf((values) => monoplaneField(network, values), patterns)).toBe(0);
});

test('Monoplane leaves no training error even when the classes are random', async () => {
  await fc.assert(
    fc.property(fc.nat(), fc.integer({ min: 1, max: 4 }), (seed, features) => {
      const random = seededRandom(seed);
      const patterns = Array.from({ length: 30 }, () => ({
        values: Array.from({ length: features }, () => random.normal()),
        target: random.next() < 0.5 ? 1 : -1,
      }));
      const network = trainMonoplane(patterns, random);
      expect(errorsOf((values) => monoplaneField(network, values), patterns)).toBe(0);
    }),
    { numRuns: 20 },
  );
});

function twoWhales(angleAt) {
  const random = seededRandom(8);
  return Array.from({ length: 100 }, (_, i) => {
    const [classIndex, angle] = [i % 2, angleAt(i)];
    const centre = [Math.cos(angle), Math.sin(angle), 0].map((value) => (classIndex ? 5 : -5) * value);
    return { classIndex, values: Float32Array.from(centre, (value) => value + random.normal()) };
  });
}

test('the cosine is near 1 for whales that hold still, and near 0 for whales that turn', () => {
  expect(
    analyseSeparability(
      twoWhales(() => 0.7),
      1,
    ).earlyLateCosine,
  ).toBeGreaterThan(0.95);
  expect(
    Math.abs(
      analyseSeparability(
        twoWhales((i) => (i < 50 ? 0 : Math.PI / 2)),
        1,
      ).earlyLateCosine,
    ),
  ).toBeLessThan(0.25);
});

test('a wrong label is the least stable', () => {
  const examples = twoWhales(() => 0.7).map((example, i) => (i === 41 ? { ...example, classIndex: 0 } : example));
  const { stabilities, errors, margin } = analyseSeparability(examples, 1);
  expect([stabilities.indexOf(Math.min(...stabilities)), errors, margin]).toEqual([41, 1, null]);
});

test.skipIf(!hasRealData)('all 208 sonar returns are separable, with the margin that libsvm finds', () => {
  const { rows } = readFeatureTable(realData('sonar/sonar.all-data'));
  const found = analyseSeparability(
    rows.map(({ values, className }) => ({ values, classIndex: Number(className === 'M') })),
    1,
  );
  expect(found.errors).toBe(0);
  expect(found.margin).toBeCloseTo(0.0196, 3);
});
