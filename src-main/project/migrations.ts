import type { Database } from 'better-sqlite3';

/** Forward only. A file's format version is the number of these that it has been through. Never edit a released one. */
const MIGRATIONS = [
  `CREATE TABLE recording (
     id INTEGER PRIMARY KEY,
     sample_rate INTEGER NOT NULL,
     channels INTEGER NOT NULL,
     channel INTEGER NOT NULL,
     simulated INTEGER NOT NULL
   ) STRICT;
   CREATE TABLE audio_file (
     position INTEGER PRIMARY KEY,
     path TEXT NOT NULL,
     frames INTEGER NOT NULL,
     fingerprint TEXT NOT NULL,
     is_length_recovered INTEGER NOT NULL
   ) STRICT;
   CREATE TABLE stretch (
     start_sample INTEGER PRIMARY KEY,
     end_sample INTEGER NOT NULL,
     bin_samples INTEGER NOT NULL,
     peaks BLOB NOT NULL
   ) STRICT;
   CREATE TABLE click (
     id INTEGER PRIMARY KEY AUTOINCREMENT,
     onset_sample INTEGER NOT NULL UNIQUE,
     kind TEXT NOT NULL,
     echo_of_sample INTEGER,
     level_db REAL NOT NULL,
     snr_db REAL NOT NULL,
     origin TEXT NOT NULL
   ) STRICT;
   CREATE TABLE run_member (
     click_id INTEGER PRIMARY KEY REFERENCES click ON DELETE CASCADE,
     run_id INTEGER NOT NULL,
     belonging REAL NOT NULL
   ) STRICT;
   CREATE TABLE piece (
     run_id INTEGER NOT NULL,
     centre_sample INTEGER NOT NULL,
     clicks INTEGER NOT NULL,
     level_db REAL NOT NULL,
     interval_s REAL,
     echo_ms REAL,
     late_echo_ms REAL,
     channel_delay_ms REAL,
     spectrum BLOB NOT NULL,
     pulse_profile BLOB NOT NULL,
     waveform BLOB NOT NULL
   ) STRICT;
   CREATE TABLE click_shape (
     click_id INTEGER PRIMARY KEY REFERENCES click ON DELETE CASCADE,
     preparation TEXT NOT NULL,
     shape BLOB NOT NULL
   ) STRICT;
   CREATE TABLE whale (
     id INTEGER PRIMARY KEY AUTOINCREMENT,
     name TEXT NOT NULL,
     slot INTEGER NOT NULL UNIQUE
   ) STRICT;
   CREATE TABLE label (
     click_id INTEGER PRIMARY KEY REFERENCES click,
     whale_id INTEGER REFERENCES whale ON DELETE CASCADE,
     reserved TEXT,
     CHECK ((whale_id IS NULL) != (reserved IS NULL))
   ) STRICT;
   CREATE TABLE recipe (
     id INTEGER PRIMARY KEY,
     settings TEXT NOT NULL
   ) STRICT;
   CREATE TABLE model (
     role TEXT PRIMARY KEY,
     summary TEXT NOT NULL,
     learnt TEXT NOT NULL,
     labels_digest TEXT NOT NULL
   ) STRICT;
   CREATE TABLE prediction (
     click_id INTEGER PRIMARY KEY REFERENCES click ON DELETE CASCADE,
     whale_id INTEGER,
     reserved TEXT,
     confidence REAL NOT NULL,
     review_rank INTEGER NOT NULL,
     role TEXT NOT NULL,
     reason TEXT NOT NULL
   ) STRICT;
   CREATE TABLE history (
     id INTEGER PRIMARY KEY,
     description TEXT NOT NULL,
     undone INTEGER NOT NULL,
     changes TEXT NOT NULL
   ) STRICT;
   CREATE INDEX history_by_state ON history (undone, id);`,
];

export const FORMAT_VERSION = MIGRATIONS.length;

export function formatVersionOf(db: Database): number {
  return db.pragma('user_version', { simple: true }) as number;
}

export function migrate(db: Database): void {
  if (formatVersionOf(db) === FORMAT_VERSION) return;
  db.transaction(() => {
    for (const migration of MIGRATIONS.slice(formatVersionOf(db))) db.exec(migration);
    db.pragma(`user_version = ${FORMAT_VERSION}`);
  }).immediate();
}
