import type { Detection } from '../../../src-shared/click.ts';
import type { Recording, SampleRange } from '../../../src-shared/recording.ts';
import { CONTEXT_MS, detect, measureSound } from '../../signal/detection/detect.ts';
import { detectionFilter, Envelope, gridSamplesAt } from '../../signal/detection/envelope.ts';
import { BODY_MS } from '../../signal/detection/rises.ts';
import { peaksOf } from '../../signal/peaks.ts';
import { readerOf } from './reader.ts';

// Reused, since fresh memory of this size costs more than the filtering.
let buffer = new Float32Array(0);

/** The envelope of a range and `contextMs` around it. Each block is shown to `onBlock` before it is filtered. */
async function readEnvelope(
  recording: Recording,
  range: SampleRange,
  contextMs: number,
  onBlock?: (block: Float32Array, startSample: number) => void,
): Promise<{ envelope: Envelope; firstSample: number }> {
  const { sampleRate, frames } = recording;
  const grid = gridSamplesAt(sampleRate);
  const context = (contextMs * sampleRate) / 1000;
  const firstSample = Math.max(0, grid * Math.floor((range.startSample - context) / grid));
  const length = Math.min(frames, grid * Math.ceil((range.endSample + context) / grid)) - firstSample;
  if (buffer.length < length) buffer = new Float32Array(length + Math.ceil(context) + grid);
  const samples = buffer.subarray(0, length);
  const [reader, filter] = [readerOf(recording), detectionFilter(sampleRate)];
  for (let start = 0; start < length; start += grid) {
    const block = samples.subarray(start, start + grid);
    await reader.read(firstSample + start, block);
    onBlock?.(block, firstSample + start);
    if (start === 0) filter.settle(block[0]);
    filter.apply(block);
  }
  return { envelope: new Envelope(samples, sampleRate), firstSample };
}

/** The range starts on the detector's grid, and `binSamples` divides that grid. */
export async function detectStretch(task: {
  recording: Recording;
  range: SampleRange;
  binSamples: number;
}): Promise<{ detections: Detection[]; peaks: Float32Array }> {
  const { recording, range, binSamples } = task;
  const isInside = (sample: number) => sample >= range.startSample && sample < range.endSample;
  const peaks = new Float32Array(2 * Math.ceil((range.endSample - range.startSample) / binSamples));
  const { envelope, firstSample } = await readEnvelope(recording, range, CONTEXT_MS, (block, startSample) => {
    if (isInside(startSample))
      peaks.set(peaksOf(block, binSamples), (2 * (startSample - range.startSample)) / binSamples);
  });
  const detections = detect(envelope)
    .filter(({ onsetSample }) => isInside(firstSample + onsetSample))
    .map((detection) => ({
      ...detection,
      onsetSample: firstSample + detection.onsetSample,
      echoOfSample: detection.echoOfSample === null ? null : firstSample + detection.echoOfSample,
    }));
  return { detections, peaks };
}

/** Measures whatever sounds at each onset, as if a click had been detected there. */
export async function measureSounds(task: { recording: Recording; onsets: number[] }): Promise<Detection[]> {
  const sounds: Detection[] = [];
  for (const onsetSample of task.onsets) {
    const range = { startSample: onsetSample, endSample: onsetSample + 1 };
    const { envelope, firstSample } = await readEnvelope(task.recording, range, 2 * BODY_MS);
    const from = onsetSample - firstSample;
    const measures = measureSound(envelope, from, from + envelope.samplesIn(BODY_MS));
    sounds.push({ onsetSample, kind: 'usual', echoOfSample: null, ...measures });
  }
  return sounds;
}
