import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { InputError } from '../../../src-shared/input-error.ts';
import { defaultRecipe, type Method } from '../../../src-shared/model.ts';
import type { Recording } from '../../../src-shared/recording.ts';
import { counted } from '../../../src-shared/wording.ts';
import { describeRecording } from '../../audio/describe-recording.ts';
import { readLabelTable } from '../../exchange/label-table.ts';
import { checkDestination } from '../../exchange/write-whole.ts';
import type { Job } from '../../jobs/job.ts';
import { WorkerPool } from '../../jobs/worker-pool.ts';
import { assignWhales } from '../../operations/assign-whales.ts';
import { countWhaleClicks, detectClicks } from '../../operations/detect-clicks.ts';
import { exportClicks } from '../../operations/export-clicks.ts';
import { importLabels, marksOf } from '../../operations/import-labels.ts';
import { openProjectOf, saveCopy } from '../../operations/project-files.ts';
import { Project } from '../../project/project.ts';
import { installation } from '../installation.ts';
import { Progress } from './progress.ts';

export interface DetectOptions {
  out: string;
  channel: number;
  project?: string;
}

export interface AssignOptions extends DetectOptions {
  labels: string;
  method: Method;
}

/** Detects, does `work`, and only then writes the table and any new project. So a failure leaves no new file. */
async function runBatch(
  recording: Recording,
  { out, project: projectPath }: DetectOptions,
  work?: (project: Project, job: Job) => Promise<string[]>,
): Promise<void> {
  if (projectPath && resolve(projectPath) === resolve(out)) {
    throw new InputError('--out and --project name the same file. Give each its own.');
  }
  const [existing, wanted] = projectPath && existsSync(projectPath) ? [projectPath] : [undefined, projectPath];
  if (wanted) checkDestination(wanted);
  const project = existing ? openProjectOf(recording, existing) : Project.inMemory(recording);
  const progress = new Progress();
  const job = {
    pool: new WorkerPool(installation.workerFile),
    signal: new AbortController().signal,
    report: progress.report,
  };
  const summary: string[] = [];
  try {
    await detectClicks(project, job);
    summary.push(`Found ${counted(countWhaleClicks(project), 'click')}.`, ...((await work?.(project, job)) ?? []));
    if (wanted) saveCopy(project, wanted);
    summary.push(exportClicks(project, out));
  } finally {
    progress.clear();
    project.close();
    await job.pool.close();
  }
  console.error(summary.join('\n'));
}

export async function detect(audio: string[], options: DetectOptions): Promise<void> {
  const recording = await describeRecording(audio, options.channel);
  checkDestination(options.out);
  await runBatch(recording, options);
}

export async function assign(audio: string[], options: AssignOptions): Promise<void> {
  const recording = await describeRecording(audio, options.channel);
  const marks = marksOf(readLabelTable(options.labels), recording);
  checkDestination(options.out, [options.labels]);
  await runBatch(recording, options, async (project, job) => [
    await importLabels(project, marks, job),
    await assignWhales(project, defaultRecipe(options.method), job),
  ]);
}
