import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { chooseQuestions } from '../../src-main/tracking/identity/questions.ts';

test('runs that stand or fall together are one question, ahead of a longer run that stands alone', () => {
  const questions = chooseQuestions([
    { segment: 0, clicks: 60, answers: [1, 2, 1, 2] },
    { segment: 1, clicks: 40, answers: [1, 1, 2, 2] },
    { segment: 2, clicks: 40, answers: [2, 2, 1, 1] },
    { segment: 3, clicks: 900, answers: [1, 1, 1, 1] },
  ]);
  expect(questions).toEqual([
    { segment: 1, worth: 40 },
    { segment: 0, worth: 30 },
  ]);
});

test('questions come in order of worth, once each, and never about a settled run', async () => {
  const doubt = fc.record({
    clicks: fc.integer({ min: 1, max: 200 }),
    answers: fc.array(fc.integer({ min: 1, max: 3 }), { minLength: 4, maxLength: 4 }),
  });
  await fc.assert(
    fc.property(fc.array(doubt, { maxLength: 12 }), (doubts) => {
      const questions = chooseQuestions(doubts.map((one, segment) => ({ ...one, segment })));
      const worths = questions.map(({ worth }) => worth);
      expect(worths).toEqual(worths.toSorted((a, b) => b - a));
      expect(new Set(questions.map(({ segment }) => segment)).size).toBe(questions.length);
      for (const { segment } of questions) expect(new Set(doubts[segment].answers).size).toBeGreaterThan(1);
    }),
  );
});
