import type { Recording } from '../../../src-shared/recording.ts';
import type { Envelope } from '../../signal/detection/envelope.ts';
import { LowBand, LowBandMaker } from '../../tracking/following/low-band.ts';
import { readEnvelope, type GriddedRange } from './read-envelope.ts';
import { withReader } from './reader.ts';

let kept: LowBandMaker | undefined;

/** Both bands of a range and its context, from one reading of the audio. The next call overwrites them. */
export async function readStretch(
  recording: Recording,
  range: GriddedRange,
  contextMs: number,
  onBlock?: (block: Float32Array, startSample: number) => void,
): Promise<{ envelope: Envelope; band: LowBand; firstSample: number }> {
  const maker = (kept = kept?.sampleRate === recording.sampleRate ? kept : new LowBandMaker(recording.sampleRate));
  const read = await withReader(recording, (reader) =>
    readEnvelope(reader, range, contextMs, {
      begin: (length) => maker.restart(length),
      add(block, startSample) {
        onBlock?.(block, startSample);
        maker.add(block);
      },
    }),
  );
  return { ...read, band: new LowBand(maker.samples, recording.sampleRate) };
}
