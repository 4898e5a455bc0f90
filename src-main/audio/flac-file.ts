import { closeSync } from 'node:fs';
import { FLACDecoder } from '@wasm-audio-decoders/flac';
import type { AudioFile } from './audio-file.ts';
import { damagedFlac, findFrame, readFlacStream, readFrame, type FlacFrame } from './flac-frames.ts';

interface DecodedFrame extends FlacFrame {
  channelData: Float32Array[];
  next: FlacFrame | undefined;
}

/** Takes over the descriptor. */
export function openFlac(descriptor: number): AudioFile {
  const stream = readFlacStream(descriptor);
  const { sampleRate, channels, declaredFrames, audioBytes } = stream;
  const last = findFrame(stream, Infinity);
  // In a file that was cut short the last frame is incomplete. With no declared length it is trusted.
  const isCut = declaredFrames > last.endSample;
  let decoder: FLACDecoder | undefined;
  let current: DecodedFrame | undefined;

  async function frameAt(sample: number): Promise<DecodedFrame> {
    if (current && sample >= current.startSample && sample < current.endSample) return current;
    const frame = findFrame(stream, sample, current && sample >= current.endSample ? current.next : undefined);
    // libFLAC fills a jump in frame numbers with silence, so it must start afresh after one.
    if (decoder && current?.endSample !== frame.startSample) await decoder.reset();
    else if (!decoder) await (decoder = new FLACDecoder()).ready;
    const { bytes, next } = readFrame(stream, frame);
    const { errors, samplesDecoded, channelData } = await decoder.decodeFrames([bytes]);
    if (errors.length > 0 || sample >= frame.startSample + samplesDecoded) {
      throw damagedFlac(`the audio at ${(sample / sampleRate).toFixed(1)} s`);
    }
    return (current = { ...frame, channelData, next });
  }

  return {
    sampleRate,
    channels,
    frames: isCut ? last.startSample : last.endSample,
    audioBytes,
    isLengthRecovered: isCut,
    async read(channel, startSample, into) {
      for (let done = 0; done < into.length;) {
        const frame = await frameAt(startSample + done);
        const from = startSample + done - frame.startSample;
        const part = frame.channelData[channel - 1].subarray(from, from + into.length - done);
        into.set(part, done);
        done += part.length;
      }
    },
    close() {
      decoder?.free();
      closeSync(descriptor);
    },
  };
}
