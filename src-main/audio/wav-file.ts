import { closeSync, readSync } from 'node:fs';
import { InputError } from '../../src-shared/input-error.ts';
import type { AudioFile } from './audio-file.ts';
import { readWavHeader, type SampleEncoding } from './wav-header.ts';

const BLOCK_BYTES = 1 << 18;

/** Takes every `stride`th sample of `block`, beginning with the `first`. */
type Decoder = (block: ArrayBuffer, first: number, stride: number, into: Float32Array) => void;

function decodeFloats(samples: Float32Array | Float64Array, first: number, stride: number, into: Float32Array): void {
  for (let i = 0, at = first; i < into.length; i++, at += stride) {
    // One NaN would silence every filter from there on.
    into[i] = Math.abs(samples[at]) < 1e30 ? samples[at] : 0;
  }
}

// One loop per encoding, so that each is compiled for a single array type.
const DECODERS: Record<SampleEncoding, Decoder> = {
  int8(block, first, stride, into) {
    const samples = new Uint8Array(block);
    for (let i = 0, at = first; i < into.length; i++, at += stride) into[i] = (samples[at] - 128) / 128;
  },
  int16(block, first, stride, into) {
    const samples = new Int16Array(block);
    for (let i = 0, at = first; i < into.length; i++, at += stride) into[i] = samples[at] * (1 / 0x8000);
  },
  int24(block, first, stride, into) {
    const bytes = new Uint8Array(block);
    for (let i = 0, at = 3 * first; i < into.length; i++, at += 3 * stride) {
      into[i] = ((bytes[at] << 8) | (bytes[at + 1] << 16) | (bytes[at + 2] << 24)) * (1 / 0x80000000);
    }
  },
  int32(block, first, stride, into) {
    const samples = new Int32Array(block);
    for (let i = 0, at = first; i < into.length; i++, at += stride) into[i] = samples[at] * (1 / 0x80000000);
  },
  float32: (block, first, stride, into) => decodeFloats(new Float32Array(block), first, stride, into),
  float64: (block, first, stride, into) => decodeFloats(new Float64Array(block), first, stride, into),
};

/** Takes over the descriptor. */
export function openWav(descriptor: number): AudioFile {
  const { sampleRate, channels, frames, encoding, frameBytes, dataOffset, isLengthRecovered } =
    readWavHeader(descriptor);
  const block = new Uint8Array(BLOCK_BYTES);
  const blockFrames = Math.floor(BLOCK_BYTES / frameBytes);
  return {
    sampleRate,
    channels,
    frames,
    audioBytes: { start: dataOffset, end: dataOffset + frames * frameBytes },
    isLengthRecovered,
    read(channel, startSample, into) {
      for (let done = 0; done < into.length; done += blockFrames) {
        const part = into.subarray(done, done + blockFrames);
        const wanted = part.length * frameBytes;
        if (readSync(descriptor, block, 0, wanted, dataOffset + (startSample + done) * frameBytes) < wanted) {
          throw new InputError('became shorter while it was being read. Wait until it is fully copied.');
        }
        DECODERS[encoding](block.buffer, channel - 1, channels, part);
      }
    },
    close: () => closeSync(descriptor),
  };
}
