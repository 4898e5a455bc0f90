import type { Example } from '../learning/examples.ts';
import type { LabelledShapes } from '../learning/features.ts';

/** Clicks in time order, with their shapes end to end so that they cross to a worker in one piece. */
export interface ShapedClicks {
  timesS: number[];
  shapes: Float32Array;
  /** The labelled class of each click, or -1. */
  classes: number[];
  /** How many of the classes, from the first, are whales. */
  whaleCount: number;
}

export interface ShapedRow extends Example {
  index: number;
  timeS: number;
}

export function rowsOf({ timesS, shapes, classes }: ShapedClicks): ShapedRow[] {
  const length = shapes.length / timesS.length;
  return timesS.map((timeS, index) => ({
    index,
    timeS,
    values: shapes.subarray(index * length, (index + 1) * length),
    classIndex: classes[index],
  }));
}

export function labelledOf(clicks: ShapedClicks): LabelledShapes {
  return { shapes: rowsOf(clicks).filter(({ classIndex }) => classIndex >= 0), whaleCount: clicks.whaleCount };
}
