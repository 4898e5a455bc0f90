// A whale's clicks from pause to pause. Unlike the tracker's runs, trains follow the labels and any method's assignments.
import { earliestPredecessor, seriesOf, type Series } from '../../../src-shared/click-interval.ts';
import type { ClickKind } from '../../../src-shared/click.ts';
import type { Recording } from '../../../src-shared/recording.ts';
import type { Whale } from '../../../src-shared/whale.ts';
import { secondsAt, type ClickResult, type Train } from './dive-results.ts';

/** Often only the start of a creak is heard. Two quick clicks, though, may be two whales. */
export const FEWEST_CREAK_CLICKS = 3;

/** Also gives each click its `train` and `intervalS`. */
export function joinIntoTrains(clicks: ClickResult[], whales: Whale[], recording: Recording): Train[] {
  const open = new Map<unknown, { whale: Whale } & Partial<Record<Series, Train>>>(
    whales.map((whale) => [whale.id, { whale }]),
  );
  const trains: Train[] = [];
  for (const click of clicks) {
    const { identity, kind, onsetSample } = click.mark;
    const own = open.get(identity);
    if (!own) continue;
    const series = seriesOf(kind);
    let train = own[series];
    const earlier = train?.clicks[train.clicks.length - 1].mark.onsetSample ?? -Infinity;
    if (train && earlier >= earliestPredecessor(onsetSample, series, recording)) {
      click.intervalS = secondsAt(onsetSample - earlier, recording.sampleRate);
    } else {
      train = own[series] = { number: trains.length + 1, whale: own.whale, clicks: [] };
      trains.push(train);
    }
    train.clicks.push(click);
    click.train = train;
  }
  return trains;
}

export const ofKind = (clicks: ClickResult[], kind: ClickKind): ClickResult[] =>
  clicks.filter(({ mark }) => mark.kind === kind);

/** `creak` only for a creak that no usual click leads into. */
export function kindOfTrain({ clicks }: Train): ClickKind {
  return clicks.some(({ mark }) => mark.kind === 'usual') ? 'usual' : clicks[0].mark.kind;
}

/** Between neighbouring clicks of the train's own kind, so that a creak does not shorten the usual interval. */
export function intervalsOf(train: Train): number[] {
  const [{ clicks }, kind] = [train, kindOfTrain(train)];
  return clicks.flatMap(({ mark, intervalS }, i) =>
    intervalS !== null && mark.kind === kind && clicks[i - 1].mark.kind === kind ? [intervalS] : [],
  );
}

/** A creak is faint and loses clicks, which makes others look usual. Only this many usual clicks in a row end it. */
const USUAL_CLICKS_AFTER_CREAK = 3;

export function creaksOf({ clicks }: Train): { creaks: ClickResult[][]; endsInCreak: boolean } {
  const bursts: ClickResult[][] = [];
  let usualSince = Infinity;
  for (const click of clicks) {
    if (click.mark.kind !== 'creak') usualSince++;
    else {
      if (usualSince >= USUAL_CLICKS_AFTER_CREAK) bursts.push([]);
      bursts[bursts.length - 1].push(click);
      usualSince = 0;
    }
  }
  const creaks = bursts.filter(({ length }) => length >= FEWEST_CREAK_CLICKS);
  return { creaks, endsInCreak: usualSince < USUAL_CLICKS_AFTER_CREAK && creaks.at(-1) === bursts.at(-1) };
}
