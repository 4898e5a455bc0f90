import type { Recipe } from '../../src-shared/model.ts';
import { nearest } from '../../src-shared/sorted-search.ts';
import { chanceRight } from '../learning/calibration.ts';
import { byClass } from '../learning/examples.ts';
import { fitShapeModel, shapeDecider, type ShapeModel } from '../learning/shape-model.ts';
import { reviewRanks } from './review-order.ts';

// A click's shape drifts as the whale turns, so a model is worth less the further it is from its labels.
// Fitted to how often the answers were right on simulated dives.
const DRIFT = { memoryS: 150, lastingShare: 0.35 };

/** Clicks in time order, with their shapes end to end. */
export interface ShapedClicks {
  timesS: number[];
  shapes: Float32Array;
  /** The labelled class of each click, or null where one is wanted. */
  classes: (number | null)[];
}

export interface Assignment {
  /** The click's place in the input. */
  index: number;
  classIndex: number | null;
  confidence: number;
  reviewRank: number;
}

/** Trains on the labelled clicks and assigns the rest. */
export function assignByShape(clicks: ShapedClicks, recipe: Recipe): { model: ShapeModel; assignments: Assignment[] } {
  const length = clicks.shapes.length / clicks.timesS.length;
  const rows = clicks.timesS.map((timeS, index) => ({
    index,
    timeS,
    values: clicks.shapes.subarray(index * length, (index + 1) * length),
    classIndex: clicks.classes[index] ?? -1,
  }));
  const labelled = rows.filter(({ classIndex }) => classIndex >= 0);
  const classes = byClass(labelled);
  const model = fitShapeModel(labelled, recipe);
  const decide = shapeDecider(model, recipe);

  const guess = 1 / classes.length;
  const answers = rows
    .filter(({ classIndex }) => classIndex < 0)
    .map(({ index, timeS, values }) => {
      const { classIndex, margin } = decide(values);
      if (classIndex === null) return { index, timeS, classIndex, confidence: 0 };
      const awayS = Math.abs(timeS - (nearest(classes[classIndex], timeS, (row) => row.timeS)?.timeS ?? Infinity));
      const trust = DRIFT.lastingShare + (1 - DRIFT.lastingShare) * Math.exp(-awayS / DRIFT.memoryS);
      const confidence = guess + trust * (chanceRight(margin, model.slope, classes.length) - guess);
      return { index, timeS, classIndex, confidence };
    });
  const ranks = reviewRanks(answers);
  const assignments = answers.map(({ index, classIndex, confidence }, i) => ({
    index,
    classIndex,
    confidence,
    reviewRank: ranks[i],
  }));
  return { model, assignments };
}
