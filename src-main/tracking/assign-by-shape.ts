import type { Recipe } from '../../src-shared/recipe.ts';
import { nearest } from '../../src-shared/sorted-search.ts';
import { chanceRight } from '../learning/calibration.ts';
import { byClass } from '../learning/examples.ts';
import { shapeDecider, type ShapeModel } from '../learning/shape-model.ts';
import { reviewRanks } from './review-order.ts';
import { rowsOf, type ShapedClicks } from './shaped-clicks.ts';

// A click's shape drifts as the whale turns, so a model is worth less the further it is from its labels.
// Fitted to how often the answers were right on simulated dives.
const DRIFT = { memoryS: 150, lastingShare: 0.35 };

export interface Assignment {
  /** The click's place in the input. */
  index: number;
  classIndex: number | null;
  confidence: number;
  reviewRank: number;
}

/** Assigns every click that has no label. */
export function assignByShape(clicks: ShapedClicks, model: ShapeModel, recipe: Recipe): Assignment[] {
  const rows = rowsOf(clicks);
  const labelled = byClass(rows.filter(({ classIndex }) => classIndex >= 0));
  const decide = shapeDecider(model, recipe);
  const { classCount } = model;
  const guess = 1 / classCount;
  const answers = rows
    .filter(({ classIndex }) => classIndex < 0)
    .map(({ index, timeS, values }) => {
      const { classIndex, margin } = decide(values);
      if (classIndex === null) return { index, timeS, classIndex, confidence: 0 };
      const awayS = Math.abs(
        timeS - (nearest(labelled.at(classIndex) ?? [], timeS, (row) => row.timeS)?.timeS ?? Infinity),
      );
      const trust = DRIFT.lastingShare + (1 - DRIFT.lastingShare) * Math.exp(-awayS / DRIFT.memoryS);
      const confidence = guess + trust * (chanceRight(margin, model.slope, classCount) - guess);
      return { index, timeS, classIndex, confidence };
    });
  const ranks = reviewRanks(answers);
  return answers.map(({ index, classIndex, confidence }, i) => ({
    index,
    classIndex,
    confidence,
    reviewRank: ranks[i],
  }));
}
