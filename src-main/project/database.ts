import Sqlite, { type Database } from 'better-sqlite3';
import { InputError } from '../../src-shared/input-error.ts';
import { headOf } from '../file-bytes.ts';
import { aboutFile } from '../file-error.ts';
import { FORMAT_VERSION, formatVersionOf, migrate } from './migrations.ts';

/** "CLKT", kept in the file's header (https://sqlite.org/fileformat.html#application_id). */
const APPLICATION_ID = 0x434c4b54;

const WRITE_FAILURES: [code: RegExp, cause: string][] = [
  [/^SQLITE_READONLY_DBMOVED/, 'was moved or deleted while open. Open it again from where it is now'],
  [/^SQLITE_(READONLY|CANTOPEN|PERM)/, 'or its folder is read-only. Copy it somewhere else and open the copy'],
  [/^SQLITE_FULL/, 'is on a full disk. Free some space and try again'],
  [/^SQLITE_BUSY/, 'is being used by another program. Close that and try again'],
  [/^SQLITE_IOERR/, 'could not be reached. Check that its drive is connected'],
];

/** Read without SQLite, which may write to a database merely by opening it. */
export function isProjectFile(path: string): boolean {
  const header = headOf(path, 72);
  return header.toString('latin1', 0, 15) === 'SQLite format 3' && header.readUInt32BE(68) === APPLICATION_ID;
}

/** Runs one transaction, and explains it if the file cannot be written. */
export function write<Result>(db: Database, change: () => Result): Result {
  try {
    return db.transaction(change).immediate();
  } catch (error) {
    const cause = error instanceof Sqlite.SqliteError && WRITE_FAILURES.find(([code]) => code.test(error.code))?.[1];
    throw cause ? new InputError(`That was not saved: the project ${db.name} ${cause}.`, { cause: error }) : error;
  }
}

function prepared(db: Database): Database {
  // The default rollback journal is kept: unlike a write-ahead log it leaves one file, and works on network drives.
  db.pragma('synchronous = FULL');
  db.pragma('foreign_keys = ON');
  db.pragma('trusted_schema = OFF');
  migrate(db);
  return db;
}

export function memoryDatabase(): Database {
  const db = new Sqlite(':memory:');
  db.pragma(`application_id = ${APPLICATION_ID}`);
  return prepared(db);
}

export function openDatabase(path: string): Database {
  let db: Database | undefined;
  try {
    if (!isProjectFile(path)) throw new InputError('is not a Clicktrain project. Choose a .clicktrain file.');
    db = new Sqlite(path, { fileMustExist: true });
    const version = formatVersionOf(db);
    if (version > FORMAT_VERSION) {
      throw new InputError(`was saved by a newer Clicktrain (format ${version}). Update Clicktrain to open it.`);
    }
    return prepared(db);
  } catch (error) {
    db?.close();
    throw aboutFile(path, error);
  }
}

export const toBlob = (values: Float32Array): Buffer =>
  Buffer.from(values.buffer, values.byteOffset, values.byteLength);

/** A copy, since a blob's bytes need not be aligned. */
export const fromBlob = (blob: Uint8Array): Float32Array => new Float32Array(new Uint8Array(blob).buffer);
