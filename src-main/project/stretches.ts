// The stretches that the detector has been through, from the start of the recording, each with its peaks.
import type { Database } from 'better-sqlite3';
import type { SampleRange } from '../../src-shared/recording.ts';
import { fromBlob, toBlob } from './database.ts';

export interface Stretch extends SampleRange {
  binSamples: number;
  peaks: Float32Array;
}

export function insertStretch(db: Database, { startSample, endSample, binSamples, peaks }: Stretch): void {
  db.prepare('INSERT INTO stretch VALUES (?, ?, ?, ?)').run(startSample, endSample, binSamples, toBlob(peaks));
}

export function detectedUpTo(db: Database): number {
  return db.prepare<[], number>('SELECT end_sample FROM stretch ORDER BY start_sample DESC LIMIT 1').pluck().get() ?? 0;
}

export function* stretchesIn(db: Database, { startSample, endSample }: SampleRange): Generator<Stretch> {
  const rows = db.prepare<[number, number], Omit<Stretch, 'peaks'> & { peaks: Buffer }>(
    `SELECT start_sample AS startSample, end_sample AS endSample, bin_samples AS binSamples, peaks
     FROM stretch WHERE end_sample > ? AND start_sample < ?`,
  );
  for (const row of rows.iterate(startSample, endSample)) yield { ...row, peaks: fromBlob(row.peaks) };
}
