import { clamp, quantile } from '../../signal/statistics.ts';
import type { Expectation } from './evidence.ts';
import type { LowBand, Match } from './low-band.ts';

const TEMPLATE = { beats: 4, fading: 0.4, likenessPower: 1.5 };
// A run of poor matches must not lower the bar without end, nor a run of perfect ones raise it.
const EXPECTED_LIKENESS = [0.55, 0.95] as const;
const RHYTHM = { beats: 12, fading: 0.6, usualSpread: 0.04, leastSpread: 0.008, fastestChange: 0.18 };
/** A whale closing on prey shortens each interval, by more than its jitter would several times in a row. */
const QUICKENING = { beats: 3, below: 0.92, mostSpread: 0.05 };

/** One click in a whale's rhythm. */
export interface Beat extends Match {
  /** How many intervals it lies from the beat before it in its trail: more than 1 where clicks were missed. */
  steps: number;
  /** The log-likelihood ratio by which it was accepted. */
  evidence: number;
}

/** The mean of recent beats, in which a collided click hardly counts. The first is the most recent. */
export function soundOf(band: LowBand, recent: Beat[]): Pick<Expectation, 'template' | 'likeness' | 'energy'> {
  const parts = recent.map((beat, age) => ({
    ...beat,
    weight: TEMPLATE.fading ** age * beat.likeness ** TEMPLATE.likenessPower + 1e-9,
  }));
  const total = parts.reduce((sum, { weight }) => sum + weight, 0);
  const likeness = parts.reduce((sum, part) => sum + part.weight * part.likeness, 0) / total;
  const logEnergy = parts.reduce(
    (sum, part) => sum + part.weight * Math.log(part.energy * Math.min(1, part.likeness / likeness) ** 2),
    0,
  );
  return {
    template: band.blend(parts),
    likeness: clamp(likeness, ...EXPECTED_LIKENESS),
    energy: Math.exp(logEnergy / total),
  };
}

// Two ways to predict the next interval from those at `latest` and before, which are listed most recent first.

function steadyInterval(intervals: number[], latest: number): number {
  let [total, weights] = [0, 0];
  for (let age = 0, weight = 1; age < 4 && latest + age < intervals.length; age++, weight *= RHYTHM.fading) {
    total += weight * intervals[latest + age];
    weights += weight;
  }
  return total / weights;
}

function trendingInterval(intervals: number[], latest: number): number {
  const back = Math.min(2, intervals.length - 1 - latest);
  const change = back === 0 ? 0 : (intervals[latest] / intervals[latest + back]) ** (1 / back) - 1;
  return intervals[latest] * (1 + clamp(change, -RHYTHM.fastestChange, RHYTHM.fastestChange));
}

function quickens(intervals: number[]): boolean {
  const { beats, below } = QUICKENING;
  return (
    intervals.length > beats &&
    intervals[0] < below ** beats * intervals[beats] &&
    intervals.slice(0, beats).every((interval, age) => interval < intervals[age + 1])
  );
}

/** `trail` holds at least two beats, in the order in which they were followed, forwards or backwards in time. */
export function expectationAfter(band: LowBand, trail: Beat[]): Expectation {
  const intervals: number[] = [];
  for (let i = trail.length - 1; i > 0 && intervals.length < RHYTHM.beats; i--) {
    intervals.push(Math.abs(trail[i].at - trail[i - 1].at) / trail[i].steps);
  }
  const [steady, trending] = [steadyInterval, trendingInterval].map((predict) => {
    const misses = intervals.slice(0, -1).map((interval, age) => Math.abs(interval / predict(intervals, age + 1) - 1));
    const spread = quantile([...misses, RHYTHM.usualSpread, RHYTHM.usualSpread], 0.65);
    return { interval: predict(intervals, 0), spread: Math.max(RHYTHM.leastSpread, spread) };
  });
  // Some whales jitter about a tempo, and some glide smoothly from one to another.
  const gliding = trending.spread < 0.8 * steady.spread ? trending : steady;
  const isQuickening = quickens(intervals);
  const { interval, spread } = isQuickening
    ? { ...trending, spread: Math.min(trending.spread, QUICKENING.mostSpread) }
    : gliding;
  return {
    ...soundOf(band, trail.slice(-TEMPLATE.beats).reverse()),
    interval,
    spread,
    trendInterval: trending.interval,
    changeChance: 0,
    isQuickening,
  };
}

/** The same beats, to be followed the other way. */
export function reversed(trail: Beat[]): Beat[] {
  return trail.map((beat, i) => ({ ...beat, steps: trail.at(i + 1)?.steps ?? 1 })).reverse();
}

export const intervalsOf = (run: Beat[]): number[] => run.slice(1).map((beat, i) => (beat.at - run[i].at) / beat.steps);

export const usualIntervalOf = (run: Beat[]): number => quantile(intervalsOf(run), 0.5);

export const placeOf = (beat: Beat): number => beat.at;
