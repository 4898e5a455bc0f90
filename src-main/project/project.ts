import { resolve } from 'node:path';
import type { Database } from 'better-sqlite3';
import type { Recording } from '../../src-shared/recording.ts';
import type { Topic } from '../../src-shared/workspace-state.ts';
import { aboutFile } from '../file-error.ts';
import { memoryDatabase, openDatabase, write } from './database.ts';
import { chooseDive, firstDiveId } from './dives.ts';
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

  static inMemory(recording: Recording): Project {
    const db = memoryDatabase();
    insertDive(db, recording);
    return new Project(db, null);
  }

  static open(path: string): Project {
    const db = openDatabase(path);
    try {
      chooseDive(db, firstDiveId(db) ?? 0);
      return new Project(db, resolve(path));
    } catch (error) {
      db.close();
      throw aboutFile(path, error);
    }
  }

  /** Remembers where the same audio now lies. */
  relink(paths: string[]): void {
    if (paths.every((path, i) => path === this.recording.files[i].path)) return;
    this.recording = { ...this.recording, files: this.recording.files.map((file, i) => ({ ...file, path: paths[i] })) };
    saveFiles(this.db, this.recording.files);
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
