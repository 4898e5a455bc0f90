// The contract that every classifier keeps.
import { describe, expect, test } from 'vitest';
import { deciderOf, sizeOf, trainClassifier } from '../../src-main/learning/training.ts';
import { seededRandom } from '../../src-main/signal/random.ts';
import { CLASSIFIERS, DEFAULT_RECIPE } from '../../src-shared/recipe.ts';

function blobs(sizes, { seed = 1, apart = 6, place = (value) => value } = {}) {
  const random = seededRandom(seed);
  return sizes.flatMap((size, classIndex) =>
    Array.from({ length: size }, () => ({
      classIndex,
      values: Float32Array.from({ length: 5 }, (_, i) => place(random.normal() + (i === classIndex ? apart : 0), i)),
    })),
  );
}

describe.each(CLASSIFIERS)('%s', (name) => {
  const train = (examples, settings = {}) => trainClassifier(name, examples, { ...DEFAULT_RECIPE, ...settings });
  const decisions = (trained, examples) => examples.map(({ values }) => deciderOf(trained)(values));
  const shareRight = (trained, examples) =>
    decisions(trained, examples).filter(({ classIndex }, i) => classIndex === examples[i].classIndex).length /
    examples.length;

  test('learns several classes of uneven size, and is right on new examples', () => {
    const trained = train(blobs([40, 12, 25, 30]));
    expect(shareRight(trained, blobs([25, 25, 25, 25], { seed: 2 }))).toBeGreaterThan(0.93);
    expect(sizeOf(trained).count).toBeGreaterThan(0);
  });

  test('is the same for the same seed, and after being stored as JSON', () => {
    const [examples, unseen] = [blobs([20, 20, 20], { apart: 2 }), blobs([9, 9, 9], { seed: 3, apart: 2 })];
    const trained = train(examples);
    expect(train(examples)).toEqual(trained);
    expect(decisions(JSON.parse(JSON.stringify(trained)), unseen)).toEqual(decisions(trained, unseen));
  });

  test("does not depend on the features' units, and ignores a constant one", () => {
    const place = (value, i) => [1e4 * value, 1e-4 * value + 0.01, value, value, 7][i];
    expect(shareRight(train(blobs([25, 25], { place })), blobs([30, 30], { seed: 2, place }))).toBeGreaterThan(0.93);
  });

  test('learns from one example of each class', () => {
    const examples = blobs([1, 1, 1]);
    expect(shareRight(train(examples), examples)).toBe(1);
  });

  test('survives identical examples of different classes, with finite margins', () => {
    const examples = blobs([12, 12]).map(({ classIndex }, i) => ({ classIndex, values: Float32Array.of(i % 3, 1) }));
    expect(decisions(train(examples), examples).every(({ margin }) => margin >= 0 && margin < Infinity)).toBe(true);
  });

  test('is surer in the middle of a class than halfway to another', () => {
    const decide = deciderOf(train(blobs([30, 30])));
    expect(decide(Float32Array.of(6, 0, 0, 0, 0)).margin).toBeGreaterThan(
      decide(Float32Array.of(3, 3, 0, 0, 0)).margin,
    );
  });

  test('uses the parameters that it is given', () => {
    const given = { width: 1.25, cost: 7, nu: 0.4 };
    expect(given).toMatchObject(train(blobs([15, 15]), given).parameters);
  });
});
