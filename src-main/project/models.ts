import type { Database } from 'better-sqlite3';
import type { Prediction } from '../../src-shared/click.ts';
import type { ModelSummary } from '../../src-shared/model.ts';
import { identityColumns, labelsDigest } from './labels.ts';

export interface StoredModel {
  summary: ModelSummary;
  learnt: unknown;
  /** Of the labels that it was trained on. */
  labelsDigest: string;
}

/** Replaces the model and all its predictions together. */
export function saveModel(db: Database, model: StoredModel, predictions: Prediction[]): void {
  const insert = db.prepare('INSERT INTO prediction SELECT id, ?, ?, ?, ? FROM click WHERE id = ?');
  db.transaction(() => {
    db.prepare('REPLACE INTO model VALUES (1, ?, ?, ?)').run(
      JSON.stringify(model.summary),
      JSON.stringify(model.learnt),
      model.labelsDigest,
    );
    db.exec('DELETE FROM prediction');
    for (const { clickId, identity, confidence, reviewRank } of predictions) {
      insert.run(...identityColumns(identity), confidence, reviewRank, clickId);
    }
  })();
}

export function loadModelSummary(db: Database): (ModelSummary & { upToDate: boolean }) | null {
  const row = db
    .prepare<[], { summary: string; digest: string }>('SELECT summary, labels_digest AS digest FROM model')
    .get();
  return row ? { ...(JSON.parse(row.summary) as ModelSummary), upToDate: row.digest === labelsDigest(db) } : null;
}

/** In review order. Those of a removed whale are hidden, not deleted, so that undo brings them back. */
export function listPredictions(db: Database): Prediction[] {
  return db
    .prepare<[], Prediction>(
      `SELECT click_id AS clickId, coalesce(whale_id, reserved) AS identity, confidence, review_rank AS reviewRank
       FROM prediction WHERE whale_id IS NULL OR whale_id IN (SELECT id FROM whale) ORDER BY review_rank`,
    )
    .all();
}
