// A whale's clicks from pause to pause. Unlike the tracker's runs, trains follow the labels and any method's assignments.
import type { ClickKind } from '../../../src-shared/click.ts';
import { segmentAt, type Recording } from '../../../src-shared/recording.ts';
import type { Whale } from '../../../src-shared/whale.ts';
import { secondsAt, type ClickResult, type Train } from './dive-results.ts';

/**
 * The longest silence within a train. Usual clicks are up to 2 s apart, so one may be missed, while pauses last 6 s or
 * more (Wahlberg 2002). A coda's clicks are up to 0.5 s apart, and slow clicks up to 8 s.
 */
export const LONGEST_INTERVAL_S = { usual: 5, coda: 1, slow: 10 };
/** Often only the start of a creak is heard. Two quick clicks, though, may be two whales. */
export const FEWEST_CREAK_CLICKS = 3;

/** A creak continues the usual clicks that lead into it. */
const seriesOf = (kind: ClickKind) => (kind === 'coda' || kind === 'slow' ? kind : 'usual');

/** Also gives each click its `train` and `intervalS`. */
export function joinIntoTrains(clicks: ClickResult[], whales: Whale[], recording: Recording): Train[] {
  const open = new Map<unknown, { whale: Whale } & Partial<Record<ReturnType<typeof seriesOf>, Train>>>(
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
    const intervalS = secondsAt(onsetSample - earlier, recording.sampleRate);
    if (
      train &&
      intervalS <= LONGEST_INTERVAL_S[series] &&
      earlier >= segmentAt(recording, onsetSample).span.startSample
    ) {
      click.intervalS = intervalS;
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
