import { closeSync } from 'node:fs';
import { FLACDecoder } from '@wasm-audio-decoders/flac';
import { readBlocks, type AudioFile } from './audio-file.ts';
import { damagedFlac, findFrame, readFlacStream, readFrame, type FlacFrame } from './flac-frames.ts';

const FRAMES_PER_RESET = 12;

interface DecodedFrame extends FlacFrame {
  channelData: Float32Array[];
  next: FlacFrame | undefined;
}

/** Takes over the descriptor. `from` is where the FLAC signature lies. */
export function openFlac(descriptor: number, from: number): AudioFile {
  const stream = readFlacStream(descriptor, from);
  const { sampleRate, channels, declaredFrames, audioBytes } = stream;
  const last = findFrame(stream, Infinity);
  // In a file that was cut short the last frame is incomplete. With no declared length it is trusted.
  const isCut = declaredFrames > last.endSample;
  let decoder: FLACDecoder | undefined;
  let current: DecodedFrame | undefined;

  async function frameAt(sample: number): Promise<DecodedFrame> {
    if (current && sample >= current.startSample && sample < current.endSample) return current;
    // libFLAC fills a jump in frame numbers with silence, so it must start afresh after one. A short way is quicker decoded.
    const isJustAhead =
      current && sample >= current.endSample && sample < current.endSample + FRAMES_PER_RESET * stream.blockSamples;
    const frame = (isJustAhead && current?.next) || findFrame(stream, sample);
    if (decoder && current?.endSample !== frame.startSample) await decoder.reset();
    else if (!decoder) await (decoder = new FLACDecoder()).ready;
    const { bytes, next } = readFrame(stream, frame);
    const { errors, samplesDecoded, channelData } = await decoder.decodeFrames([bytes]);
    if (
      errors.length > 0 ||
      frame.endSample !== frame.startSample + samplesDecoded ||
      (sample >= frame.endSample && !next)
    ) {
      throw damagedFlac(`the audio at ${(sample / sampleRate).toFixed(1)} s`);
    }
    current = { ...frame, channelData, next };
    return frameAt(sample);
  }

  return {
    sampleRate,
    channels,
    frames: isCut ? last.startSample : last.endSample,
    audioBytes,
    isLengthRecovered: isCut,
    tags: stream.tags,
    read: readBlocks(frameAt),
    close() {
      decoder?.free();
      closeSync(descriptor);
    },
  };
}
