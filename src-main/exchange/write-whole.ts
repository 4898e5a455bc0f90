import {
  closeSync,
  fsyncSync,
  mkdirSync,
  openSync,
  readdirSync,
  realpathSync,
  renameSync,
  rmdirSync,
  rmSync,
  statSync,
  writeFileSync,
  accessSync,
  constants,
} from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { InputError } from '../../src-shared/input-error.ts';
import { headOf } from '../file-bytes.ts';
import { aboutFile } from '../file-error.ts';

const SIGNATURES = /^(RIF[FX]|RF64|BW64|FORM|fLaC|OggS|ID3[\x02-\x04]|SQLite format 3)/; // eslint-disable-line no-control-regex
/** An MP3 with no tag opens with a frame's sync bits. Text in UTF-16 opens with FF FE, which is left out. */
const MP3_FRAME = /^\xff[\xe2\xe3\xf2\xf3\xfa\xfb]/;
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

function writePieces(path: string, pieces: Iterable<string | Uint8Array>, flush: boolean): void {
  const descriptor = openSync(path, flush ? 'w' : 'a');
  try {
    for (const piece of pieces) writeFileSync(descriptor, piece);
    if (flush) fsyncSync(descriptor);
  } finally {
    closeSync(descriptor);
  }
}

/** Writes a file completely or not at all. */
export function writeWhole(path: string, pieces: Iterable<string | Uint8Array>): void {
  let partial: string | undefined;
  try {
    const existing = statSync(path, { throwIfNoEntry: false });
    // A pipe or a device must be written to, not replaced. So must /dev/stdout, though it may lead to a file.
    if (existing && (!existing.isFile() || /^\/dev\/(std|fd\/)/.test(path))) return writePieces(path, pieces, false);
    const target = existing ? realpathSync(path) : path;
    partial = `${target}.${process.pid}.part`;
    writePieces(partial, pieces, true);
    renameSync(partial, target);
  } catch (error) {
    if (partial) rmSync(partial, { force: true });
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

/** Writes every file of a new or empty folder, or none. */
export function writeWholeFolder(path: string, files: Iterable<[name: string, content: string | Uint8Array]>): void {
  let partial: string | undefined;
  try {
    const exists = statSync(path, { throwIfNoEntry: false }) !== undefined;
    partial = exists ? join(path, `${process.pid}.part`) : `${resolve(path)}.${process.pid}.part`;
    mkdirSync(partial);
    for (const [name, content] of files) writePieces(join(partial, name), [content], true);
    if (!exists) return renameSync(partial, path);
    // A folder that exists is filled, not replaced, since a shell or a file manager may be in it.
    for (const name of readdirSync(partial)) renameSync(join(partial, name), join(path, name));
    rmdirSync(partial);
  } catch (error) {
    if (partial) rmSync(partial, { recursive: true, force: true });
    throw aboutFile(path, error);
  }
}
