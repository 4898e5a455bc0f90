import type { Detection } from '../../../src-shared/click.ts';
import type { Recording } from '../../../src-shared/recording.ts';
import { measureSound } from '../../signal/detection/detect.ts';
import { BODY_MS } from '../../signal/detection/rises.ts';
import { argMax } from '../../signal/statistics.ts';
import { readEnvelope } from './read-envelope.ts';
import { withReader } from './reader.ts';

const ONSET_SHARE_OF_PEAK = 0.25;

/** Measures the loudest sound within `reach` samples of a place, timed at its first pulse. */
export function findOnset(task: { recording: Recording; sample: number; reach: number }): Promise<Detection> {
  const { recording, sample, reach } = task;
  const range = { startSample: Math.max(0, sample - reach), endSample: Math.min(recording.frames, sample + reach + 1) };
  return withReader(recording, async (reader) => {
    const { envelope, firstSample } = await readEnvelope(reader, range, 2 * BODY_MS);
    const [from, body] = [Math.max(0, range.startSample - firstSample), envelope.samplesIn(BODY_MS)];
    const sizes = envelope.samples.subarray(from, range.endSample - firstSample).map(Math.abs);
    const peak = argMax(sizes);
    const onset = from + sizes.findIndex((size, i) => i > peak - body && size >= ONSET_SHARE_OF_PEAK * sizes[peak]);
    return {
      onsetSample: firstSample + onset,
      kind: 'usual',
      echoOfSample: null,
      ...measureSound(envelope, onset, onset + body),
    };
  });
}
