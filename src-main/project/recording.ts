import type { Database } from 'better-sqlite3';
import { InputError } from '../../src-shared/input-error.ts';
import type { Recording, RecordingFile } from '../../src-shared/recording.ts';
import { write } from './database.ts';

export function saveRecording(db: Database, { sampleRate, channels, channel, simulated, files }: Recording): void {
  write(db, () => {
    db.prepare('REPLACE INTO recording VALUES (1, ?, ?, ?, ?)').run(sampleRate, channels, channel, Number(simulated));
    const insert = db.prepare('REPLACE INTO audio_file VALUES (?, ?, ?, ?, ?)');
    files.forEach(({ path, frames, fingerprint, isLengthRecovered }, position) =>
      insert.run(position, path, frames, fingerprint, Number(isLengthRecovered)),
    );
  });
}

export function loadRecording(db: Database): Recording {
  const row = db
    .prepare<[], Pick<Recording, 'sampleRate' | 'channels' | 'channel'> & { simulated: number }>(
      'SELECT sample_rate AS sampleRate, channels, channel, simulated FROM recording',
    )
    .get();
  if (!row) throw new InputError('is damaged: it names no recording. Open a copy of it instead.');
  const files = db
    .prepare<[], Omit<RecordingFile, 'isLengthRecovered'> & { isLengthRecovered: number }>(
      'SELECT path, frames, fingerprint, is_length_recovered AS isLengthRecovered FROM audio_file ORDER BY position',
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
