import type { Database } from 'better-sqlite3';
import { InputError } from '../../src-shared/input-error.ts';
import type { Recording, RecordingFile } from '../../src-shared/recording.ts';
import { write } from './database.ts';
import { chooseDive } from './dives.ts';

export function saveFiles(db: Database, files: RecordingFile[]): void {
  write(db, () => {
    const insert = db.prepare('REPLACE INTO audio_file VALUES (open_dive(), ?, ?, ?, ?, ?)');
    files.forEach(({ path, frames, fingerprint, isLengthRecovered }, position) =>
      insert.run(position, path, frames, fingerprint, Number(isLengthRecovered)),
    );
  });
}

/** Adds a dive, and makes it the open one. */
export function insertDive(db: Database, { sampleRate, channels, channel, simulated, files }: Recording): void {
  write(db, () => {
    const insert = db.prepare('INSERT INTO dive (sample_rate, channels, channel, simulated) VALUES (?, ?, ?, ?)');
    chooseDive(db, Number(insert.run(sampleRate, channels, channel, Number(simulated)).lastInsertRowid));
    saveFiles(db, files);
  });
}

export function loadRecording(db: Database): Recording {
  const row = db
    .prepare<[], Pick<Recording, 'sampleRate' | 'channels' | 'channel'> & { simulated: number }>(
      'SELECT sample_rate AS sampleRate, channels, channel, simulated FROM dive WHERE id = open_dive()',
    )
    .get();
  if (!row) throw new InputError('is damaged: it names no recording. Open a copy of it instead.');
  const files = db
    .prepare<[], Omit<RecordingFile, 'isLengthRecovered'> & { isLengthRecovered: number }>(
      `SELECT path, frames, fingerprint, is_length_recovered AS isLengthRecovered
       FROM audio_file WHERE dive_id = open_dive() ORDER BY position`,
    )
    .all()
    .map((file) => ({ ...file, isLengthRecovered: file.isLengthRecovered === 1 }));
  return {
    ...row,
    simulated: row.simulated === 1,
    files,
    frames: files.reduce((total, file) => total + file.frames, 0),
  };
}
