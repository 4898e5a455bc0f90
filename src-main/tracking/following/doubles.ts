// Where a whale's shape changes fast, two runs can both end up following it, each with some of its clicks.
import { nearest } from '../../../src-shared/sorted-search.ts';
import { argMax } from '../../signal/statistics.ts';
import { placeOf, usualIntervalOf, type Beat } from './trail.ts';

/** Two whales may coincide once, but hardly twice within this many clicks. */
const TWICE_WITHIN = 8;
/** Two whales in step can keep one lag for two clicks, but hardly for more. */
const SAME_OFFSETS = 4;
/** Each run may reach this many intervals beyond the clicks that they share. */
const FRINGE = 4.5;
/** One run may hold only every few clicks, but a creak and a usual train are not one rhythm. */
const TURNS = { fewestBeats: 3, crowdedBelow: 0.75, paceRatio: 5, clashShare: 0.4 };
/** A run's pace is taken over this many beats on either side. */
const NEAR = 4;

interface Overlap {
  from: number;
  to: number;
  interval: number;
}

function sharedBeats(run: Beat[], other: Beat[], slack: number): Beat[] {
  const shared = run.flatMap((beat, index) =>
    Math.abs((nearest(other, beat.at, placeOf)?.at ?? Infinity) - beat.at) <= slack ? [index] : [],
  );
  return shared
    .filter((index, i) => index - shared[i - 1] <= TWICE_WITHIN || shared[i + 1] - index <= TWICE_WITHIN)
    .map((index) => run[index]);
}

/** How far `run` lies after `other` if they hold the same clicks, one of them by a later pulse. */
function offsetBetween(run: Beat[], other: Beat[], slack: number, body: number): number {
  const offsets = run
    .map(({ at }) => at - (nearest(other, at, placeOf)?.at ?? Infinity))
    .filter((offset) => Math.abs(offset) <= body);
  const support = offsets.map((offset) => offsets.filter((rival) => Math.abs(rival - offset) <= slack).length);
  const offset = Math.max(0, ...support) >= SAME_OFFSETS ? offsets[argMax(support)] : 0;
  return Math.abs(offset) > slack ? offset : 0;
}

const paceAt = (run: Beat[], index: number, reach: number) =>
  usualIntervalOf(run.slice(Math.max(0, index - reach), index + reach + 1));

const shifted = (run: Beat[], by: number) => (by === 0 ? run : run.map((beat) => ({ ...beat, at: beat.at + by })));

/** Whether two runs take turns at one train's clicks. Two whales would crowd each other's intervals. */
function keepOneRhythm(run: Beat[], other: Beat[], { from, to, interval }: Overlap, body: number): boolean {
  const parts = [run, other].map((beats) =>
    beats.flatMap(({ at }, i) =>
      at < from - interval || at > to + interval ? [] : [{ at, pace: paceAt(beats, i, NEAR) }],
    ),
  );
  const fewest = Math.min(...parts.map(({ length }) => length));
  const both = parts.flat().sort((a, b) => a.at - b.at);
  const clashes = both.slice(1).filter(({ at, pace }, i) => {
    const [gap, quicker] = [at - both[i].at, Math.min(pace, both[i].pace)];
    return (gap > body && gap < TURNS.crowdedBelow * quicker) || pace + both[i].pace > (1 + TURNS.paceRatio) * quicker;
  });
  return fewest >= TURNS.fewestBeats && clashes.length <= TURNS.clashShare * (fewest - TURNS.fewestBeats);
}

/** Both runs' beats, keeping the better of any two that are one click. */
function union(run: Beat[], other: Beat[], overlap: Overlap): Beat[] {
  const beats: Beat[] = [];
  const both = [run, other].flatMap((own) => own.map((beat, index) => ({ beat, own, index })));
  for (const { beat, own, index } of both.sort((a, b) => a.beat.at - b.beat.at)) {
    const last = beats.at(-1);
    if (!last || beat.at < overlap.from || last.at > overlap.to) {
      beats.push(beat);
      continue;
    }
    // On the way into a creak, clicks come much sooner than over the overlap as a whole.
    const [gap, interval] = [beat.at - last.at, Math.min(overlap.interval, paceAt(own, index, 1))];
    if (gap > interval / 2) beats.push({ ...beat, steps: Math.round(gap / interval) });
    else if (beat.evidence > last.evidence) beats[beats.length - 1] = { ...beat, steps: last.steps };
  }
  return beats;
}

/** Makes one run of any two that are one whale's. If both go their own ways, the shorter gives up the shared clicks. */
export function withoutDoubles(runs: Beat[][], slack: number, body: number): Beat[][] {
  const kept: Beat[][] = [];
  for (let run of runs.toSorted((a, b) => b.length - a.length)) {
    for (const other of [...kept]) {
      if (run.length < 2 || other[0].at > run[run.length - 1].at || other[other.length - 1].at < run[0].at) continue;
      const offset = offsetBetween(run, other, slack, body);
      const shared = sharedBeats(run, shifted(other, offset), slack);
      const [from, to] = [
        Math.max(run[0].at, other[0].at),
        Math.min(run[run.length - 1].at, other[other.length - 1].at),
      ];
      const interval = Math.min(
        ...[run, other].map((beats) =>
          usualIntervalOf(
            beats.filter(
              (_, i) => beats[Math.min(beats.length - 1, i + NEAR)].at >= from && beats[Math.max(0, i - NEAR)].at <= to,
            ),
          ),
        ),
      );
      const isSharedThroughout =
        shared.length > 0 &&
        shared[0].at - from < FRINGE * interval &&
        to - shared[shared.length - 1].at < FRINGE * interval;
      if (isSharedThroughout || keepOneRhythm(run, other, { from, to, interval }, body)) {
        // The earlier pulse is the onset.
        run = union(shifted(run, Math.min(0, -offset)), shifted(other, Math.min(0, offset)), {
          from: from - body,
          to: to + body,
          interval,
        });
        kept.splice(kept.indexOf(other), 1);
      } else if (offset === 0) {
        run = run.filter((beat) => !shared.includes(beat));
      }
    }
    if (run.length >= 2) kept.push(run);
  }
  return kept;
}
