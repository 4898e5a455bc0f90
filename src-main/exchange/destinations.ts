// Where an export may be written.
import { accessSync, constants, readdirSync, realpathSync, statSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { InputError } from '../../src-shared/input-error.ts';
import { headOf, MP3_FRAME } from '../file-bytes.ts';
import { aboutFile } from '../file-error.ts';

const SIGNATURES = /^(RIF[FX]|RF64|BW64|FORM|fLaC|OggS|ID3[\x02-\x04]|SQLite format 3)/; // eslint-disable-line no-control-regex
/** A damaged recording, or one of a kind that is not read here, may have no signature. */
const EXTENSIONS = /\.(wave?|w64|rf64|bwf|flac|aif[fc]?|mp3|ogg|m4a|sud|dtg|pgdf|clicktrain)$/i;

function isRecordingOrProject(path: string): boolean {
  const head = headOf(path, 16).toString('latin1');
  return SIGNATURES.test(head) || MP3_FRAME.test(head) || EXTENSIONS.test(realpathSync(path));
}

function checkFolderOf(path: string): void {
  if (!statSync(dirname(path), { throwIfNoEntry: false })) {
    throw new InputError('cannot be written because its folder does not exist. Create it, or choose another.');
  }
  accessSync(dirname(path), constants.W_OK);
}

/** Refuses, before any work is done, a destination that cannot or must not be written. */
export function checkDestination(path: string, inputs: string[] = []): void {
  try {
    const existing = statSync(path, { throwIfNoEntry: false });
    if (existing?.isDirectory()) throw new InputError('is a folder. Name a file.');
    if (!existing) return checkFolderOf(path);
    accessSync(path, constants.W_OK);
    if (!existing.isFile()) return;
    if (isRecordingOrProject(path))
      throw new InputError('is a recording or a project. Choose another name to write to.');
    const stats = inputs.map((input) => statSync(input, { throwIfNoEntry: false }));
    if (stats.some((input) => input?.ino === existing.ino && input.dev === existing.dev)) {
      throw new InputError('is one of the files being read. Choose another name to write to.');
    }
  } catch (error) {
    throw aboutFile(path, error);
  }
}

/** A set of files goes only where there are none, so that no file of an earlier set is taken for one of them. */
export function checkNewFolder(path: string): void {
  try {
    const existing = statSync(path, { throwIfNoEntry: false });
    if (existing && (!existing.isDirectory() || readdirSync(path).length > 0)) {
      throw new InputError('is already in use. Name a new or an empty folder.');
    }
    checkFolderOf(resolve(path));
  } catch (error) {
    throw aboutFile(path, error);
  }
}
