import type { Detection } from '../../../src-shared/click.ts';
import type { Recording, SampleRange } from '../../../src-shared/recording.ts';
import { CONTEXT_MS, detect } from '../../signal/detection/detect.ts';
import { peaksOf } from '../../signal/peaks.ts';
import { readEnvelope } from './read-envelope.ts';
import { withReader } from './reader.ts';

/** The range starts on the detector's grid, and `binSamples` divides that grid. */
export async function detectStretch(task: {
  recording: Recording;
  range: SampleRange;
  binSamples: number;
}): Promise<{ detections: Detection[]; peaks: Float32Array }> {
  const { recording, range, binSamples } = task;
  const isInside = (sample: number) => sample >= range.startSample && sample < range.endSample;
  const peaks = new Float32Array(2 * Math.ceil((range.endSample - range.startSample) / binSamples));
  const keepPeaks = (block: Float32Array, startSample: number) => {
    if (isInside(startSample))
      peaks.set(peaksOf(block, binSamples), (2 * (startSample - range.startSample)) / binSamples);
  };
  const { envelope, firstSample } = await withReader(recording, (reader) =>
    readEnvelope(reader, range, CONTEXT_MS, keepPeaks),
  );
  const detections = detect(envelope)
    .filter(({ onsetSample }) => isInside(firstSample + onsetSample))
    .map((detection) => ({
      ...detection,
      onsetSample: firstSample + detection.onsetSample,
      echoOfSample: detection.echoOfSample === null ? null : firstSample + detection.echoOfSample,
    }));
  return { detections, peaks };
}
