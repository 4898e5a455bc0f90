import { isWhaleSound, onsetOf } from '../../src-shared/click.ts';
import { PREVIEW_S } from '../../src-shared/detection.ts';
import { InputError } from '../../src-shared/input-error.ts';
import type { SampleRange } from '../../src-shared/recording.ts';
import type { Job } from '../jobs/job.ts';
import type { Project } from '../project/project.ts';
import { saveThresholdDb } from '../project/stretches.ts';
import { peakSamplesAt } from './detect-clicks.ts';
import { detectionRanges } from './detection-ranges.ts';

/** The onsets of the whale clicks that a threshold would find in a range. Nothing is saved. */
export async function previewThreshold(
  { recording }: Project,
  view: SampleRange,
  thresholdDb: number,
  job: Job,
): Promise<number[]> {
  const { startSample, endSample } = view;
  if (endSample - startSample > PREVIEW_S * recording.sampleRate) {
    throw new InputError(`Zoom in to ${PREVIEW_S / 60} minutes or less to see a preview.`);
  }
  const binSamples = peakSamplesAt(recording.sampleRate);
  const findings = await Promise.all(
    detectionRanges(recording)
      .filter((range) => range.startSample < endSample && range.endSample > startSample)
      .map((range) => job.pool.run('detectStretch', { recording, range, binSamples, thresholdDb }, job.signal)),
  );
  return findings
    .flatMap(({ sounds }) => sounds.filter(({ kind }) => isWhaleSound(kind)).map(onsetOf))
    .filter((sample) => sample >= startSample && sample < endSample);
}

/** The recording then counts as not yet searched. */
export function changeThreshold({ db, history }: Project, thresholdDb: number): void {
  history.edit(`detect again at ${thresholdDb} dB`, () => saveThresholdDb(db, thresholdDb));
}
