import { mean, variance } from '../signal/statistics.ts';

/** log P(Z > z) for a standard normal Z (Abramowitz and Stegun 26.2.17, within 8e-8). */
function logUpperTail(z: number): number {
  if (z < 0) return Math.log1p(-Math.exp(logUpperTail(-z)));
  const t = 1 / (1 + 0.2316419 * z);
  const series = t * (0.31938153 + t * (-0.356563782 + t * (1.781477937 + t * (-1.821255978 + t * 1.330274429))));
  return Math.log(series / Math.sqrt(2 * Math.PI)) - (z * z) / 2;
}

/** The Anderson-Darling statistic A² against a normal distribution with the sample's own mean and variance. */
export function andersonDarling(values: number[]): number {
  const count = values.length;
  const [centre, spread] = [mean(values), Math.sqrt((variance(values) * count) / (count - 1))];
  const scores = values.map((value) => (value - centre) / spread).sort((a, b) => a - b);
  const terms = scores.map((z, i) => (2 * i + 1) * (logUpperTail(-z) + logUpperTail(scores[count - 1 - i])));
  return -count - mean(terms);
}

// The 5% point of the statistic once it is corrected for the sample's size (Stephens 1974, JASA 69:730).
const CRITICAL = 0.787;

export function looksNormal(values: number[]): boolean {
  const count = values.length;
  return variance(values) < 1e-12 || andersonDarling(values) * (1 + 4 / count - 25 / count ** 2) < CRITICAL;
}
