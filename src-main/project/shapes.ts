// Each click's prepared shape, kept so that training again reads no audio.
import type { Database } from 'better-sqlite3';
import { settingsKey, type Preparation } from '../../src-shared/recipe.ts';
import { fromBlob, toBlob, write } from './database.ts';

const keyOf = (preparation: Preparation) => settingsKey(preparation, 'Preparation');

export function loadShapes(db: Database, preparation: Preparation): Map<number, Float32Array> {
  const rows = db.prepare<[string], [number, Buffer]>('SELECT click_id, shape FROM click_shape WHERE preparation = ?');
  return new Map(
    rows
      .raw()
      .all(keyOf(preparation))
      .map(([clickId, shape]) => [clickId, fromBlob(shape)]),
  );
}

/** A click that was removed while its shape was being made is passed over. */
export function saveShapes(
  db: Database,
  preparation: Preparation,
  shapes: [clickId: number, shape: Float32Array][],
): void {
  const key = keyOf(preparation);
  const insert = db.prepare('REPLACE INTO click_shape SELECT id, ?, ? FROM click WHERE id = ?');
  write(db, () => {
    for (const [clickId, shape] of shapes) insert.run(key, toBlob(shape), clickId);
  });
}
