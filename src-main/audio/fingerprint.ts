import { createHash } from 'node:crypto';
import { closeSync, openSync } from 'node:fs';
import { bytesAt } from '../file-bytes.ts';
import type { AudioFile } from './audio-file.ts';

const PIECES = 16;
const PIECE_BYTES = 1 << 14;

/**
 * Hashes the format and pieces spread over the audio: sea noise never repeats, and hours of it need not be read.
 * Editing a file's tags does not change it.
 */
export function fingerprintOf(path: string, { sampleRate, channels, frames, audioBytes }: AudioFile): string {
  const hash = createHash('sha256').update([sampleRate, channels, frames].join());
  const length = audioBytes.end - audioBytes.start;
  const piece = Math.min(length, PIECE_BYTES);
  const descriptor = openSync(path, 'r');
  try {
    for (let i = 0; i < PIECES; i++) {
      hash.update(bytesAt(descriptor, audioBytes.start + Math.floor(((length - piece) * i) / (PIECES - 1)), piece));
    }
  } finally {
    closeSync(descriptor);
  }
  return hash.digest('hex');
}
