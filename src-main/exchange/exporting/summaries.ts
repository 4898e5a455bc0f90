import { mean, variance } from '../../signal/statistics.ts';

/** As R and pandas take it, so that a reader can check a table against the clicks. Null for no values. */
export function median(values: number[]): number | null {
  const sorted = Float64Array.from(values).sort();
  return values.length > 0 ? (sorted[(values.length - 1) >> 1] + sorted[values.length >> 1]) / 2 : null;
}

export const meanOf = (values: number[]): number | null => (values.length > 0 ? mean(values) : null);

/** The sample standard deviation. Null for fewer than two values. */
export function standardDeviation(values: number[]): number | null {
  return values.length > 1 ? Math.sqrt((variance(values) * values.length) / (values.length - 1)) : null;
}
