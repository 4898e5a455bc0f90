import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { gaussian } from '../../src-main/learning/gaussian-kernel.ts';
import { voteCounter } from '../../src-main/learning/one-against-one.ts';
import { solveCSvm } from '../../src-main/learning/smo.ts';
import { cSvm, decisionValues } from '../../src-main/learning/svm.ts';
import { references } from '../support/files.ts';

const { machines } = references;
const examples = machines.train.map((values, i) => ({
  values: Float32Array.from(values),
  classIndex: machines.classes[i],
}));

test.each(machines.cSvm)('C-SVM agrees with libsvm at width $width and C = $cost', ({ width, cost, outputs }) => {
  const outputsFor = decisionValues(cSvm.trainer(examples)({ width, cost }));
  machines.test.forEach((values, row) => {
    outputsFor(Float32Array.from(values)).forEach((output, machine) =>
      expect(output).toBeCloseTo(outputs[row][machine], 2),
    );
  });
});

test('the solution meets the optimality conditions, even with repeated and contradictory patterns', () => {
  const patterns = fc.array(fc.record({ x: fc.nat(12), target: fc.constantFrom(1, -1) }), { maxLength: 30 });
  fc.assert(
    fc.property(patterns, fc.constantFrom(0.1, 1, 50), (more, cost) => {
      const all = [{ x: 0, target: 1 }, { x: 3, target: -1 }, ...more];
      const kernel = Float32Array.from(all.flatMap((a) => all.map((b) => gaussian((a.x - b.x) ** 2, 2))));
      const { weights, bias } = solveCSvm({ kernel, targets: Int8Array.from(all, ({ target }) => target) }, cost);
      expect(weights.reduce((sum, weight) => sum + weight)).toBeCloseTo(0, 6);
      all.forEach(({ target }, i) => {
        const alpha = weights[i] * target;
        const margin = target * weights.reduce((sum, weight, j) => sum + weight * kernel[i * all.length + j], bias);
        expect(alpha >= 0 && alpha <= cost).toBe(true);
        if (alpha < cost) expect(margin).toBeGreaterThan(0.998);
        if (alpha > 0) expect(margin).toBeLessThan(1.002);
      });
    }),
  );
});

test('the vote goes to the class that wins most pairs, and a tie is unclassifiable', () => {
  const count = voteCounter(3);
  expect(count([-0.5, 2, 0.25])).toEqual({ classIndex: 1, margin: 0.25 });
  expect(count([1, -1, 1]).classIndex).toBeNull();
});
