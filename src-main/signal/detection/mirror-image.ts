import { slidingCorrelation } from '../correlation.ts';
import type { Envelope } from './envelope.ts';
import type { Rise } from './rises.ts';

const COMPARED_MS = 3;
const SEARCH_MS = 0.25;
const LEAST_LIKENESS = 0.5;

/** The sea surface turns a sound upside down, which neither a later pulse nor another whale's click does. */
export function isMirrorImage(envelope: Envelope, click: Rise, later: Rise): boolean {
  const [length, search] = [envelope.samplesIn(COMPARED_MS), envelope.samplesIn(SEARCH_MS)];
  const { samples } = envelope;
  const scores = slidingCorrelation(
    samples.subarray(click.onsetSample, click.onsetSample + length),
    samples.subarray(later.onsetSample - search, later.onsetSample + search + length),
  );
  let [upright, inverted] = [0, 0];
  for (const score of scores) {
    upright = Math.max(upright, score);
    inverted = Math.max(inverted, -score);
  }
  return inverted >= LEAST_LIKENESS && inverted > upright;
}
