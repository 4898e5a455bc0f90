// A project holds many dives, and a connection works on one of them. Every statement names it as `open_dive()`.
import type { Database } from 'better-sqlite3';

export function chooseDive(db: Database, diveId: number): void {
  db.function('open_dive', { deterministic: true }, () => BigInt(diveId));
}

export function firstDiveId(db: Database): number | undefined {
  return db.prepare<[], number>('SELECT id FROM dive ORDER BY id').pluck().get();
}

/** For a table whose rows belong to clicks. */
export const OF_OPEN_DIVE = '(SELECT dive_id FROM click WHERE click.id = click_id) = open_dive()';
