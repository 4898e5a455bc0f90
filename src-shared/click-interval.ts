// What counts as the interval between two clicks of one whale, on screen and in the exports.
import type { ClickKind } from './click.ts';
import { segmentAt, type Recording } from './recording.ts';

/**
 * The longest silence within a train. Usual clicks are up to 2 s apart, so one may be missed, while pauses last 6 s or
 * more (Wahlberg 2002). A coda's clicks are up to 0.5 s apart, and slow clicks up to 8 s.
 */
export const LONGEST_INTERVAL_S = { usual: 5, coda: 1, slow: 10 };

export type Series = keyof typeof LONGEST_INTERVAL_S;

/** Intervals lie between clicks of one series. A creak continues the usual clicks that lead into it. */
export const seriesOf = (kind: ClickKind): Series => (kind === 'coda' || kind === 'slow' ? kind : 'usual');

/** The earliest onset that a click can follow on from, with no pause and no gap in the audio between them. */
export function earliestPredecessor(onsetSample: number, series: Series, recording: Recording): number {
  return Math.max(
    onsetSample - LONGEST_INTERVAL_S[series] * recording.sampleRate,
    segmentAt(recording, onsetSample).span.startSample,
  );
}
