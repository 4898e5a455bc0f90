// Runs that are no whale's own: an echo that shadows another run, and a machine's ticking.
import { between, nearest } from '../../../src-shared/sorted-search.ts';
import { powerToDb, quantile } from '../../signal/statistics.ts';
import type { LowBand } from './low-band.ts';
import { intervalsOf, placeOf, usualIntervalOf, type Beat } from './trail.ts';

const LONGEST_LAG_MS = 2500;
const SAME_INTERVAL = { withinMs: 0.7, driftPerS: 0.0022 };
/** Two whales hardly ever share this many intervals in a row. */
const STREAK = 4;
const MOSTLY = 0.5;
/** Closer than this, two beats are one click. */
const SAME_CLICK_MS = 6;
const LATE_ECHO = { fromMs: 45, mostEnergyRatio: 4 };
const MACHINE = { fewestBeats: 8, unevennessMs: 0.4, shortestIntervalMs: 150 };

const isAmong = (band: LowBand, beats: Beat[], { at }: Beat) =>
  Math.abs((nearest(beats, at, placeOf)?.at ?? Infinity) - at) < band.samplesIn(SAME_CLICK_MS);

/** Each beat of `run` that follows one of `source` at a steady lag, with that beat. */
function steadyFollowers(band: LowBand, run: Beat[], source: Beat[]): Map<Beat, Beat> {
  const found = new Map<Beat, Beat>();
  const [longest, slack] = [band.samplesIn(LONGEST_LAG_MS), band.samplesIn(SAME_INTERVAL.withinMs)];
  let streaks: [Beat, Beat][][] = [];
  run.forEach((beat, index) => {
    const tolerance = slack + SAME_INTERVAL.driftPerS * (beat.at - run[Math.max(0, index - 1)].at);
    streaks = between(source, beat.at - longest, beat.at, placeOf).map((leader) => {
      const streak = streaks.find((pairs) => {
        const [own, earlier] = pairs[pairs.length - 1];
        return Math.abs(beat.at - leader.at - (own.at - earlier.at)) <= tolerance;
      });
      const grown: [Beat, Beat][] = [...(streak?.slice(-STREAK) ?? []), [beat, leader]];
      if (grown.length > Math.min(STREAK, run.length - 1)) for (const [own, earlier] of grown) found.set(own, earlier);
      return grown;
    });
  });
  return found;
}

/** Maps each beat that is an echo, or a later pulse, to the beat that it repeats. */
export function findShadows(band: LowBand, runs: Beat[][]): Map<Beat, Beat> {
  const shadows = new Map<Beat, Beat>();
  const longest = band.samplesIn(LONGEST_LAG_MS);
  for (const run of runs) {
    for (const source of runs) {
      if (source === run || source[0].at > run[run.length - 1].at || source[source.length - 1].at + longest < run[0].at)
        continue;
      const pairs = [...steadyFollowers(band, run, source)].filter(([, leader]) => !shadows.has(leader));
      if (pairs.length === 0) continue;
      // In a very even rhythm either run could be said to follow the other, and then the fainter is the echo.
      const isEven = steadyFollowers(band, source, run).size > 0;
      const louderDb = quantile(
        pairs.map(([own, leader]) => powerToDb(own.energy / leader.energy)),
        0.5,
      );
      if (louderDb < (isEven ? 0 : 6)) for (const [own, leader] of pairs) shadows.set(own, leader);
    }
  }
  return shadows;
}

/** A run may follow a late echo whose clicks are less alike than it is. Those clicks, from `places`, are a run too. */
export function leadersOf(band: LowBand, runs: Beat[][], places: number[]): Beat[][] {
  const held = runs.flat().sort((a, b) => a.at - b.at);
  const free = places
    .map((at) => ({ at, energy: band.energyAt(at), likeness: 0, steps: 1, evidence: 0 }))
    .filter((beat) => !isAmong(band, held, beat));
  return runs.flatMap((run) => {
    const pairs = [...(run.length > STREAK ? steadyFollowers(band, run, free) : [])].filter(
      ([own, leader]) =>
        own.at - leader.at > band.samplesIn(LATE_ECHO.fromMs) && own.energy < LATE_ECHO.mostEnergyRatio * leader.energy,
    );
    const leaders = new Map(pairs.map(([own, { at, energy }]) => [at, { ...own, at, energy }]));
    if (leaders.size <= Math.max(STREAK, MOSTLY * run.length)) return [];
    const interval = usualIntervalOf(run);
    const beats = [...leaders.values()].sort((a, b) => a.at - b.at);
    const stepsTo = (i: number) => Math.max(1, Math.round((beats[i].at - beats[Math.max(0, i - 1)].at) / interval));
    return [beats.map((beat, i) => ({ ...beat, steps: stepsTo(i) }))];
  });
}

/** What is left of a run without its shadows: nothing, if they are most of it. */
export function withoutShadows(run: Beat[], shadows: Map<Beat, Beat>): Beat[] {
  const own = run.filter((beat) => !shadows.has(beat));
  return own.length > MOSTLY * run.length ? own : [];
}

/** An echosounder or a recorder's own interference keeps time far better than any whale. */
export function isMachine(band: LowBand, run: Beat[]): boolean {
  const intervals = intervalsOf(run);
  const usual = quantile(intervals, 0.5);
  const unevenness = quantile(
    intervals.map((interval) => Math.abs(interval - usual)),
    0.6,
  );
  return (
    run.length >= MACHINE.fewestBeats &&
    usual > band.samplesIn(MACHINE.shortestIntervalMs) &&
    unevenness < band.samplesIn(MACHINE.unevennessMs)
  );
}
