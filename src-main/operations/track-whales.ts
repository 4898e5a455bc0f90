import type { Click } from '../../src-shared/click.ts';
import { InputError } from '../../src-shared/input-error.ts';
import type { ModelSummary } from '../../src-shared/model.ts';
import type { Recipe } from '../../src-shared/recipe.ts';
import { clockTime, counted } from '../../src-shared/wording.ts';
import type { Job } from '../jobs/job.ts';
import { listClicks } from '../project/clicks.ts';
import { labelsDigest, listLabels } from '../project/labels.ts';
import { replacePredictions, saveModel } from '../project/models.ts';
import type { Project } from '../project/project.ts';
import { loadPieces, loadRunMembers } from '../project/runs.ts';
import { listWhales } from '../project/whales.ts';
import type { TrackedClick } from '../tracking/identity/run-labels.ts';
import type { TrackInput } from '../tracking/track.ts';

const MOST_SLIPS_NAMED = 5;
const MOST_STRAYS = 3;

async function trackInput({ db, recording }: Project, seed: number, job: Job): Promise<TrackInput> {
  const labelOf = new Map(listLabels(db).map(({ clickId, identity }) => [clickId, identity]));
  const given = new Set(labelOf.values());
  const whales = listWhales(db).filter(({ id }) => given.has(id));

  const [members, pieces] = [loadRunMembers(db), loadPieces(db)];
  const clicksOf = new Map<number, TrackedClick[]>([...pieces.keys()].map((runId) => [runId, []]));
  const tracked = ({ id, onsetSample, kind }: Click, belonging: number) => ({
    id,
    sample: onsetSample,
    kind,
    belonging,
    label: labelOf.get(id),
  });
  const all = listClicks(db);
  for (const click of all) {
    const member = members.get(click.id);
    if (member) clicksOf.get(member.runId)?.push(tracked(click, member.belonging));
  }
  const runs = [...clicksOf].map(([runId, clicks]) => ({ clicks, pieces: pieces.get(runId) ?? [] }));
  if (runs.length === 0 && whales.length > 0) {
    throw new InputError(
      'No run of clicks could be followed in this recording, so there is nothing to track. Try a classifier, such as c-svm.',
    );
  }
  const strays = whales.flatMap((whale) => {
    const labelled = all.filter(({ id }) => labelOf.get(id) === whale.id);
    return labelled.some(({ id }) => members.has(id)) ? [] : labelled.slice(-MOST_STRAYS);
  });
  const measured =
    strays.length > 0 ? await job.pool.run('measureClicks', { recording, clicks: strays }, job.signal) : [];
  const strayLabels = strays.map((click, i) => ({ click: tracked(click, 1), piece: measured[i] }));
  return {
    runs,
    strayLabels,
    whales: whales.map(({ id }) => id),
    sampleRate: recording.sampleRate,
    frames: recording.frames,
    seed,
  };
}

/** Gives every followed run to a whale. Resolves to sentences that say what was done, and what needs a person. */
export async function trackWhales(project: Project, recipe: Recipe, job: Job): Promise<string> {
  const { db } = project;
  const [digest, started] = [labelsDigest(db), performance.now()];
  const input = await trackInput(project, recipe.seed, job);
  job.report({ title: 'Tracking', done: 0 });
  const { predictions, newWhales, unplaced, cueWeights } = await job.pool.run('track', input, job.signal);
  const summary: ModelSummary = {
    recipe,
    classes: input.whales,
    parameters: cueWeights,
    size: { count: input.runs.length, unit: 'run' },
    trainingMs: Math.ceil(performance.now() - started),
    validation: null,
    importedFrom: null,
    newWhales,
  };
  project.store('predictions', () => {
    saveModel(db, 'assigning', { summary, learnt: null, labelsDigest: digest });
    replacePredictions(db, predictions);
  });
  if (input.whales.length === 0) return `Heard ${counted(newWhales.length, 'whale')}.`;

  const assigned = predictions.filter(
    ({ role, identity }) => role !== 'objection' && typeof identity === 'number',
  ).length;
  const questions = predictions.filter(({ role }) => role === 'question').length;
  const objections = new Set(predictions.filter(({ role }) => role === 'objection').map(({ clickId }) => clickId));
  const slips = input.runs
    .flatMap(({ clicks }) => clicks.filter(({ id }) => objections.has(id)))
    .map(({ sample }) => `${(sample / input.sampleRate).toFixed(3)} s`);
  return [
    `Assigned ${counted(assigned, 'click')}, with ${counted(questions, 'question')} for review.`,
    ...(slips.length > 0
      ? [
          `${counted(slips.length, 'label disagrees', 'labels disagree')} with the other evidence and may be mistaken: ${slips.slice(0, MOST_SLIPS_NAMED).join(', ')}.`,
        ]
      : []),
    ...newWhales.map(
      ({ clicks, startS }) => `A whale that nobody labelled has ${counted(clicks, 'click')} from ${clockTime(startS)}.`,
    ),
    ...listWhales(db).flatMap(({ id, name }) =>
      unplaced.includes(id) ? [`"${name}" was not followed: label a click in a steady train of its own.`] : [],
    ),
  ].join(' ');
}
