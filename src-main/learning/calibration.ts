import { argMax, sum } from '../signal/statistics.ts';

const SLOPES = Array.from({ length: 41 }, (_, i) => 2 ** (i / 4 - 6));
/** For want of evidence, a margin of 1 is taken to be right about three times in four. */
export const UNTESTED_SLOPE = 1;

/** The chance that an answer is right: a guess at no margin, and rising along a sigmoid from there. */
export function chanceRight(margin: number, slope: number, classCount: number): number {
  return 1 / (1 + (classCount - 1) * Math.exp(-slope * margin));
}

/** The slope under which the outcomes are most likely. As in Platt (1999), a perfect record is not taken as certainty. */
export function fitSlope(outcomes: { margin: number; right: boolean }[], classCount: number): number {
  const doubt = 1 / (outcomes.length + 2);
  const likelihood = (slope: number) =>
    sum(
      outcomes.map(({ margin, right }) => {
        const chance = Math.min(1 - 1e-9, chanceRight(margin, slope, classCount));
        const target = right ? 1 - doubt : doubt;
        return target * Math.log(chance) + (1 - target) * Math.log(1 - chance);
      }),
    );
  return SLOPES[argMax(SLOPES.map(likelihood))];
}
