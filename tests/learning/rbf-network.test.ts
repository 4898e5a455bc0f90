import { expect, test } from 'vitest';
import { normalClusterCentres } from '../../src-main/learning/normal-clusters.ts';
import { andersonDarling } from '../../src-main/learning/normality.ts';
import { rbfNetwork } from '../../src-main/learning/rbf-network.ts';
import { seededRandom } from '../../src-main/signal/random.ts';
import { references } from '../support/files.ts';

function around(centres, each) {
  const random = seededRandom(4);
  return centres.flatMap((centre) =>
    Array.from({ length: each }, () => centre.map((value) => value + random.normal())),
  );
}

test.each(references.normality)('the Anderson-Darling statistic agrees with SciPy (%#)', ({ values, statistic }) => {
  expect(andersonDarling(values)).toBeCloseTo(statistic, 3);
});

test('clustering grows until every lump has a centre, and not far beyond', () => {
  const lumps = [
    [0, 0],
    [14, 0],
    [0, 20],
    [30, 25],
    [31, 5],
  ];
  const centres = normalClusterCentres(around(lumps, 40));
  for (const [x, y] of lumps) expect(Math.min(...centres.map(([a, b]) => Math.hypot(a - x, b - y)))).toBeLessThan(1.5);
  expect(centres.length).toBeLessThan(12);
});

test('a class made of two lumps on either side of another is learnt', () => {
  const classOf = (centres, classIndex) =>
    around(centres, 20).map((values) => ({ values: Float32Array.from(values), classIndex }));
  const decide = rbfNetwork.decider(
    rbfNetwork.trainer([
      ...classOf(
        [
          [-8, 0],
          [8, 0],
        ],
        0,
      ),
      ...classOf([[0, 0]], 1),
    ])({ width: 2.5 }),
  );
  expect([-8, 0, 8].map((x) => decide(Float32Array.of(x, 0)).classIndex)).toEqual([0, 1, 0]);
});
