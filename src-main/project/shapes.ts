// Each click's prepared shape, kept so that training again reads no audio.
import type { Database } from 'better-sqlite3';
import type { Click } from '../../src-shared/click.ts';
import { settingsKey, type Preparation } from '../../src-shared/recipe.ts';
import { fromBlob, toBlob, write } from './database.ts';
import { OF_OPEN_DIVE } from './dives.ts';

const keyOf = (preparation: Preparation) => settingsKey(preparation, 'Preparation');

/** By onset, so that a click that has been moved is prepared again. */
export function loadShapes(db: Database, preparation: Preparation): Map<number, Float32Array> {
  const rows = db.prepare<[string], [number, Buffer]>(
    `SELECT onset_sample, shape FROM click_shape WHERE preparation = ? AND ${OF_OPEN_DIVE}`,
  );
  return new Map(
    rows
      .raw()
      .all(keyOf(preparation))
      .map(([onsetSample, shape]) => [onsetSample, fromBlob(shape)]),
  );
}

/** A click that was removed while its shape was being made is passed over. */
export function saveShapes(db: Database, preparation: Preparation, shapes: [Click, Float32Array][]): void {
  const key = keyOf(preparation);
  const insert = db.prepare('REPLACE INTO click_shape SELECT id, ?, ?, ? FROM click WHERE id = ?');
  write(db, () => {
    for (const [{ id, onsetSample }, shape] of shapes) insert.run(onsetSample, key, toBlob(shape), id);
  });
}
