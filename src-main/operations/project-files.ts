// Which project file goes with which audio.
import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readdirSync } from 'node:fs';
import { basename, dirname, join, parse } from 'node:path';
import { PROJECT_EXTENSION } from '../../src-shared/file-choices.ts';
import { InputError } from '../../src-shared/input-error.ts';
import type { Recording, RecordingFile } from '../../src-shared/recording.ts';
import { describeFile } from '../audio/describe-recording.ts';
import { writeWhole } from '../exchange/write-whole.ts';
import { aboutFile } from '../file-error.ts';
import { Project } from '../project/project.ts';

const contentOf = ({ files, channel }: Recording) => `${files.map((file) => file.fingerprint).join()} ${channel}`;

export function saveCopy(project: Project, path: string): void {
  writeWhole(path, [project.db.serialize()]);
}

/** Opens a project that must be about this very audio, wherever that now lies. */
export function openProjectOf(recording: Recording, path: string): Project {
  const project = Project.open(path);
  if (contentOf(project.recording) !== contentOf(recording)) {
    project.close();
    const { files, channel } = project.recording;
    throw new InputError(
      `${path} is the project of other audio (${files[0].path}, channel ${channel}). Choose another name.`,
    );
  }
  project.relink(recording.files.map((file) => file.path));
  return project;
}

/** The first of some project files that is about this audio. */
export function projectAmong(recording: Recording, paths: string[]): Project | undefined {
  for (const path of paths) {
    try {
      return openProjectOf(recording, path);
    } catch {
      continue;
    }
  }
  return undefined;
}

/**
 * The project in `folder` for a recording, created if there is none. Its name ends in a code made from the audio's
 * content, so a recording that was moved or renamed finds its labels again.
 */
export function projectInFolder(recording: Recording, folder: string): Project {
  const ending = `.${createHash('sha256').update(contentOf(recording)).digest('hex').slice(0, 8)}.${PROJECT_EXTENSION}`;
  let existing: string | undefined;
  try {
    mkdirSync(folder, { recursive: true });
    existing = readdirSync(folder).find((name) => name.endsWith(ending));
  } catch (error) {
    throw aboutFile(folder, error);
  }
  const channel = recording.channels > 1 ? `-channel-${recording.channel}` : '';
  const path = join(folder, existing ?? `${parse(recording.files[0].path).name.slice(0, 100)}${channel}${ending}`);
  if (!existing) {
    const blank = Project.inMemory(recording);
    saveCopy(blank, path);
    blank.close();
  }
  return openProjectOf(recording, path);
}

/** A project's name, without its extension or its code. */
export function projectName(path: string): string {
  return parse(path).name.replace(/\.[0-9a-f]{8}$/, '');
}

async function holds(path: string, { fingerprint }: RecordingFile): Promise<boolean> {
  return (await describeFile(path).catch(() => undefined))?.fingerprint === fingerprint;
}

/** Looks for the audio where it was, then beside the project. Resolves to what is wrong, or null when it was found. */
export async function locateAudio(project: Project): Promise<string | null> {
  const paths: string[] = [];
  for (const file of project.recording.files) {
    const beside = join(dirname(project.path ?? '.'), basename(file.path.replaceAll('\\', '/')));
    const found = (await holds(file.path, file)) ? file.path : (await holds(beside, file)) && beside;
    if (!found) {
      const problem = existsSync(file.path) ? 'has changed since its clicks were detected' : 'was not found';
      return `${file.path} ${problem}. Put the original back, or beside the project, and open the project again.`;
    }
    paths.push(found);
  }
  project.relink(paths);
  return null;
}
