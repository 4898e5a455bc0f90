import { DOUBTFUL_BELOW, RESERVED_LABELS, type Identity, type Label } from '../../src-shared/click.ts';
import { InputError } from '../../src-shared/input-error.ts';
import type { Recipe } from '../../src-shared/model.ts';
import type { Whale } from '../../src-shared/whale.ts';
import { counted } from '../../src-shared/wording.ts';
import type { Job } from '../jobs/job.ts';
import { listClicks } from '../project/clicks.ts';
import { labelsDigest, listLabels } from '../project/labels.ts';
import { saveModel } from '../project/models.ts';
import type { Project } from '../project/project.ts';
import { listWhales } from '../project/whales.ts';
import { shapesOf } from './click-shapes.ts';

// Noise and other whales are mixtures, and a stray example or two would only mislead the choice of features.
const FEWEST_RESERVED = 10;

function classesToLearn(whales: Whale[], labels: Label[]): Identity[] {
  const countOf = (wanted: Identity) => labels.filter(({ identity }) => identity === wanted).length;
  const labelled = whales.filter(({ id }) => countOf(id) > 0);
  const reserved = RESERVED_LABELS.filter((label) => countOf(label) >= FEWEST_RESERVED);
  if (labelled.length === 0)
    throw new InputError('No whale has labels yet. Label the first clicks of at least two whales.');
  if (labelled.length === 1 && !reserved.includes('other')) {
    throw new InputError(
      `Only one whale, "${labelled[0].name}", has labels, so there is nothing to tell it from. Label a second whale, or at least ${FEWEST_RESERVED} clicks as "other".`,
    );
  }
  return [...labelled.map(({ id }) => id), ...reserved];
}

/** Trains on the labels and predicts every other usual click. Resolves to a sentence that says what was done. */
export async function assignWhales(project: Project, recipe: Recipe, job: Job): Promise<string> {
  const { db, recording } = project;
  const [labels, digest] = [listLabels(db), labelsDigest(db)];
  const classes = classesToLearn(listWhales(db), labels);
  const classOf = new Map(labels.map(({ clickId, identity }) => [clickId, classes.indexOf(identity)]));
  const clicks = listClicks(db).filter(({ id, kind }) => (classOf.has(id) ? classOf.get(id) !== -1 : kind === 'usual'));
  const shaped = {
    timesS: clicks.map(({ onsetSample }) => onsetSample / recording.sampleRate),
    shapes: await shapesOf(project, clicks, recipe.preparation, job),
    classes: clicks.map(({ id }) => classOf.get(id) ?? null),
  };

  job.report({ title: 'Training', done: 0 });
  const { model, assignments } = await job.pool.run('assignClicks', { clicks: shaped, recipe }, job.signal);
  const predictions = assignments.map(({ index, classIndex, confidence, reviewRank }) => ({
    clickId: clicks[index].id,
    identity: classIndex === null ? null : classes[classIndex],
    confidence,
    reviewRank,
  }));
  const summary = { recipe, classes, validation: model.validation };
  project.store('predictions', () => saveModel(db, { summary, learnt: model, labelsDigest: digest }, predictions));
  const doubtful = predictions.filter(({ confidence }) => confidence < DOUBTFUL_BELOW).length;
  return `Assigned ${counted(predictions.length, 'click')}; ${counted(doubtful, 'is', 'are')} doubtful.`;
}
