import { dbToPower, maxIn, powerToDb } from '../statistics.ts';
import type { Envelope } from './envelope.ts';

/** The longest inter-pulse interval, of the largest males. */
export const BODY_MS = 10;
const JUMP_DB = 6;
const ATTACK_FRAMES = 3;
const BACKGROUND = { ms: 20, quantile: 0.25 };
// Lossy codecs smear a loud click backwards in time, about 30 dB down.
const PRECURSOR_DB = 26;
const QUIET = { forMs: 20, belowDb: 6 };

/** A sudden increase of sound: a click's onset, one of its later pulses, an echo, or a snap. */
export interface Rise {
  frame: number;
  /** The loudest power just after the rise. */
  levelDb: number;
  /** The loudest power over a whole click's length after it. */
  peakDb: number;
  onsetSample: number;
  /** Nothing of a similar level came shortly before. */
  startsFromQuiet: boolean;
}

export const frameOf = (rise: Rise): number => rise.frame;

export function findRises(envelope: Envelope, thresholdDb: number): Rise[] {
  const { power } = envelope;
  const [threshold, jump, precursor, quiet] = [thresholdDb, JUMP_DB, PRECURSOR_DB, QUIET.belowDb].map(dbToPower);
  const backgroundFrames = envelope.framesIn(BACKGROUND.ms);
  const bodyFrames = envelope.framesIn(BODY_MS);
  const quietFrames = envelope.framesIn(QUIET.forMs);
  const rises: Rise[] = [];
  for (
    let frame = envelope.nextAbove(0, threshold);
    frame < power.length;
    frame = envelope.nextAbove(frame + 1, threshold)
  ) {
    const floor = envelope.floorAt(frame);
    const before = frame < 5 ? floor : (power[frame - 3] + power[frame - 5] + power[frame - 2]) / 3;
    if (power[frame] < jump * before) continue;
    const peak = maxIn(power, frame, frame + ATTACK_FRAMES);
    const bodyPeak = maxIn(power, frame, frame + bodyFrames);
    if (bodyPeak > precursor * peak) continue;
    if (frame >= backgroundFrames) {
      // Reverberation is a noise floor too, for as long as it lasts.
      let clearOf = 0;
      for (let i = frame - backgroundFrames; i < frame; i++) clearOf += Number(threshold * power[i] <= peak);
      if (clearOf <= BACKGROUND.quantile * backgroundFrames) continue;
    }
    rises.push({
      frame,
      levelDb: powerToDb(peak),
      peakDb: powerToDb(bodyPeak),
      onsetSample: onsetSampleOf(envelope, frame, peak),
      startsFromQuiet: quiet * maxIn(power, frame - quietFrames, frame - 2) < peak,
    });
    frame += ATTACK_FRAMES;
  }
  return rises;
}

/** The first sample of a rise that stands clear of the sound before it. */
function onsetSampleOf({ samples, power, frameSamples }: Envelope, frame: number, peak: number): number {
  const before = frame < 3 ? 0 : power[frame - 3];
  const threshold = Math.min(power[frame], Math.max(0.25 * peak, 9 * before));
  let sample = Math.max(0, frame - 1) * frameSamples;
  while (sample < (frame + 1) * frameSamples && samples[sample] ** 2 < threshold) sample++;
  return sample;
}
