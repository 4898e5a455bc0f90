import { isWhaleSound } from '../../src-shared/click.ts';
import { InputError } from '../../src-shared/input-error.ts';
import type { SampleRange } from '../../src-shared/recording.ts';
import { inOrder, type Job } from '../jobs/job.ts';
import type { StretchFindings } from '../jobs/tasks/detect-stretch.ts';
import { insertClicks, listClicks } from '../project/clicks.ts';
import type { Project } from '../project/project.ts';
import { extendRun, runAt } from '../project/runs.ts';
import { detectedUpTo, insertStretch } from '../project/stretches.ts';
import { gridSamplesAt } from '../signal/detection/envelope.ts';

// Long enough that the context read twice is a small share, short enough for a worker to hold.
const STRETCH = { samples: 2 ** 23, shortestS: 30 };
const PEAKS_PER_GRID = 64;

/** The width of a stored peak: about 8 ms. */
export const peakSamplesAt = (sampleRate: number): number => gridSamplesAt(sampleRate) / PEAKS_PER_GRID;

export function isFullyDetected(project: Project): boolean {
  return detectedUpTo(project.db) >= project.recording.frames;
}

function storeClicks({ db }: Project, { sounds, runs }: StretchFindings): void {
  const ids = insertClicks(db, sounds, 'detected');
  const idAt = new Map(sounds.map(({ onsetSample }, i) => [onsetSample, ids[i]]));
  const continued = new Set<number>();
  for (const { earlierSamples, members, pieces } of runs) {
    const clicks = members.map(({ onsetSample, belonging }) => ({ clickId: idAt.get(onsetSample) ?? NaN, belonging }));
    const earlier = runAt(db, earlierSamples);
    const runId = earlier === undefined || continued.has(earlier) ? clicks[0].clickId : earlier;
    continued.add(runId);
    extendRun(db, runId, clicks, pieces);
  }
}

/** Saves each stretch as it is done, so that an interrupted job goes on from where it stopped. */
export async function detectClicks(project: Project, job: Job, stretchSamples = STRETCH.samples): Promise<void> {
  const { recording, db } = project;
  const { sampleRate, frames } = recording;
  const [grid, binSamples] = [gridSamplesAt(sampleRate), peakSamplesAt(sampleRate)];
  const step = grid * Math.ceil(Math.max(stretchSamples, STRETCH.shortestS * sampleRate) / grid);
  const ranges: SampleRange[] = [];
  for (let start = detectedUpTo(db); start < frames; start += step) {
    ranges.push({ startSample: start, endSample: Math.min(frames, start + step) });
  }
  await inOrder(
    job,
    'Detecting clicks',
    ranges,
    (range) => job.pool.run('detectStretch', { recording, range, binSamples }, job.signal),
    (findings, range) =>
      project.store('clicks', () => {
        insertStretch(db, { ...range, binSamples, peaks: findings.peaks });
        storeClicks(project, findings);
      }),
  );
}

/** How many whale clicks were detected; none is an error. */
export function countWhaleClicks(project: Project): number {
  const count = listClicks(project.db).filter(({ kind }) => isWhaleSound(kind)).length;
  if (count > 0) return count;
  const { files, channel, channels } = project.recording;
  const advice = channels > 1 ? 'Try another channel or recording' : 'Check that it is the right recording';
  throw new InputError(
    `No clicks were found in ${channels > 1 ? `channel ${channel} of ` : ''}${files[0].path}. ${advice}.`,
  );
}
