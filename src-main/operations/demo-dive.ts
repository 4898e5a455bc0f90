import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Recording } from '../../src-shared/recording.ts';
import { describeRecording } from '../audio/describe-recording.ts';
import { diveFiles } from '../exchange/simulated-dive.ts';
import type { Job } from '../jobs/job.ts';

const DEMO = { scenario: { whales: 2, minutes: 5 }, seed: 2 };

const demoFolder = (home: string) => join(home, 'demo');

/** Each whale's first 50 clicks, as the simulator knows them. */
export const demoLabelsPath = (home: string): string => diveFiles(demoFolder(home)).labels;

/** The demo dive, simulated on first use. */
export async function demoRecording(home: string, job: Job): Promise<Recording> {
  const folder = demoFolder(home);
  const files = diveFiles(folder);
  if (!Object.values(files).every((path) => existsSync(path))) {
    job.report({ title: 'Simulating a dive', done: 0 });
    await job.pool.run('simulate', { folder, ...DEMO }, job.signal);
  }
  return { ...(await describeRecording([files.audio])), simulated: true };
}
