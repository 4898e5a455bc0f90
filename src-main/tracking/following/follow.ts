// Puts a stretch's runs and its detections together: runs add the clicks that the detector missed, and settle kinds.
import { onsetOf, type ClickKind, type Detection } from '../../../src-shared/click.ts';
import { between } from '../../../src-shared/sorted-search.ts';
import type { Envelope } from '../../signal/detection/envelope.ts';
import { BODY_MS } from '../../signal/detection/rises.ts';
import { findRuns, placesOf } from './find-runs.ts';
import { tieLateEchoes } from './late-echoes.ts';
import type { LowBand } from './low-band.ts';
import { findShadows, isMachine, leadersOf, withoutShadows } from './shadows.ts';
import { Sounds } from './sounds.ts';
import type { Beat } from './trail.ts';

const CREAK_BELOW_MS = 220;
/** What only the rhythm vouches for, within another whale's click, may be just one of that click's pulses. */
const HIDDEN = { belonging: 0.88, belowEvidence: 3 };

/** Fitted to how often beats were right on simulated dives. */
const chanceOf = (evidence: number) => 1 / (1 + Math.exp(-0.8 * (evidence + 2.5)));

export interface RunClick {
  sound: Detection;
  beat: Beat;
  belonging: number;
}

function kindInTrain(band: LowBand, run: Beat[], index: number): ClickKind {
  const next = Math.min(run.length - 1, index + 1);
  return (run[next].at - run[next - 1].at) / run[next].steps < band.samplesIn(CREAK_BELOW_MS) ? 'creak' : 'usual';
}

/** Every sound in time order, and the runs among them. */
export function follow(
  envelope: Envelope,
  band: LowBand,
  detections: Detection[],
): { sounds: Detection[]; runs: RunClick[][] } {
  const { trains, codas, slow } = findRuns(band, detections);
  const machines = trains.filter((run) => isMachine(band, run));
  const distinct = [...trains.filter((run) => !machines.includes(run)), ...codas, ...slow];
  const echoes = findShadows(band, distinct);
  const unexplained = distinct.filter((run) => withoutShadows(run, echoes).length > 0);
  const leaders = leadersOf(band, unexplained, placesOf(band, detections, ['usual']));
  const animals = [...distinct, ...leaders];
  const shadows = leaders.length > 0 ? findShadows(band, animals) : echoes;
  const own = animals
    .map((run) => ({
      run: withoutShadows(run, shadows),
      kind: codas.includes(run) ? ('coda' as const) : slow.includes(run) ? ('slow' as const) : undefined,
    }))
    .filter(({ run }) => run.length > 1);

  const sounds = new Sounds(envelope, band, detections);
  const soundOf = new Map<Beat, Detection>();
  const beats = own.flatMap(({ run, kind }) =>
    run.map((beat, index) => ({ run, beat, index, kind: kind ?? kindInTrain(band, run, index) })),
  );
  // Where two runs meet on one detection, it goes to the one that it is more like.
  for (const { run, beat, index, kind } of beats.sort((a, b) => b.beat.likeness - a.beat.likeness)) {
    const sound = sounds.claim(run, index, kind);
    if (sound) soundOf.set(beat, sound);
  }
  for (const { run, beat, index } of beats) {
    const sound = soundOf.get(beat);
    const neighbours = [index - 1, index + 1].flatMap((i) => soundOf.get(run[i]) ?? []);
    if (sound) soundOf.set(beat, sounds.directArrivalOf(sound, neighbours));
  }

  for (const beat of machines.flat()) Object.assign(sounds.at(beat) ?? {}, { kind: 'noise', echoOfSample: null });
  for (const [beat, leader] of shadows) {
    const click = soundOf.get(leader);
    if (click) Object.assign(sounds.at(beat) ?? {}, { kind: 'echo', echoOfSample: click.onsetSample });
  }
  const followed = [...soundOf.values()].map(onsetOf).sort((a, b) => a - b);
  const body = envelope.samplesIn(BODY_MS);
  const belongingOf = ({ evidence }: Beat, sound: Detection) => {
    const isCovered = between(followed, sound.onsetSample - body, sound.onsetSample + body, Number).length > 1;
    const isHidden = isCovered && (sounds.isAdded(sound) || evidence < HIDDEN.belowEvidence);
    return Math.min(isHidden ? HIDDEN.belonging : 1, chanceOf(evidence));
  };
  const runs = own.map(({ run }) =>
    run.flatMap((beat) => {
      const sound = soundOf.get(beat);
      return sound ? [{ sound, beat, belonging: belongingOf(beat, sound) }] : [];
    }),
  );
  const settled = sounds.settled();
  tieLateEchoes(
    envelope,
    settled,
    runs.map((run) => run.map(({ sound }) => sound)),
  );
  return { sounds: settled, runs };
}
