import { mean, variance } from '../signal/statistics.ts';
import { column, type Example } from './examples.ts';

export interface Scale {
  means: number[];
  spreads: number[];
}

export function scaleOf(examples: Example[]): Scale {
  const columns = Array.from(examples[0].values, (_, feature) => column(examples, feature));
  return { means: columns.map(mean), spreads: columns.map((values) => Math.sqrt(variance(values)) || 1) };
}

export function standardise(values: Float32Array, { means, spreads }: Scale): Float32Array {
  const scores = new Float32Array(values.length);
  for (let i = 0; i < scores.length; i++) scores[i] = (values[i] - means[i]) / spreads[i];
  return scores;
}
