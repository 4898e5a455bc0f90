import { createHash } from 'node:crypto';
import type { Database } from 'better-sqlite3';
import type { Identity, Label, ReservedLabel } from '../../src-shared/click.ts';

/** An identity as the two columns that store it. */
export function identityColumns(identity: Identity | null): [whaleId: number | null, reserved: ReservedLabel | null] {
  return typeof identity === 'number' ? [identity, null] : [null, identity];
}

export function listLabels(db: Database): Label[] {
  return db
    .prepare<[], Label>(
      'SELECT click_id AS clickId, coalesce(whale_id, reserved) AS identity FROM label ORDER BY click_id',
    )
    .all();
}

export function putLabels(db: Database, labels: Label[]): void {
  const put = db.prepare(
    `INSERT INTO label VALUES (?, ?, ?) ON CONFLICT DO UPDATE SET whale_id = excluded.whale_id, reserved = excluded.reserved
     WHERE whale_id IS NOT excluded.whale_id OR reserved IS NOT excluded.reserved`,
  );
  for (const { clickId, identity } of labels) put.run(clickId, ...identityColumns(identity));
}

export function deleteLabels(db: Database, clickIds: number[]): void {
  const remove = db.prepare('DELETE FROM label WHERE click_id = ?');
  for (const clickId of clickIds) remove.run(clickId);
}

/** Changes whenever a label does. */
export function labelsDigest(db: Database): string {
  const all = db.prepare<[], string | null>(
    "SELECT group_concat(click_id || ':' || coalesce(whale_id, reserved) ORDER BY click_id) FROM label",
  );
  return createHash('sha256')
    .update(all.pluck().get() ?? '')
    .digest('hex');
}
