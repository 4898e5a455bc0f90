// Finds the frames of an MPEG Layer III file. A frame does not say where in time it is, so all must be counted.
import { fstatSync } from 'node:fs';
import { InputError } from '../../src-shared/input-error.ts';
import { bytesAt } from '../file-bytes.ts';

const KBPS = {
  mpeg1: [0, 32, 40, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320, 0],
  mpeg2: [0, 8, 16, 24, 32, 40, 48, 56, 64, 80, 96, 112, 128, 144, 160, 0],
};
const RATES_HZ = [44_100, 48_000, 32_000, 0];
/** By the version's code: MPEG 2.5, reserved, MPEG 2, MPEG 1. */
const RATE_SHARES = [0.25, 0, 0.5, 1];
const DECODER_DELAY = 529;
const WINDOW_BYTES = 1 << 20;
const LONGEST_FRAME_BYTES = 1441;
const MOST_FRAMES = 5_000_000;
const INDEXES_KEPT = 8;

interface FrameHeader {
  sampleRate: number;
  channels: number;
  frameSamples: number;
  bytes: number;
}

export interface Mp3Index extends Omit<FrameHeader, 'bytes'> {
  starts: number[];
  ends: number[];
  /** Decoded samples before the recording's first, which the encoder and decoder added. */
  delaySamples: number;
  samples: number;
  isLengthRecovered: boolean;
}

export const damagedMp3 = (cause: string): InputError =>
  new InputError(`is a damaged MP3 file: ${cause}. Copy it from its source again.`);

function parseHeader(bytes: Buffer, at: number): FrameHeader | undefined {
  if (bytes[at] !== 0xff || (bytes[at + 1] & 0xe6) !== 0xe2) return undefined;
  const share = RATE_SHARES[(bytes[at + 1] >> 3) & 3];
  const sampleRate = share * RATES_HZ[(bytes[at + 2] >> 2) & 3];
  const kbps = (share === 1 ? KBPS.mpeg1 : KBPS.mpeg2)[bytes[at + 2] >> 4];
  if (sampleRate === 0 || kbps === 0) return undefined;
  const frameSamples = share === 1 ? 1152 : 576;
  return {
    sampleRate,
    channels: bytes[at + 3] >> 6 === 3 ? 1 : 2,
    frameSamples,
    bytes: Math.floor((125 * kbps * frameSamples) / sampleRate) + ((bytes[at + 2] >> 1) & 1),
  };
}

const isAlike = (a: FrameHeader, b: FrameHeader | undefined) =>
  a.sampleRate === b?.sampleRate && a.channels === b.channels;

/** After tags or damage, a header counts only if another follows it. */
function findFrames(descriptor: number, from: number, fileBytes: number) {
  const [starts, ends]: number[][] = [[], []];
  let format: FrameHeader | undefined;
  for (let offset = from, lastEnd = -1; offset < fileBytes;) {
    const [base, bytes] = [offset, bytesAt(descriptor, offset, WINDOW_BYTES + LONGEST_FRAME_BYTES + 4)];
    while (offset < Math.min(fileBytes, base + WINDOW_BYTES)) {
      const header = parseHeader(bytes, offset - base);
      const isWhole = header && isAlike(header, format ?? header) && offset + header.bytes <= fileBytes;
      if (isWhole && (offset === lastEnd || isAlike(header, parseHeader(bytes, offset - base + header.bytes)))) {
        format ??= header;
        starts.push(offset);
        ends.push((lastEnd = offset += header.bytes));
      } else offset++;
    }
    if (!format) break;
    if (starts.length > MOST_FRAMES) throw new InputError('is too long an MP3 file. Convert it to WAV or FLAC.');
  }
  if (!format) throw damagedMp3('it holds no audio that can be decoded');
  return { format, starts, ends };
}

/** Encoders describe the stream in a first frame that holds no audio. */
function parseInfoFrame(frame: Buffer, { frameSamples, channels }: FrameHeader) {
  if (frame.toString('latin1', 36, 40) === 'VBRI') return { frames: undefined, delay: 0, padding: 0 };
  const at = 4 + (frameSamples === 1152 ? [17, 32] : [9, 17])[channels - 1];
  if (!/^(Xing|Info)$/.test(frame.toString('latin1', at, at + 4))) return undefined;
  const flags = frame[at + 7];
  const encoderAt = [4, 4, 100, 4].reduce((sum, bytes, bit) => sum + bytes * ((flags >> bit) & 1), at + 8);
  const added = frame[encoderAt] === 0 ? 0 : frame.readUIntBE(encoderAt + 21, 3);
  return { frames: flags & 1 ? frame.readUInt32BE(at + 8) : undefined, delay: added >> 12, padding: added & 0xfff };
}

function buildIndex(descriptor: number, from: number, fileBytes: number): Mp3Index {
  const { format, starts, ends } = findFrames(descriptor, from, fileBytes);
  const info = parseInfoFrame(bytesAt(descriptor, starts[0], 200), format);
  if (info) [starts, ends].forEach((offsets) => offsets.shift());
  const isLengthRecovered = info?.frames !== undefined && info.frames !== starts.length;
  const delaySamples = info ? info.delay + DECODER_DELAY : 0;
  const padding = info && !isLengthRecovered ? Math.max(0, info.padding - DECODER_DELAY) : 0;
  const samples = Math.max(0, starts.length * format.frameSamples - delaySamples - padding);
  return { ...format, starts, ends, delaySamples, samples, isLengthRecovered };
}

// A file is opened anew for each read, so a thread remembers the indexes of the last few.
const indexes = new Map<string, Mp3Index>();

/** `from` is the first byte after any tag at the start. */
export function indexMp3(descriptor: number, from: number): Mp3Index {
  const { dev, ino, size, mtimeNs, ctimeNs } = fstatSync(descriptor, { bigint: true });
  const key = [dev, ino, size, mtimeNs, ctimeNs].join();
  const index = indexes.get(key) ?? buildIndex(descriptor, from, Number(size));
  indexes.set(key, index);
  if (indexes.size > INDEXES_KEPT) indexes.delete([...indexes.keys()][0]);
  return index;
}
