import type { Database } from 'better-sqlite3';
import type { Identity, Label } from '../../src-shared/click.ts';
import { OF_OPEN_DIVE } from './dives.ts';

export function listLabels(db: Database): Label[] {
  return db
    .prepare<[], [number, Identity | 'echo']>(
      `SELECT click_id, coalesce(whale_id, reserved) FROM label WHERE ${OF_OPEN_DIVE} ORDER BY click_id`,
    )
    .raw()
    .all()
    .map(([clickId, identity]) =>
      identity === 'echo' ? { clickId, identity: 'noise', isEcho: true } : { clickId, identity },
    );
}

export function putLabels(db: Database, labels: Label[]): void {
  const put = db.prepare(
    `INSERT INTO label VALUES (?, ?, ?) ON CONFLICT DO UPDATE SET whale_id = excluded.whale_id, reserved = excluded.reserved
     WHERE whale_id IS NOT excluded.whale_id OR reserved IS NOT excluded.reserved`,
  );
  for (const { clickId, identity, isEcho } of labels) {
    if (typeof identity === 'number') put.run(clickId, identity, null);
    else put.run(clickId, null, isEcho && identity === 'noise' ? 'echo' : identity);
  }
}

export function deleteLabels(db: Database, clickIds: number[]): void {
  const remove = db.prepare('DELETE FROM label WHERE click_id = ?');
  for (const clickId of clickIds) remove.run(clickId);
}

/** Changes with any edit that bears on the assignments, and changes back when that is undone. */
export function evidenceVersion(db: Database): number {
  const latest = db.prepare<[], number>(
    'SELECT id FROM history WHERE dive_id = open_dive() AND undone = 0 AND is_evidence ORDER BY id DESC LIMIT 1',
  );
  return latest.pluck().get() ?? 0;
}
