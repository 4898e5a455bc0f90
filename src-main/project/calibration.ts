import type { Database } from 'better-sqlite3';

/** The level of a full-scale peak, in dB re 1 µPa. Null for a recording that is not calibrated. */
export function loadFullScaleDb(db: Database): number | null {
  const stored = db.prepare<[], number>('SELECT full_scale_db FROM calibration WHERE dive_id = open_dive()');
  return stored.pluck().get() ?? null;
}

export function saveFullScaleDb(db: Database, fullScaleDb: number | null): void {
  db.prepare(
    fullScaleDb === null
      ? 'DELETE FROM calibration WHERE dive_id = open_dive()'
      : `INSERT INTO calibration VALUES (open_dive(), @fullScaleDb)
         ON CONFLICT DO UPDATE SET full_scale_db = @fullScaleDb WHERE full_scale_db != @fullScaleDb`,
  ).run({ fullScaleDb });
}
