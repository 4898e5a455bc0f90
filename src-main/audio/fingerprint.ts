import { createHash } from 'node:crypto';
import { closeSync, createReadStream, openSync } from 'node:fs';
import { crc32 } from 'node:zlib';
import { bytesAt } from '../file-bytes.ts';
import type { AudioHeader } from './audio-file.ts';
import { readHeader } from './open-audio.ts';

const PIECES = 16;
const PIECE_BYTES = 1 << 14;

/**
 * Hashes the format and pieces spread over the audio: sea noise never repeats, and hours of it need not be read.
 * Editing a file's tags does not change it.
 */
export function fingerprintOf(path: string, { sampleRate, channels, frames, audioBytes }: AudioHeader): string {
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

export const fingerprintAt = async (path: string): Promise<string> => fingerprintOf(path, await readHeader(path));

/** Covers every byte of the audio, and none of the tags. */
export async function checksumOf(path: string, signal?: AbortSignal): Promise<number> {
  const { start, end } = (await readHeader(path)).audioBytes;
  let checksum = 0;
  for await (const bytes of createReadStream(path, { start, end: end - 1, highWaterMark: 1 << 20, signal })) {
    checksum = crc32(bytes as Buffer, checksum);
  }
  return checksum;
}
