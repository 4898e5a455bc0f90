// The commands that start from audio.
import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import type { ImportChoices } from '../../../src-shared/importing.ts';
import { InputError, messageOf } from '../../../src-shared/input-error.ts';
import type { Recording, SampleRange } from '../../../src-shared/recording.ts';
import { clockTime, counted } from '../../../src-shared/wording.ts';
import { describeRecording } from '../../audio/describe-recording.ts';
import { labelsIn } from '../../exchange/label-table.ts';
import { checkDestination } from '../../exchange/write-whole.ts';
import type { Job } from '../../jobs/job.ts';
import { assignWhales } from '../../operations/assign-whales.ts';
import { countWhaleClicks, detectClicks } from '../../operations/detect-clicks.ts';
import { correctStart, type StartCorrection } from '../../operations/dives.ts';
import { changeSettings } from '../../operations/edits.ts';
import { exportFile } from '../../operations/export.ts';
import { importLabels, refuseUnmatched } from '../../operations/import-labels.ts';
import { readLabelFiles } from '../../operations/label-files.ts';
import { recordChecksums } from '../../operations/locate-audio.ts';
import { marksOf } from '../../operations/mark-times.ts';
import { openProjectOf, saveCopy } from '../../operations/project-files.ts';
import { Project } from '../../project/project.ts';
import { runJob } from './run-job.ts';
import type { SettingOptions } from './setting-options.ts';

export interface DetectOptions extends StartCorrection {
  out: string;
  channel: number;
  project?: string;
  dive?: string;
}

export interface AssignOptions extends DetectOptions, ImportChoices {
  labels?: string[];
  skipUnmatched?: boolean;
  model?: string;
}

const pathsOf = ({ files }: Recording) => files.map(({ path }) => path);

type Step = (project: Project, job: Job) => Promise<string>;

/** Detects, takes the steps, and only then writes the table and any new project. So a failure leaves no new file. */
async function runBatch(
  recording: Recording,
  options: DetectOptions,
  settings: SettingOptions,
  stepsFor: (recording: Recording) => Step[],
  onFailure?: (range: SampleRange, error: unknown) => void,
): Promise<void> {
  const { out, project: projectPath } = options;
  if (projectPath && resolve(projectPath) === resolve(out)) {
    throw new InputError('--out and --project name the same file. Give each its own.');
  }
  const [existing, wanted] = projectPath && existsSync(projectPath) ? [projectPath] : [undefined, projectPath];
  if (wanted) checkDestination(wanted);
  const project = existing
    ? openProjectOf(recording, existing, options.dive)
    : Project.inMemory(recording, options.dive);
  const summary = await runJob(async (job) => {
    correctStart(project, options);
    const steps = stepsFor(project.recording);
    changeSettings(project, settings);
    await detectClicks(project, job, { onFailure });
    if (projectPath) await recordChecksums(project);
    const lines = [...project.recording.notices, `Found ${counted(countWhaleClicks(project), 'click')}.`];
    for (const step of steps) lines.push(await step(project, job));
    if (wanted) saveCopy(project, wanted);
    return [...lines, await exportFile(project, { format: 'clicks', path: out }, job)];
  }).finally(() => project.close());
  console.error(summary.filter(Boolean).join('\n'));
}

/** A survey's bad files are left out, and the command fails only after it has written the rest. */
export async function detect(audio: string[], options: DetectOptions): Promise<void> {
  const failures: Error[] = [];
  const recording = await describeRecording(audio, options.channel, failures);
  checkDestination(options.out, [...audio, ...pathsOf(recording)]);
  function leaveOut({ startSample, endSample }: SampleRange, error: unknown): void {
    const [from, to] = [startSample, endSample].map((sample) => clockTime(sample / recording.sampleRate));
    console.error(`Left out from ${from} to ${to}: ${messageOf(error)}`);
    failures.push(new Error(messageOf(error)));
  }
  // A project would remember the stretch as searched, though its drive may only have been away.
  const isSurvey = recording.files.length > 1 && options.project === undefined;
  await runBatch(recording, options, {}, () => [], isSurvey ? leaveOut : undefined);
  if (failures.length > 0)
    throw new InputError(
      `The table lacks ${counted(failures.length, 'file or stretch', 'files or stretches')}, named above.`,
    );
}

export async function assign(audio: string[], options: AssignOptions, settings: SettingOptions): Promise<void> {
  const { labels = [], model, skipUnmatched } = options;
  if (labels.length === 0 && model === undefined)
    throw new InputError('Give the labelled clicks with --labels, or a saved model with --model.');
  if (model !== undefined && Object.keys(settings).length > 0) {
    throw new InputError('A saved model brings its own method and settings. Leave them out, or leave out --model.');
  }
  const recording = await describeRecording(audio, options.channel);
  const tables = readLabelFiles(labels).map((file) => labelsIn(file, options));
  const assigning =
    model === undefined ? assignWhales : (await import('../../operations/model-files.ts')).modelApplier(model);
  checkDestination(options.out, [...pathsOf(recording), ...labels, ...(model === undefined ? [] : [model])]);
  await runBatch(recording, options, settings, (timeline) => {
    const marks = tables.map((table) => marksOf(table, timeline));
    // Rows outside the audio are refused before any of it is read.
    if (!skipUnmatched) refuseUnmatched(marks.flatMap(({ readings }) => readings[0].strays));
    const importing: Step = (project, job) => importLabels(project, marks, job, skipUnmatched);
    return marks.length > 0 ? [importing, assigning] : [assigning];
  });
}
