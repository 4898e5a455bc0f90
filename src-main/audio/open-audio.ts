import { closeSync, openSync, readSync } from 'node:fs';
import { InputError } from '../../src-shared/input-error.ts';
import { aboutFile } from '../file-error.ts';
import type { AudioFile } from './audio-file.ts';
import { openWav } from './wav-file.ts';

const UNSUPPORTED: [name: string, signature: RegExp][] = [
  ['an MP3', /^(ID3|\xff[\xe2\xe3\xf2\xf3\xfa\xfb])/],
  ['an AIFF', /^FORM....AIF/s],
  ['an Ogg', /^OggS/],
  ['an MP4', /^....ftyp/s],
];

function refusal(signature: string): InputError {
  if (signature === '') return new InputError('is empty. Check that it was copied completely.');
  const name = UNSUPPORTED.find(([, pattern]) => pattern.test(signature))?.[0];
  return new InputError(
    name
      ? `is ${name} file, which Clicktrain does not read. Convert it to WAV or FLAC.`
      : 'is not audio that Clicktrain reads. Choose a WAV or FLAC recording.',
  );
}

async function openBySignature(path: string): Promise<AudioFile> {
  const descriptor = openSync(path, 'r');
  try {
    const head = Buffer.alloc(32);
    const signature = head.toString('latin1', 0, readSync(descriptor, head, 0, head.length, 0));
    if (/^(RIFF|RF64|BW64)....WAVE/s.test(signature)) return openWav(descriptor);
    // Loaded on demand, since the decoder is large.
    if (signature.startsWith('fLaC')) return (await import('./flac-file.ts')).openFlac(descriptor);
    throw refusal(signature);
  } catch (error) {
    closeSync(descriptor);
    throw error;
  }
}

/** Opens a file by its content, whatever its name. */
export async function openAudio(path: string): Promise<AudioFile> {
  try {
    return await openBySignature(path);
  } catch (error) {
    throw aboutFile(path, error);
  }
}
