import type { Database } from 'better-sqlite3';
import type { Click, Detection } from '../../src-shared/click.ts';

/** Every click, echo and stray sound, in time order. */
export function listClicks(db: Database): Click[] {
  return db
    .prepare<[], Click>(
      `SELECT id, onset_sample AS onsetSample, kind, echo_of_sample AS echoOfSample, level_db AS levelDb, snr_db AS snrDb
       FROM click ORDER BY onset_sample`,
    )
    .all();
}

/** Returns their ids. A click is `added` when a person, and not the detector, says that it is there. */
export function insertClicks(db: Database, detections: Detection[], origin: 'detected' | 'added'): number[] {
  const insert = db.prepare(
    'INSERT INTO click (onset_sample, kind, echo_of_sample, level_db, snr_db, origin) VALUES (?, ?, ?, ?, ?, ?)',
  );
  return detections.map(({ onsetSample, kind, echoOfSample, levelDb, snrDb }) =>
    Number(insert.run(onsetSample, kind, echoOfSample, levelDb, snrDb, origin).lastInsertRowid),
  );
}
