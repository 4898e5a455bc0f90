import type { Database } from 'better-sqlite3';
import type { Piece, RunMember } from '../../src-shared/run.ts';
import { fromBlob, toBlob } from './database.ts';

const ARRAYS = ['spectrum', 'pulseProfile', 'waveform'] as const;

/** The run of the clicks at most of these onsets, if at least two of them share one. */
export function runAt(db: Database, onsets: number[]): number | undefined {
  return db
    .prepare<[string], number>(
      `SELECT run_id FROM click JOIN run_member ON click_id = id WHERE onset_sample IN (SELECT value FROM json_each(?))
       GROUP BY run_id HAVING count(*) >= 2 ORDER BY count(*) DESC LIMIT 1`,
    )
    .pluck()
    .get(JSON.stringify(onsets));
}

/** A run is known by the id of its first click. */
export function extendRun(
  db: Database,
  runId: number,
  members: { clickId: number; belonging: number }[],
  pieces: Piece[],
): void {
  const addMember = db.prepare('INSERT INTO run_member VALUES (?, ?, ?)');
  for (const { clickId, belonging } of members) addMember.run(clickId, runId, belonging);
  const addPiece = db.prepare(
    `INSERT INTO piece VALUES (@runId, @centreSample, @clicks, @levelDb, @intervalS, @echoMs, @lateEchoMs, @channelDelayMs,
                               @spectrum, @pulseProfile, @waveform)`,
  );
  // SQLite stores NaN as NULL.
  for (const piece of pieces)
    addPiece.run({ ...piece, runId, ...Object.fromEntries(ARRAYS.map((name) => [name, toBlob(piece[name])])) });
}

export function loadRunMembers(db: Database): Map<number, RunMember> {
  const rows = db
    .prepare<[], [number, number, number]>('SELECT click_id, run_id, belonging FROM run_member')
    .raw()
    .all();
  return new Map(rows.map(([clickId, runId, belonging]) => [clickId, { runId, belonging }]));
}

/** Each run's pieces, in time order. */
export function loadPieces(db: Database): Map<number, Piece[]> {
  const rows = db
    .prepare<[], Record<string, number | Buffer | null> & { runId: number }>(
      `SELECT run_id AS runId, centre_sample AS centreSample, clicks, level_db AS levelDb, interval_s AS intervalS,
              echo_ms AS echoMs, late_echo_ms AS lateEchoMs, channel_delay_ms AS channelDelayMs,
              spectrum, pulse_profile AS pulseProfile, waveform
       FROM piece ORDER BY centre_sample`,
    )
    .all();
  const valueOf = (cell: number | Buffer | null) => (cell instanceof Uint8Array ? fromBlob(cell) : (cell ?? NaN));
  const pieceOf = (row: (typeof rows)[number]) =>
    Object.fromEntries(Object.entries(row).map(([name, cell]) => [name, valueOf(cell)])) as unknown as Piece;
  return new Map([...Map.groupBy(rows, ({ runId }) => runId)].map(([runId, own]) => [runId, own.map(pieceOf)]));
}
