// Hand-built sounds, so that the detector is also tested on something other than the simulator.
import { seededRandom } from '../../src-main/signal/random.ts';

const WRITERS = {
  int8: (bytes, value, at) => bytes.writeUInt8(Math.round(value * 127) + 128, at),
  int16: (bytes, value, at) => bytes.writeInt16LE(Math.round(value * 0x7fff), at),
  int24: (bytes, value, at) => bytes.writeIntLE(Math.round(value * 0x7fffff), at, 3),
  int32: (bytes, value, at) => bytes.writeInt32LE(Math.round(value * 0x7fffffff), at),
  float32: (bytes, value, at) => bytes.writeFloatLE(value, at),
  float64: (bytes, value, at) => bytes.writeDoubleLE(value, at),
};
export const ENCODINGS = Object.keys(WRITERS);

export function chunk(id, body, size = body.length) {
  const head = Buffer.from(`${id}....`, 'latin1');
  head.writeUInt32LE(size, 4);
  return Buffer.concat([head, body, Buffer.alloc(body.length % 2)]);
}

export function wavBytes(channels, sampleRate, { encoding = 'int16', before = [], after = [], dataSize } = {}) {
  const width = Number(/\d+/.exec(encoding)[0]) / 8;
  const format = Buffer.alloc(16);
  format.writeUInt16LE(encoding.startsWith('float') ? 3 : 1, 0);
  format.writeUInt16LE(channels.length, 2);
  format.writeUInt32LE(sampleRate, 4);
  format.writeUInt16LE(width * channels.length, 12);
  format.writeUInt16LE(8 * width, 14);
  const data = Buffer.alloc(channels[0].length * channels.length * width);
  channels.forEach((samples, channel) =>
    samples.forEach((value, i) => WRITERS[encoding](data, value, (i * channels.length + channel) * width)),
  );
  const chunks = [chunk('fmt ', format), ...before, chunk('data', data, dataSize), ...after];
  return chunk('RIFF', Buffer.concat([Buffer.from('WAVE'), ...chunks]));
}

export function noise(seconds, sampleRate, rms = 0.001, seed = 1) {
  const random = seededRandom(seed);
  return Float32Array.from({ length: Math.round(seconds * sampleRate) }, () => rms * random.normal());
}

/** Four broadband pulses, of which the second is the loudest. Each `voice` has pulses of its own shape. */
export function addClick(samples, sampleRate, timeS, { gain = 0.1, ipiMs = 4, voice = 1 } = {}) {
  const random = seededRandom(voice);
  const partials = Array.from({ length: 24 }, () => ({ hz: random.between(600, 7500), phase: random.between(0, 7) }));
  [0.5, 1, 0.25, 0.08].forEach((weight, pulse) => {
    const start = Math.round((timeS + (pulse * ipiMs) / 1000) * sampleRate);
    for (let i = 0; i < 0.003 * sampleRate && start + i < samples.length; i++) {
      const t = i / sampleRate;
      const wave = partials.reduce((sum, { hz, phase }) => sum + Math.sin(2 * Math.PI * hz * t + phase), 0) / 4;
      samples[start + i] += gain * weight * wave * Math.min(1, t / 0.00005) * Math.exp(-t / 0.0006);
    }
  });
}

/** Click times with a whale's slight unevenness. */
export function beats(firstS, intervalS, count, seed = 1) {
  const random = seededRandom(seed);
  let timeS = firstS - intervalS;
  return Array.from({ length: count }, (_, i) => (timeS += intervalS * (1 + (i > 0 ? 0.02 * random.normal() : 0))));
}

/** The same samples as `wavBytes` holds, in an AIFF file, or an AIFF-C file if it has a compression type. */
export function aiffBytes(channels, sampleRate, { encoding = 'int16', type } = {}) {
  const bigChunk = (id, body) => {
    const bytes = chunk(id, body);
    bytes.writeUInt32BE(body.length, 4);
    return bytes;
  };
  const width = Number(/\d+/.exec(encoding)[0]) / 8;
  const data = wavBytes(channels, sampleRate, { encoding }).subarray(
    44,
    44 + width * channels.length * channels[0].length,
  );
  for (let at = 0; type !== 'sowt' && at < data.length; at += width) data.subarray(at, at + width).reverse();
  const common = Buffer.from(`${'\0'.repeat(18)}${type ? `${type}\0\0` : ''}`, 'latin1');
  const exponent = Math.floor(Math.log2(sampleRate));
  common.writeUInt16BE(channels.length, 0);
  common.writeUInt32BE(channels[0].length, 2);
  common.writeUInt16BE(8 * width, 6);
  common.writeUInt16BE(16383 + exponent, 8);
  common.writeUInt32BE(sampleRate * 2 ** (31 - exponent), 10);
  const sound = Buffer.concat([Buffer.alloc(8), width === 1 ? data.map((byte) => byte ^ 0x80) : data]);
  return bigChunk(
    'FORM',
    Buffer.concat([Buffer.from(type ? 'AIFC' : 'AIFF'), bigChunk('COMM', common), bigChunk('SSND', sound)]),
  );
}

/** A HARP's header, from each segment's start in UTC and its length in bytes. */
export function harpChunk(segments, { version = 1, channels = 1 } = {}) {
  const extra = version === 2 ? 4 * channels : 0;
  const head = Buffer.alloc(56 + extra);
  head[0] = version;
  head.writeUInt16LE(segments.length, 36);
  const entries = segments.map(([utc, bytes]) => {
    const [year, month, day, hour, minute, second, ms] = new Date(utc).toISOString().match(/\d+/g).map(Number);
    const entry = Buffer.alloc(32 + extra);
    entry.set([year - 2000, month, day, hour, minute, second]);
    entry.writeUInt16LE(ms, 6);
    entry.writeUInt32LE(bytes, 12);
    return entry;
  });
  return chunk('harp', Buffer.concat([head, ...entries]));
}

export const audioMothChunk = (comment) =>
  chunk('LIST', Buffer.concat([Buffer.from('INFO'), chunk('ICMT', Buffer.from(`${comment}\0`))]));

/** Noise with a click at each of the times. */
export function clickTrack(seconds, sampleRate, times, { seed = 1, ...click } = {}) {
  const samples = noise(seconds, sampleRate, 0.001, seed);
  for (const timeS of times) addClick(samples, sampleRate, timeS, click);
  return samples;
}
