import { createHash } from 'node:crypto';
import { closeSync, fstatSync, openSync, readSync } from 'node:fs';
import { resolve } from 'node:path';
import { InputError } from '../../src-shared/input-error.ts';
import { SAMPLE_RATES_HZ, type AudioFormat, type Recording } from '../../src-shared/recording.ts';
import { openAudio } from './open-audio.ts';

const FINGERPRINT_PIECES = 16;
const PIECE_BYTES = 1 << 14;

export async function readAudioFormat(path: string): Promise<AudioFormat> {
  const file = await openAudio(path);
  file.close();
  return { sampleRate: file.sampleRate, channels: file.channels, frames: file.frames };
}

/** Hashes the size and pieces spread over the file: sea noise never repeats, and hours of audio need not be read. */
export function fingerprintOf(path: string): string {
  const descriptor = openSync(path, 'r');
  try {
    const { size } = fstatSync(descriptor);
    const hash = createHash('sha256').update(String(size));
    const piece = Buffer.alloc(PIECE_BYTES);
    for (let i = 0; i < FINGERPRINT_PIECES; i++) {
      const offset = Math.floor((Math.max(0, size - PIECE_BYTES) * i) / (FINGERPRINT_PIECES - 1));
      hash.update(piece.subarray(0, readSync(descriptor, piece, 0, PIECE_BYTES, offset)));
    }
    return hash.digest('hex');
  } finally {
    closeSync(descriptor);
  }
}

function checkAnalysable(path: string, { sampleRate, channels, frames }: AudioFormat, channel: number): void {
  if (frames === 0) throw new InputError(`${path} is empty: it has a header but no audio. Choose another recording.`);
  const { lowest, highest } = SAMPLE_RATES_HZ;
  if (sampleRate < lowest || sampleRate > highest) {
    throw new InputError(
      `${path} is sampled at ${sampleRate} Hz. Clicktrain needs a recording made at ${lowest} to ${highest} Hz.`,
    );
  }
  if (channel > channels) {
    const choice = channels === 1 ? 'Use channel 1, its only one' : `Choose a channel from 1 to ${channels}`;
    throw new InputError(`${path} has no channel ${channel}. ${choice}.`);
  }
}

/** Checks that the files can be analysed as one recording, in the order given. */
export async function describeRecording(paths: string[], channel = 1): Promise<Recording> {
  const recording: Recording = { sampleRate: 0, channels: 0, frames: 0, files: [], channel, simulated: false };
  for (const path of paths) {
    const format = await readAudioFormat(path);
    checkAnalysable(path, format, channel);
    recording.sampleRate ||= format.sampleRate;
    recording.channels ||= format.channels;
    if (format.sampleRate !== recording.sampleRate || format.channels !== recording.channels) {
      throw new InputError(
        `${path} differs from ${paths[0]} in sample rate or channels, so they are not one recording. Open them apart.`,
      );
    }
    recording.frames += format.frames;
    recording.files.push({ path: resolve(path), frames: format.frames, fingerprint: fingerprintOf(path) });
  }
  return recording;
}
