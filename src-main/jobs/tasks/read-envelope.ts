import { segmentAt, type SampleRange } from '../../../src-shared/recording.ts';
import type { RecordingReader } from '../../audio/recording-reader.ts';
import { detectionFilter, Envelope, gridSamplesAt } from '../../signal/detection/envelope.ts';
import { clamp } from '../../signal/statistics.ts';

/** `gridSample` is any point of the detector's grid. Without it, the grid starts where the unbroken audio does. */
export type GriddedRange = SampleRange & { gridSample?: number };

// Reused, since fresh memory of this size costs more than the filtering.
let buffer = new Float32Array(0);

/**
 * The envelope of a range and `contextMs` around it, as far as the audio is unbroken. Each block is shown to the listener before it is filtered.
 * The next call overwrites its samples.
 */
export async function readEnvelope(
  reader: RecordingReader,
  range: GriddedRange,
  contextMs: number,
  listener?: { begin(length: number): void; add(block: Float32Array, startSample: number): void },
): Promise<{ envelope: Envelope; firstSample: number }> {
  const { sampleRate } = reader.recording;
  const { span } = segmentAt(reader.recording, range.startSample);
  const grid = gridSamplesAt(sampleRate);
  const context = (contextMs * sampleRate) / 1000;
  const origin = range.gridSample ?? span.startSample;
  const onGrid = (sample: number, round: (steps: number) => number) =>
    clamp(origin + grid * round((sample - origin) / grid), span.startSample, span.endSample);
  // A range in a gap gets the last of the audio before it, and never the whole way there.
  const firstSample = onGrid(Math.min(range.startSample, span.endSample - 1) - context, Math.floor);
  const length = onGrid(range.endSample + context, Math.ceil) - firstSample;
  if (buffer.length < length) buffer = new Float32Array(length + Math.ceil(context) + grid);
  const samples = buffer.subarray(0, length);
  const filter = detectionFilter(sampleRate);
  listener?.begin(length);
  for (let start = 0; start < length; start += grid) {
    const block = samples.subarray(start, start + grid);
    await reader.read(firstSample + start, block);
    listener?.add(block, firstSample + start);
    if (start === 0) filter.settle(block[0]);
    filter.apply(block);
  }
  return { envelope: new Envelope(samples, sampleRate), firstSample };
}
