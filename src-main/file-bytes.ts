import { closeSync, openSync, readSync, statSync } from 'node:fs';

/** Bytes past the end of the file read as zero. */
export function bytesAt(descriptor: number, offset: number, length: number): Buffer {
  const bytes = Buffer.alloc(length);
  readSync(descriptor, bytes, 0, length, offset);
  return bytes;
}

/** A file's first bytes, by which its kind is known. */
export function headOf(path: string, length: number): Buffer {
  const descriptor = openSync(path, 'r');
  try {
    return bytesAt(descriptor, 0, length);
  } finally {
    closeSync(descriptor);
  }
}

export function isFolder(path: string): boolean {
  try {
    return statSync(path).isDirectory();
  } catch {
    return false;
  }
}

/** An MP3 with no tag opens with a frame's sync bits. Text in UTF-16 opens with FF FE, which is left out. */
export const MP3_FRAME = /^\xff[\xe2\xe3\xf2\xf3\xfa\xfb]/;
