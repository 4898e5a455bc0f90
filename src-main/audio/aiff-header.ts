import { fstatSync } from 'node:fs';
import { InputError } from '../../src-shared/input-error.ts';
import { bytesAt } from '../file-bytes.ts';
import { MOST_CHUNKS } from './audio-file.ts';
import { pcmHeader, SAMPLE_BYTES, type PcmHeader, type SampleEncoding, type SampleLayout } from './pcm-file.ts';

const INTEGERS: (SampleEncoding | undefined)[] = [undefined, 'int8', 'int16', 'int24', 'int32'];
const INTEGER_TYPES = ['none', 'twos', 'sowt', 'in24', 'in32'];
const OTHER_TYPES = new Map<string, SampleEncoding>([
  ['fl32', 'float32'],
  ['fl64', 'float64'],
  ['raw ', 'uint8'],
]);

const damaged = () =>
  new InputError('is a damaged AIFF file: its header leads to no audio. Copy it from its source again.');

function parseCommon(chunk: Buffer, hasCompressionType: boolean): SampleLayout {
  const type = hasCompressionType ? chunk.toString('latin1', 18, 22).toLowerCase() : 'none';
  const isInteger = INTEGER_TYPES.includes(type);
  const encoding = isInteger ? INTEGERS[Math.ceil(chunk.readUInt16BE(6) / 8)] : OTHER_TYPES.get(type);
  if (!encoding && !isInteger && /^[\w ]+$/.test(type)) {
    throw new InputError(`is an AIFF file compressed as "${type}". Save it as plain AIFF, WAV or FLAC.`);
  }
  // The rate is an 80-bit float, of which the exponent and the top of the mantissa are enough.
  const sampleRate = Math.round(chunk.readUInt32BE(10) * 2 ** (chunk.readUInt16BE(8) - 16383 - 31));
  const channels = chunk.readUInt16BE(0);
  if (!encoding || channels === 0 || !Number.isFinite(sampleRate)) throw damaged();
  return { sampleRate, channels, encoding, isBigEndian: type !== 'sowt' };
}

/** Walks the chunks of an AIFF or AIFF-C file. */
export function readAiffHeader(descriptor: number): PcmHeader {
  const fileBytes = fstatSync(descriptor).size;
  const hasCompressionType = bytesAt(descriptor, 8, 4).toString('latin1') === 'AIFC';
  let layout: SampleLayout | undefined;
  let start: number | undefined;
  let declaredFrames = 0;
  for (let offset = 12, count = 0; offset + 8 <= fileBytes && count < MOST_CHUNKS; count++) {
    const chunk = bytesAt(descriptor, offset, 32);
    const [id, size] = [chunk.toString('latin1', 0, 4), chunk.readUInt32BE(4)];
    if (id === 'COMM')
      [layout, declaredFrames] = [parseCommon(chunk.subarray(8), hasCompressionType), chunk.readUInt32BE(10)];
    if (id === 'SSND') start = Math.min(fileBytes, offset + 16 + chunk.readUInt32BE(8));
    if (layout && start !== undefined) {
      const [declared, present] = [declaredFrames * layout.channels * SAMPLE_BYTES[layout.encoding], fileBytes - start];
      return pcmHeader(layout, { start, declared, bytes: Math.min(declared || present, present) }, new Map());
    }
    offset += 8 + size + (size % 2);
  }
  throw damaged();
}
