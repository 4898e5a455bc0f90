import { closeSync } from 'node:fs';
import type { MPEGDecoder } from 'mpg123-decoder';
import { bytesAt } from '../file-bytes.ts';
import { readBlocks, type AudioFile, type DecodedBlock } from './audio-file.ts';
import { damagedMp3, indexMp3, type Mp3Index } from './mp3-frames.ts';

const BLOCK_FRAMES = 64;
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

/** Takes over the descriptor. `from` is the first byte after any tag at the start. */
export function openMp3(descriptor: number, from: number): AudioFile {
  const index = indexMp3(descriptor, from);
  const { sampleRate, channels, starts, ends, frameSamples, delaySamples } = index;
  let decoder: MPEGDecoder | undefined;
  let current: DecodedBlock | undefined;

  /** Blocks are fixed and each is decoded afresh, so a sample's value never depends on what was read before it. */
  async function blockAt(sample: number): Promise<DecodedBlock> {
    if (current && sample >= current.startSample && sample < current.endSample) return current;
    const first = BLOCK_FRAMES * Math.floor((sample + delaySamples) / (BLOCK_FRAMES * frameSamples));
    const [leadIn, end] = [leadInOf(index, first), Math.min(starts.length, first + BLOCK_FRAMES)];
    if (decoder) await decoder.reset();
    else await (decoder = new (await import('mpg123-decoder')).MPEGDecoder({ enableGapless: false })).ready;
    const frames = starts.slice(leadIn, end).map((start, i) => bytesAt(descriptor, start, ends[leadIn + i] - start));
    const { channelData, samplesDecoded } = decoder.decode(Buffer.concat(frames));
    if (samplesDecoded !== frames.length * frameSamples) {
      throw damagedMp3(`the audio at ${(sample / sampleRate).toFixed(1)} s cannot be decoded`);
    }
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
