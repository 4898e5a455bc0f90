// What can tell whether two runs are one whale's, and how far apart two runs are in each respect.
import type { Piece } from '../../../src-shared/run.ts';
import { refinedPeak, slidingDot } from '../../signal/correlation.ts';
import { pulseIntervalOf } from '../../signal/pulse-interval.ts';
import { argMax, mean, quantile } from '../../signal/statistics.ts';

/** The pulse interval and the spectrum change slowly but are noisy, so they are taken over this many pieces. */
export const SLOW_PIECES = 20;
const TREND = { pieces: 4, lastsS: 25 };
const LEAST_PULSE_PROMINENCE = 1.15;
const WAVEFORM_SLACK = 5;

/** A delay that changes as the whale swims. */
interface Drifting {
  ms: number;
  timeS: number;
  msPerS: number;
}

/** How a run sounds at one of its ends. */
export interface Ending {
  timeS: number;
  /** How many clicks the slow cues rest on. */
  clicks: number;
  piece: Piece;
  spectrum: number[];
  pulseMs: number;
  echo: Drifting;
  lateEcho: Drifting;
  channelDelay: Drifting;
  /** Nothing but its time is known. */
  isUnheard?: boolean;
}

function driftOf(pieces: Piece[], sampleRate: number, msOf: (piece: Piece) => number): Drifting {
  const points = pieces
    .slice(0, TREND.pieces)
    .map((piece) => ({ ms: msOf(piece), timeS: piece.centreSample / sampleRate }))
    .filter(({ ms }) => !Number.isNaN(ms));
  if (points.length < 3) return { ...(points.at(0) ?? { ms: NaN, timeS: 0 }), msPerS: 0 };
  // The Theil-Sen line, which one wrong measure does not move.
  const slopes = points.flatMap((a, i) => points.slice(i + 1).map((b) => (b.ms - a.ms) / (b.timeS - a.timeS || 1)));
  const [msPerS, { timeS }] = [quantile(slopes, 0.5), points[0]];
  return {
    ms: quantile(
      points.slice(0, 3).map((point) => point.ms + msPerS * (timeS - point.timeS)),
      0.5,
    ),
    timeS,
    msPerS,
  };
}

/** `pieces` begin with the one at the end, and lead into the run or on through the same whale's earlier ones. */
export function endingOf(pieces: Piece[], sampleRate: number): Ending {
  const [piece] = pieces;
  const slow = pieces.slice(0, SLOW_PIECES);
  const pulse = pulseIntervalOf(slow.map(({ pulseProfile }) => pulseProfile));
  return {
    timeS: piece.centreSample / sampleRate,
    clicks: slow.reduce((total, { clicks }) => total + clicks, 0),
    piece,
    spectrum: Array.from(piece.spectrum, (_, band) => mean(slow.map(({ spectrum }) => spectrum[band]))),
    pulseMs: pulse.prominence >= LEAST_PULSE_PROMINENCE ? pulse.ms : NaN,
    echo: driftOf(pieces, sampleRate, ({ echoMs }) => echoMs),
    lateEcho: driftOf(pieces, sampleRate, ({ lateEchoMs }) => lateEchoMs),
    channelDelay: driftOf(pieces, sampleRate, ({ channelDelayMs }) => channelDelayMs),
  };
}

function driftDistance(before: Drifting, after: Drifting): number {
  const elapsedS = after.timeS - before.timeS;
  const carriedS = TREND.lastsS * Math.tanh(elapsedS / TREND.lastsS);
  return Math.abs(after.ms - before.ms - (carriedS * (before.msPerS + after.msPerS)) / 2);
}

function spectrumDistance(a: ArrayLike<number>, b: ArrayLike<number>, from: number, to: number): number {
  let [total, squares, count] = [0, 0, 0];
  for (let band = from; band < Math.min(to, a.length); band++, count++) {
    total += a[band] - b[band];
    squares += (a[band] - b[band]) ** 2;
  }
  return Math.sqrt(Math.max(0, squares / count - (total / count) ** 2));
}

const products = new Float32Array(2 * WAVEFORM_SLACK + 1);

export function waveformDistance(a: Float32Array, b: Float32Array): number {
  const padded = new Float32Array(b.length + 2 * WAVEFORM_SLACK);
  padded.set(b, WAVEFORM_SLACK);
  slidingDot(a, padded, 0, products.length, products);
  return Math.max(0, 1 - refinedPeak(products, argMax(products)).height);
}

export interface Cue {
  /** As it reads in a reason. */
  name: string;
  /** NaN where the cue is absent. */
  distance(before: Ending, after: Ending): number;
  /** Starting points, which a recording's own runs outweigh: the typical distance within one whale over 10 s, */
  own: number;
  /** the power of the elapsed time by which that grows, */
  growth: number;
  /** the typical distance between two whales, */
  other: number;
  /** and the weight of its evidence. */
  weight: number;
}

export const CUES: Cue[] = [
  {
    name: 'pulse interval',
    distance: (a, b) => Math.abs(a.pulseMs - b.pulseMs),
    own: 0.04,
    growth: 0.15,
    other: 0.6,
    weight: 1.2,
  },
  { name: 'echo delay', distance: (a, b) => driftDistance(a.echo, b.echo), own: 0.2, growth: 0.6, other: 3, weight: 1 },
  {
    name: 'late echo delay',
    distance: (a, b) => driftDistance(a.lateEcho, b.lateEcho),
    own: 3,
    growth: 0.6,
    other: 30,
    weight: 0.7,
  },
  {
    name: 'delay between channels',
    distance: (a, b) => driftDistance(a.channelDelay, b.channelDelay),
    own: 0.015,
    growth: 0.8,
    other: 0.8,
    weight: 1,
  },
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
