// Runs that are no whale's own: an echo that shadows another run, and a machine's ticking.
import { between } from '../../../src-shared/sorted-search.ts';
import { powerToDb, quantile } from '../../signal/statistics.ts';
import type { LowBand } from './low-band.ts';
import type { Beat } from './trail.ts';

const LONGEST_LAG_MS = 2500;
const SAME_INTERVAL = { withinMs: 0.7, driftPerS: 0.0022 };
/** Two whales hardly ever share this many intervals in a row. */
const STREAK = 4;
const MOSTLY = 0.5;
const MACHINE = { fewestBeats: 8, unevennessMs: 0.4, shortestIntervalMs: 150 };

const placeOf = (beat: Beat) => beat.at;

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

/** What is left of a run without its shadows: nothing, if they are most of it. */
export function withoutShadows(run: Beat[], shadows: Map<Beat, Beat>): Beat[] {
  const own = run.filter((beat) => !shadows.has(beat));
  return own.length > MOSTLY * run.length ? own : [];
}

/** An echosounder or a recorder's own interference keeps time far better than any whale. */
export function isMachine(band: LowBand, run: Beat[]): boolean {
  const intervals = run.slice(1).map((beat, i) => (beat.at - run[i].at) / beat.steps);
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
