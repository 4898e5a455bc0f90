import type { Parameter } from './classifier.ts';

export function squaredDistance(a: ArrayLike<number>, b: ArrayLike<number>): number {
  let total = 0;
  for (let i = 0; i < a.length; i++) total += (a[i] - b[i]) * (a[i] - b[i]);
  return total;
}

/** Equation 3 of van der Schaar et al. 2009. */
export function gaussian(distanceSquared: number, width: number): number {
  return Math.exp(-distanceSquared / (2 * width * width));
}

/** Widths around the one at which a typical pair of standardised patterns is neither alike nor unrelated. */
export function widthParameter(featureCount: number): Parameter {
  const start = Math.sqrt(featureCount / 2);
  return { start, candidates: [2, Math.SQRT2, 1, Math.SQRT1_2, 0.5].map((factor) => factor * start) };
}
