import { resolve } from 'node:path';
import type { Database } from 'better-sqlite3';
import { InputError } from '../../src-shared/input-error.ts';
import type { Recording } from '../../src-shared/recording.ts';
import type { Topic } from '../../src-shared/workspace-state.ts';
import { aboutFile } from '../file-error.ts';
import { memoryDatabase, openDatabase, peekAtDatabase, write } from './database.ts';
import { chooseDive, lastDiveId } from './dives.ts';
import { EDITED_TABLES } from './edited-tables.ts';
import { History } from './history.ts';
import { insertDive, loadRecording, saveFiles } from './recording.ts';

/** A project, open on one of its dives. The other files in this folder hold its SQL, one concept each. */
export class Project {
  readonly db: Database;
  /** Null for a project that lives only in memory. */
  readonly path: string | null;
  readonly history: History;
  recording: Recording;
  onChange: (topics: Topic[]) => void = () => undefined;

  private constructor(db: Database, path: string | null) {
    this.db = db;
    this.path = path;
    this.recording = loadRecording(db);
    this.history = new History(db, (tables) => {
      if (tables.has('dive')) this.recording = loadRecording(db);
      this.onChange([...tables].map((table) => EDITED_TABLES[table].topic));
    });
  }

  static inMemory(recording: Recording, diveName?: string): Project {
    const db = memoryDatabase();
    insertDive(db, recording, diveName);
    return new Project(db, null);
  }

  /** Opens on the dive that was last shown, unless `prepare` turns to another. If that throws, nothing stays open. */
  static open(path: string, prepare?: (project: Project) => void): Project {
    const db = openDatabase(path);
    let project: Project | undefined;
    try {
      chooseDive(db, lastDiveId(db));
      project = new Project(db, resolve(path));
      prepare?.(project);
      return project;
    } catch (error) {
      db.close();
      throw project ? error : aboutFile(path, error);
    }
  }

  /** Whether a project has any dive with a certain file. Quick, and false for what is not a project at all. */
  static holdsFile(path: string, fingerprint: string): boolean {
    let db: Database | undefined;
    try {
      db = peekAtDatabase(path);
      return db.prepare('SELECT 1 FROM audio_file WHERE fingerprint = ?').get(fingerprint) !== undefined;
    } catch {
      return false;
    } finally {
      db?.close();
    }
  }

  /** No job may be using the project. */
  turnTo(diveId: number): void {
    chooseDive(this.db, diveId);
    this.recording = loadRecording(this.db);
  }

  /** Adds a dive and turns to it. */
  addDive(recording: Recording, name?: string): void {
    insertDive(this.db, recording, name);
    this.recording = loadRecording(this.db);
  }

  /** Saves something about the audio that could be found out again, so a read-only project can do without. */
  remember(change: () => void): void {
    try {
      write(this.db, change);
      this.recording = { ...loadRecording(this.db), files: this.recording.files };
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
    }
  }

  /** Notes where the same audio now lies. */
  relink(paths: string[]): void {
    if (paths.every((path, i) => path === this.recording.files[i].path)) return;
    this.recording = { ...this.recording, files: this.recording.files.map((file, i) => ({ ...file, path: paths[i] })) };
    this.remember(() => saveFiles(this.db, this.recording.files));
  }

  /** Saves what a job found, in one transaction. Unlike a person's edits, this is not part of the undo history. */
  store(topic: Topic, change: () => void): void {
    write(this.db, change);
    this.onChange([topic]);
  }

  close(): void {
    this.db.close();
  }
}
