import { fstatSync } from 'node:fs';
import { InputError } from '../../src-shared/input-error.ts';
import type { AudioFormat } from '../../src-shared/recording.ts';
import { bytesAt } from '../file-bytes.ts';

const [PCM, IEEE_FLOAT, EXTENSIBLE] = [1, 3, 0xfffe];
const UNKNOWN_SIZE = 0xffffffff;
// Recorders write a handful of chunks; thousands mean that the file is damaged.
const MOST_CHUNKS = 1000;

export type SampleEncoding = 'int8' | 'int16' | 'int24' | 'int32' | 'float32' | 'float64';

interface SampleLayout extends Omit<AudioFormat, 'frames'> {
  encoding: SampleEncoding;
  frameBytes: number;
}

export interface WavHeader extends SampleLayout, AudioFormat {
  dataOffset: number;
  isLengthRecovered: boolean;
}

const ENCODINGS: Record<number, Partial<Record<number, SampleEncoding>> | undefined> = {
  [PCM]: { 1: 'int8', 2: 'int16', 3: 'int24', 4: 'int32' },
  [IEEE_FLOAT]: { 4: 'float32', 8: 'float64' },
};

function parseFormat(chunk: Buffer): SampleLayout {
  const tag = chunk.readUInt16LE(chunk.readUInt16LE(0) === EXTENSIBLE ? 24 : 0);
  const [channels, frameBytes] = [chunk.readUInt16LE(2), chunk.readUInt16LE(12)];
  const encoding = ENCODINGS[tag]?.[frameBytes / channels];
  if (!encoding) {
    throw new InputError('is a compressed or damaged WAV file. Save it as PCM or floating-point WAV, or as FLAC.');
  }
  return { sampleRate: chunk.readUInt32LE(4), channels, encoding, frameBytes };
}

function startsChunk(descriptor: number, offset: number, fileBytes: number): boolean {
  const head = bytesAt(descriptor, offset, 8);
  return /^[\w ]{4}$/.test(head.toString('latin1', 0, 4)) && offset + 8 + head.readUInt32LE(4) <= fileBytes;
}

/**
 * A power cut leaves the size zero or too large, and past 4 GiB it wraps. So it is believed only when
 * the file ends there or another chunk follows; otherwise the audio runs to the end of the file.
 */
function dataBytes(descriptor: number, dataOffset: number, declared: number, fileBytes: number): number {
  const present = fileBytes - dataOffset;
  if (declared === 0 || declared >= present) return present;
  const next = dataOffset + declared + (declared % 2);
  return next + 8 > fileBytes || startsChunk(descriptor, next, fileBytes) ? declared : present;
}

/** Walks the chunks of a RIFF, RF64 or BW64 file up to its audio. */
export function readWavHeader(descriptor: number): WavHeader {
  const fileBytes = fstatSync(descriptor).size;
  let layout: SampleLayout | undefined;
  let longSize = 0;
  for (let offset = 12, count = 0; offset + 8 <= fileBytes && count < MOST_CHUNKS; count++) {
    const chunk = bytesAt(descriptor, offset, 48);
    const [id, size] = [chunk.toString('latin1', 0, 4), chunk.readUInt32LE(4)];
    offset += 8;
    if (id === 'fmt ') layout = parseFormat(chunk.subarray(8));
    if (id === 'ds64') longSize = Number(chunk.readBigUInt64LE(16));
    if (id === 'data' && layout) {
      const declared = size === UNKNOWN_SIZE ? longSize : size;
      const bytes = dataBytes(descriptor, offset, declared, fileBytes);
      return {
        ...layout,
        dataOffset: offset,
        frames: Math.floor(bytes / layout.frameBytes),
        isLengthRecovered: bytes !== declared,
      };
    }
    offset += size + (size % 2);
  }
  throw new InputError('is a damaged WAV file: its header leads to no audio. Copy it from the recorder again.');
}
