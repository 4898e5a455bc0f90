import { between } from '../../../src-shared/sorted-search.ts';
import { slidingCorrelation } from '../correlation.ts';
import { powerToDb, sum } from '../statistics.ts';
import type { Arrival } from './arrivals.ts';
import type { Envelope } from './envelope.ts';
import { BODY_MS, type Rise } from './rises.ts';

const BRIEF = { ms: 2, laterShare: 0.1, audibleTail: 8 };
const TONAL = { ms: 3, fromLagMs: 0.15, toLagMs: 0.4, likeness: 0.8 };
const FAINT_DB = 17;
const USUAL = { shortestIntervalMs: 350, tolerance: 0.07, levelDifferenceDb: 4, beats: 3 };
const CREAK = { longestIntervalMs: 150, tolerance: 0.2, levelDifferenceDb: 6, beats: 6 };

/** A snap is over at once, while a sperm whale's head rings for several milliseconds. */
function isBrief(envelope: Envelope, rise: Rise): boolean {
  const excess = (fromMs: number, toMs: number) => {
    const power = envelope.power.subarray(rise.frame + envelope.framesIn(fromMs), rise.frame + envelope.framesIn(toMs));
    return sum(power) - 1.3 * power.length * envelope.floorAt(rise.frame);
  };
  const audibleTail = BRIEF.audibleTail * envelope.framesIn(BODY_MS) * envelope.floorAt(rise.frame);
  return excess(BRIEF.ms, BODY_MS) < Math.min(audibleTail, BRIEF.laterShare * excess(0, BODY_MS));
}

/** A bubble or a knock on the hull rings at one pitch, so it matches itself half a cycle later. A click is broadband. */
function isTonal(envelope: Envelope, { onsetSample }: Rise): boolean {
  const end = onsetSample + envelope.samplesIn(TONAL.ms);
  const scores = slidingCorrelation(
    envelope.samples.subarray(onsetSample, end),
    envelope.samples.subarray(
      onsetSample + envelope.samplesIn(TONAL.fromLagMs),
      end + envelope.samplesIn(TONAL.toLagMs),
    ),
  );
  return scores.some((score) => Math.abs(score) > TONAL.likeness);
}

/** Whether an arrival's twins fall on the beats of one steady interval. */
function keepsUsualRhythm(envelope: Envelope, { rise, twins }: Arrival): boolean {
  const offsets = twins
    .filter((twin) => Math.abs(twin.rise.peakDb - rise.peakDb) < USUAL.levelDifferenceDb)
    .map((twin) => twin.rise.frame - rise.frame);
  return offsets.map(Math.abs).some((interval) => {
    const beats = offsets.map((offset) => offset / interval).filter((beat) => Math.abs(beat) > 0.5);
    const onBeat = beats.filter(
      (beat) => Math.abs(beat - Math.round(beat)) < USUAL.tolerance * Math.sqrt(Math.abs(beat)),
    );
    return (
      interval >= envelope.framesIn(USUAL.shortestIntervalMs) &&
      onBeat.length >= Math.min(USUAL.beats, Math.max(2, twins.length))
    );
  });
}

/** Whether an arrival is one of a quick, even series. */
export function isInCreak(envelope: Envelope, arrivals: Arrival[], arrival: Arrival): boolean {
  const alike = (fromFrame: number, toFrame: number) =>
    between(arrivals, fromFrame, toFrame, ({ rise }) => rise.frame)
      .filter(
        (other) => other !== arrival && Math.abs(other.rise.levelDb - arrival.rise.levelDb) < CREAK.levelDifferenceDb,
      )
      .map(({ rise }) => rise.frame);
  const beatsFrom = (start: number, firstStep: number) => {
    let [frame, step, beats] = [start, firstStep, 0];
    for (; beats < CREAK.beats; beats++) {
      const slack = CREAK.tolerance * Math.abs(step);
      const next = alike(frame + step - slack, frame + step + slack).at(0);
      if (next === undefined) break;
      [frame, step] = [next, next - frame];
    }
    return beats;
  };
  const { frame } = arrival.rise;
  const longest = envelope.framesIn(CREAK.longestIntervalMs);
  return alike(frame - longest, frame + longest).some(
    (other) => beatsFrom(frame, other - frame) + beatsFrom(frame, frame - other) >= CREAK.beats,
  );
}

/** A steady rhythm marks a whale. Without one, a sound must at least be clear, lasting and broadband. */
export function kindOf(envelope: Envelope, arrival: Arrival): 'usual' | 'noise' {
  if (keepsUsualRhythm(envelope, arrival)) return 'usual';
  const { rise } = arrival;
  const snrDb = rise.peakDb - powerToDb(envelope.floorAt(rise.frame));
  return snrDb < FAINT_DB || isBrief(envelope, rise) || isTonal(envelope, rise) ? 'noise' : 'usual';
}
