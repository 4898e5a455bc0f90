import type { Database } from 'better-sqlite3';
import type { Prediction } from '../../src-shared/click.ts';
import type { ModelState, ModelSummary } from '../../src-shared/model.ts';
import { CLASSIFIERS, settingsKey, type ClassifierName, type Recipe } from '../../src-shared/recipe.ts';
import { identityColumns, labelsDigest } from './labels.ts';

/** One model assigns; beside it, the latest training of each classifier is kept for comparison. */
export type ModelRole = 'assigning' | ClassifierName;

export interface StoredModel {
  summary: ModelSummary;
  learnt: unknown;
  /** Of the labels that it was trained on. */
  labelsDigest: string;
}

export function saveModel(db: Database, role: ModelRole, model: StoredModel): void {
  const [summary, learnt] = [JSON.stringify(model.summary), JSON.stringify(model.learnt)];
  db.prepare('REPLACE INTO model VALUES (?, ?, ?, ?)').run(role, summary, learnt, model.labelsDigest);
}

export function loadModel(db: Database, role: ModelRole): StoredModel | undefined {
  const row = db
    .prepare<[string], Record<keyof StoredModel, string>>(
      'SELECT summary, learnt, labels_digest AS labelsDigest FROM model WHERE role = ?',
    )
    .get(role);
  return row && { ...row, summary: JSON.parse(row.summary) as ModelSummary, learnt: JSON.parse(row.learnt) };
}

/** Of the settings, the tracker uses only the seed. */
const keyOf = (recipe: Recipe) =>
  recipe.method === 'track' ? recipe.seed : settingsKey(recipe, 'Preparation', 'Features', 'Classifier');

export function modelStates(db: Database, recipe: Recipe): { model: ModelState | null; compared: ModelState[] } {
  const rows = db
    .prepare<[], { role: ModelRole; summary: string; digest: string }>(
      'SELECT role, summary, labels_digest AS digest FROM model',
    )
    .all();
  const digest = rows.length > 0 ? labelsDigest(db) : '';

  const stateOf = (role: ModelRole): ModelState[] =>
    rows
      .filter((row) => row.role === role)
      .map((row) => {
        const summary = JSON.parse(row.summary) as ModelSummary;
        const isSameMethod = role !== 'assigning' || summary.recipe.method === recipe.method;
        const isSameRecipe =
          summary.importedFrom !== null ||
          (isSameMethod && keyOf(summary.recipe) === keyOf({ ...recipe, method: summary.recipe.method }));
        return { ...summary, upToDate: row.digest === digest && isSameRecipe };
      });
  return { model: stateOf('assigning').at(0) ?? null, compared: CLASSIFIERS.flatMap(stateOf) };
}

/** A click that was removed during the training is passed over. */
export function replacePredictions(db: Database, predictions: Prediction[]): void {
  db.exec('DELETE FROM prediction');
  const insert = db.prepare('INSERT INTO prediction SELECT id, ?, ?, ?, ?, ?, ? FROM click WHERE id = ?');
  for (const { clickId, identity, confidence, reviewRank, role, reason } of predictions) {
    insert.run(...identityColumns(identity), confidence, reviewRank, role, reason, clickId);
  }
}

/** In review order. Those of a removed whale are hidden, not deleted, so that undo brings them back. */
export function listPredictions(db: Database): Prediction[] {
  return db
    .prepare<[], Prediction>(
      `SELECT click_id AS clickId, coalesce(whale_id, reserved) AS identity, confidence, review_rank AS reviewRank, role, reason
       FROM prediction WHERE whale_id IS NULL OR whale_id IN (SELECT id FROM whale) ORDER BY review_rank`,
    )
    .all();
}
