// What can tell whether two runs are one whale's, and how far apart two runs are in each respect.
import { refinedPeak } from '../../signal/correlation.ts';
import { slidingDot } from '../../signal/simd.ts';
import { argMax } from '../../signal/statistics.ts';
import type { Drifting, Ending } from './endings.ts';

const TREND_LASTS_S = 25;
const WAVEFORM_SLACK = 5;

function driftDistance(before: Drifting, after: Drifting): number {
  const elapsedS = after.timeS - before.timeS;
  const carriedS = TREND_LASTS_S * Math.tanh(elapsedS / TREND_LASTS_S);
  return Math.abs(after.ms - before.ms - (carriedS * (before.msPerS + after.msPerS)) / 2);
}

function spectrumDistance(a: Float32Array, b: Float32Array, from: number, to: number): number {
  const count = Math.min(to, a.length) - from;
  let total = 0;
  let squares = 0;
  for (let band = from; band < from + count; band++) {
    total += a[band] - b[band];
    squares += (a[band] - b[band]) ** 2;
  }
  return Math.sqrt(Math.max(0, squares / count - (total / count) ** 2));
}

const products = new Float32Array(2 * WAVEFORM_SLACK + 1);
let padded = new Float32Array(0);

export function waveformDistance(a: Float32Array, b: Float32Array): number {
  if (padded.length !== b.length + 2 * WAVEFORM_SLACK) padded = new Float32Array(b.length + 2 * WAVEFORM_SLACK);
  padded.set(b, WAVEFORM_SLACK);
  slidingDot(a, padded, 0, products.length, products);
  return Math.max(0, 1 - refinedPeak(products, argMax(products)).height);
}

export interface Cue {
  /** As it reads in a reason. */
  name: string;
  /** NaN where the cue is absent. */
  distance(before: Ending, after: Ending): number;
  /** For a cue that is exact unless the wrong peak was measured, the chance of that. */
  doubt?(ending: Ending): number;
  isAnatomical?: boolean;
  /** Starting points, which a recording's own runs outweigh: the typical distance within one whale over 10 s, */
  own: number;
  /** the power of the elapsed time by which that grows, */
  growth: number;
  /** the typical distance between two whales, */
  other: number;
  /** and the weight of its evidence. */
  weight: number;
}

const delay = (name: 'echo' | 'lateEcho' | 'channelDelay'): Pick<Cue, 'distance' | 'doubt'> => ({
  distance: (a, b) => driftDistance(a[name], b[name]),
  doubt: (ending) => ending[name].doubt,
});

export const CUES: Cue[] = [
  {
    name: 'pulse interval',
    distance: (a, b) => Math.abs(a.pulseMs - b.pulseMs),
    doubt: ({ pulseDoubt }) => pulseDoubt,
    isAnatomical: true,
    own: 0.04,
    growth: 0.15,
    other: 0.6,
    weight: 1.2,
  },
  { name: 'echo delay', ...delay('echo'), own: 0.2, growth: 0.6, other: 3, weight: 1 },
  { name: 'late echo delay', ...delay('lateEcho'), own: 3, growth: 0.6, other: 30, weight: 0.7 },
  { name: 'delay between channels', ...delay('channelDelay'), own: 0.015, growth: 0.8, other: 0.8, weight: 1 },
  {
    name: 'click shape',
    distance: (a, b) => waveformDistance(a.piece.waveform, b.piece.waveform),
    own: 0.3,
    growth: 0.25,
    other: 0.7,
    weight: 3,
  },
  {
    name: 'low spectrum',
    distance: (a, b) => spectrumDistance(a.piece.spectrum, b.piece.spectrum, 0, 8),
    own: 1.5,
    growth: 0.2,
    other: 4,
    weight: 1.5,
  },
  {
    name: 'spectrum',
    distance: (a, b) => spectrumDistance(a.spectrum, b.spectrum, 0, Infinity),
    own: 1.5,
    growth: 0.1,
    other: 3.3,
    weight: 2.5,
  },
  {
    name: 'level',
    distance: (a, b) => Math.abs(a.piece.levelDb - b.piece.levelDb),
    own: 1.7,
    growth: 0.35,
    other: 4.5,
    weight: 0.8,
  },
  {
    name: 'rhythm',
    distance: (a, b) => Math.abs(Math.log(a.piece.intervalS / b.piece.intervalS)),
    own: 0.08,
    growth: 0.35,
    other: 0.28,
    weight: 0.8,
  },
];
