// Some whales' clicks change too much from one to the next to be chained by their shape. Among the few clear sounds
// that no run has taken, rhythm and level can start a run instead.
import { between } from '../../../src-shared/sorted-search.ts';
import { sum } from '../../signal/statistics.ts';
import type { ClickSearch } from './search.ts';
import type { Beat } from './trail.ts';

const INTERVAL_MS = { from: 300, to: 2200 };
const LEVEL_RATIO = 4;
const SPREADS_ABOVE = 0.5;
const FEWEST_BEATS = 6;
const LEAST_EVIDENCE = 7;
/** The train as a whole vouches for each of its beats. */
const VOUCHED_EVIDENCE = 3;

const evidenceOf = (train: Beat[]) => sum(train.map(({ evidence }) => evidence));

function trainFrom(search: ClickSearch, pair: Beat[]): Beat[] {
  const train = [...pair];
  for (let next; train.length < FEWEST_BEATS && (next = search.nextDetected(train));) train.push(next);
  return train;
}

/** `search` looks among `places`, which are in order. No two trains share a sound. */
export function findEvenTrains(search: ClickSearch, places: number[]): Beat[][] {
  const { band, background, slack } = search;
  const least = Math.tanh(background.meanZ + SPREADS_ABOVE * background.spreadZ);
  const trains = places.flatMap((at) => {
    const [template, energy] = [band.blend([{ at, weight: 1 }]), band.energyAt(at)];
    return between(places, at + band.samplesIn(INTERVAL_MS.from), at + band.samplesIn(INTERVAL_MS.to), Number)
      .map((later) => ({ ...band.matchNear(template, later, slack), steps: 1, evidence: 0 }))
      .filter((next) => next.likeness >= least && Math.max(next.energy / energy, energy / next.energy) < LEVEL_RATIO)
      .map((next) => trainFrom(search, [{ ...next, at, energy }, next]))
      .filter((train) => train.length === FEWEST_BEATS && evidenceOf(train) >= LEAST_EVIDENCE);
  });
  const taken = new Set<number>();
  // The quickest first, since every second click of a train is an even train too.
  const worthOf = (train: Beat[]) => evidenceOf(train) / (train[FEWEST_BEATS - 1].at - train[0].at);
  return trains
    .sort((a, b) => worthOf(b) - worthOf(a))
    .filter((train) => {
      if (train.some(({ at }) => taken.has(at))) return false;
      for (const { at } of train) taken.add(at);
      return true;
    })
    .map((train) => train.map((beat) => ({ ...beat, evidence: Math.max(beat.evidence, VOUCHED_EVIDENCE) })));
}
