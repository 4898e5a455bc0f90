import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { gaussian } from '../../src-main/learning/gaussian-kernel.ts';
import { voteCounter } from '../../src-main/learning/one-against-one.ts';
import { largestNu, solveCSvm, solveNuSvm } from '../../src-main/learning/smo.ts';
import { cSvm, decisionValues, nuSvm } from '../../src-main/learning/svm.ts';
import { references } from '../support/files.ts';

const { machines } = references;
const examples = machines.train.map((values, i) => ({
  values: Float32Array.from(values),
  classIndex: machines.classes[i],
}));

test.each([
  ...machines.cSvm.map((reference) => [`C-SVM at C = ${reference.cost}`, cSvm, reference]),
  ...machines.nuSvm.map((reference) => [`ν-SVM at ν = ${reference.nu}`, nuSvm, reference]),
])('%s agrees with libsvm', (_, classifier, { outputs, ...parameters }) => {
  const outputsFor = decisionValues(classifier.trainer(examples)(parameters));
  machines.test.forEach((values, row) => {
    outputsFor(Float32Array.from(values)).forEach((output, machine) =>
      expect(output).toBeCloseTo(outputs[row][machine], 2),
    );
  });
});

function problemOf(positives, negatives, width) {
  const all = [...positives, ...negatives];
  const kernel = Float32Array.from(all.flatMap((a) => all.map((b) => gaussian((a - b) ** 2, width))));
  return { kernel, count: all.length, positives: positives.length };
}

/** Each pattern's multiplier, and its output times its target. */
function outcomesOf({ kernel, count, positives }, { weights, bias }) {
  return Array.from(weights, (own, i) => {
    const target = i < positives ? 1 : -1;
    return {
      alpha: own * target,
      margin: target * weights.reduce((sum, weight, j) => sum + weight * kernel[i * count + j], bias),
    };
  });
}

test('the C-SVM meets the optimality conditions, even with repeated and contradictory patterns', async () => {
  const places = fc.array(fc.nat(12), { minLength: 1, maxLength: 15 });
  await fc.assert(
    fc.property(places, places, fc.constantFrom(0.1, 1, 50), (positives, negatives, cost) => {
      const problem = problemOf(positives, negatives, 2);
      const machine = solveCSvm(problem, cost);
      expect(machine.weights.reduce((sum, weight) => sum + weight)).toBeCloseTo(0, 6);
      for (const { alpha, margin } of outcomesOf(problem, machine)) {
        expect(alpha >= 0 && alpha <= cost).toBe(true);
        if (alpha < cost) expect(margin).toBeGreaterThan(0.998);
        if (alpha > 0) expect(margin).toBeLessThan(1.002);
      }
    }),
  );
});

test('equation 8: ν bounds the training errors from above and the support vectors from below', async () => {
  const places = fc.uniqueArray(fc.nat(60), { minLength: 4, maxLength: 40, size: 'max' });
  await fc.assert(
    fc.property(places, fc.integer({ min: 1, max: 99 }), fc.integer({ min: 5, max: 100 }), (all, split, percent) => {
      const cut = Math.min(all.length - 1, Math.ceil((split * all.length) / 100));
      const nu = (percent / 100) * largestNu(cut, all.length - cut);
      const problem = problemOf(all.slice(0, cut), all.slice(cut), 1.3);
      const outcomes = outcomesOf(problem, solveNuSvm(problem, nu));
      expect(outcomes.filter(({ margin }) => margin <= 0).length).toBeLessThanOrEqual(nu * all.length + 1e-9);
      expect(outcomes.filter(({ alpha }) => alpha > 0).length).toBeGreaterThanOrEqual(nu * all.length - 1e-9);
    }),
    { numRuns: 300 },
  );
});

test('an infeasible ν is explained, and the largest that it offers does work', () => {
  const { check } = nuSvm.parameters(examples).nu;
  expect(() => check(0.8)).toThrow(/ν = 0\.8 is infeasible.* 18 and another 30\. Use ν of at most 0\.75,/);
  expect(() => check(0.75)).not.toThrow();
  const outputs = decisionValues(nuSvm.trainer(examples)({ width: 2, nu: 0.75 }))(examples[0].values);
  expect([...outputs].every(Number.isFinite)).toBe(true);
});

test('the vote goes to the class that wins most pairs, and a tie is unclassifiable', () => {
  const count = voteCounter(3);
  expect(count([-0.5, 2, 0.25])).toEqual({ classIndex: 1, margin: 0.25 });
  expect(count([1, -1, 1]).classIndex).toBeNull();
});
