import { closeSync } from 'node:fs';
import type { MPEGDecoder } from 'mpg123-decoder';
import { bytesAt } from '../file-bytes.ts';
import { readBlocks, type AudioFile, type DecodedBlock } from './audio-file.ts';
import { damagedMp3, indexMp3, type Mp3Index } from './mp3-frames.ts';

const BLOCK_FRAMES = 64;
/** Starting afresh costs about as much as decoding a block, so it is done only once in several. */
const RESTART_FRAMES = 6 * BLOCK_FRAMES;
/** The filter bank's memory reaches back this many frames. */
const OVERLAP_FRAMES = 2;
/** A frame's data may begin this far back, in the frames before it. */
const RESERVOIR_BYTES = 511;
/** A frame's header, checksum and side information, which are not part of that reservoir. */
const MOST_OVERHEAD_BYTES = 38;

/** The frame to start decoding from, for the `first` to come out right. */
function leadInOf({ starts, ends }: Mp3Index, first: number): number {
  let frame = Math.max(0, first - OVERLAP_FRAMES);
  for (let bytes = 0; frame > 0 && bytes < RESERVOIR_BYTES; frame--) {
    bytes += Math.max(1, ends[frame - 1] - starts[frame - 1] - MOST_OVERHEAD_BYTES);
  }
  return frame;
}

/** Frames that follow one another are read in one go, and anything between others is left out. */
function framesBetween(descriptor: number, { starts, ends }: Mp3Index, first: number, end: number): Buffer {
  const parts: Buffer[] = [];
  for (let [from, frame] = [first, first]; frame < end; frame++) {
    if (frame + 1 < end && starts[frame + 1] === ends[frame]) continue;
    parts.push(bytesAt(descriptor, starts[from], ends[frame] - starts[from]));
    from = frame + 1;
  }
  return Buffer.concat(parts);
}

/** Takes over the descriptor. `from` is the first byte after any tag at the start. */
export function openMp3(descriptor: number, from: number): AudioFile {
  const index = indexMp3(descriptor, from);
  const { sampleRate, channels, starts, ends, frameSamples, delaySamples } = index;
  let decoder: MPEGDecoder | undefined;
  let current: DecodedBlock | undefined;

  /** The frame that the decoder expects. */
  let nextFrame = Infinity;

  /** Decoding starts only at fixed frames, so a sample's value never depends on what was read before it. */
  async function blockAt(sample: number): Promise<DecodedBlock> {
    if (current && sample >= current.startSample && sample < current.endSample) return current;
    const first = BLOCK_FRAMES * Math.floor((sample + delaySamples) / (BLOCK_FRAMES * frameSamples));
    const [restart, end] = [first - (first % RESTART_FRAMES), Math.min(starts.length, first + BLOCK_FRAMES)];
    const goesOn = nextFrame > restart && nextFrame <= first;
    const leadIn = goesOn ? nextFrame : leadInOf(index, restart);
    nextFrame = Infinity;
    if (!decoder) await (decoder = new (await import('mpg123-decoder')).MPEGDecoder({ enableGapless: false })).ready;
    else if (!goesOn) await decoder.reset();
    const { channelData, samplesDecoded } = decoder.decode(framesBetween(descriptor, index, leadIn, end));
    if (samplesDecoded !== (end - leadIn) * frameSamples) {
      throw damagedMp3(`the audio at ${(sample / sampleRate).toFixed(1)} s cannot be decoded`);
    }
    nextFrame = end;
    return (current = {
      startSample: first * frameSamples - delaySamples,
      endSample: end * frameSamples - delaySamples,
      channelData: channelData.map((samples) => samples.subarray((first - leadIn) * frameSamples)),
    });
  }

  return {
    sampleRate,
    channels,
    frames: index.samples,
    audioBytes: { start: starts.at(0) ?? from, end: ends.at(-1) ?? from },
    isLengthRecovered: index.isLengthRecovered,
    tags: new Map(),
    read: readBlocks(blockAt),
    close() {
      decoder?.free();
      closeSync(descriptor);
    },
  };
}
