// A fingerprint samples a file. The checksum covers all of its audio, and so shows an edit that kept the length.
import type { Database } from 'better-sqlite3';

export interface AudioChecksum {
  /** As it was when the clicks were detected. */
  checksum: number;
  /** The file's modification time when it was last compared, and what that showed. */
  modifiedMs: number;
  isEdited: boolean;
}

export function loadChecksum(db: Database, fingerprint: string): AudioChecksum | undefined {
  const row = db
    .prepare<[string], [number, number, number]>(
      'SELECT checksum, modified_ms, is_edited FROM audio_checksum WHERE fingerprint = ?',
    )
    .raw()
    .get(fingerprint);
  return row && { checksum: row[0], modifiedMs: row[1], isEdited: row[2] === 1 };
}

export function saveChecksum(
  db: Database,
  fingerprint: string,
  { checksum, modifiedMs, isEdited }: AudioChecksum,
): void {
  db.prepare('REPLACE INTO audio_checksum VALUES (?, ?, ?, ?)').run(
    fingerprint,
    checksum,
    modifiedMs,
    Number(isEdited),
  );
}

export function editedFingerprints(db: Database): Set<string> {
  return new Set(db.prepare<[], string>('SELECT fingerprint FROM audio_checksum WHERE is_edited').pluck().all());
}
