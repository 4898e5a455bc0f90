import type { Recording, SampleRange } from '../../../src-shared/recording.ts';
import { emptyColumns, foldPeaks } from '../../signal/peaks.ts';
import { peaksOf } from '../../signal/simd.ts';
import { withReader } from './reader.ts';

/** Peaks for each column of a view that is too close for the stored ones. */
export async function readColumns(task: {
  recording: Recording;
  range: SampleRange;
  columns: number;
}): Promise<Float32Array> {
  const samples = new Float32Array(task.range.endSample - task.range.startSample);
  await withReader(task.recording, (reader) => reader.read(task.range.startSample, samples));
  const columns = emptyColumns(task.columns);
  const columnsPerSample = task.columns / samples.length;
  const binSamples = Math.max(1, Math.floor(0.25 / columnsPerSample));
  foldPeaks(peaksOf(samples, binSamples), 0, binSamples * columnsPerSample, columns);
  return columns;
}
