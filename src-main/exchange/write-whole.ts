import {
  closeSync,
  fsyncSync,
  openSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
  accessSync,
  constants,
} from 'node:fs';
import { dirname } from 'node:path';
import { InputError } from '../../src-shared/input-error.ts';
import { headOf } from '../file-bytes.ts';
import { aboutFile } from '../file-error.ts';

const IRREPLACEABLE = /^(RIFF|RF64|BW64|FORM|fLaC|OggS|ID3[\x02-\x04]|SQLite format 3)/; // eslint-disable-line no-control-regex

const isRecordingOrProject = (path: string) => IRREPLACEABLE.test(headOf(path, 16).toString('latin1'));

/** Refuses, before any work is done, a destination that cannot or must not be written. */
export function checkDestination(path: string, inputs: string[] = []): void {
  try {
    const existing = statSync(path, { throwIfNoEntry: false });
    if (existing?.isDirectory()) throw new InputError('is a folder. Name a file.');
    if (!existing && !statSync(dirname(path), { throwIfNoEntry: false })) {
      throw new InputError('cannot be written because its folder does not exist. Create it, or choose another.');
    }
    accessSync(existing ? path : dirname(path), constants.W_OK);
    if (!existing?.isFile()) return;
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
  const descriptor = openSync(path, 'w');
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
    // A pipe or a device must be written to, not replaced.
    if (existing && !existing.isFile()) return writePieces(path, pieces, false);
    const target = existing ? realpathSync(path) : path;
    partial = `${target}.${process.pid}.part`;
    writePieces(partial, pieces, true);
    renameSync(partial, target);
  } catch (error) {
    if (partial) rmSync(partial, { force: true });
    throw aboutFile(path, error);
  }
}
