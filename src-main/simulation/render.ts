import type { Random } from '../signal/random.ts';
import { clamp } from '../signal/statistics.ts';
import type { Pulse } from './head.ts';
import { NOISE_RMS, type Scenario } from './scenario.ts';
import type { Sound } from './sounds.ts';

const BLOCK_S = 10;
const LONGEST_SOUND_S = 0.1;

function addPulse(samples: Float32Array, sampleRate: number, startS: number, weight: number, { hz, cycles }: Pulse) {
  const first = Math.ceil(startS * sampleRate);
  const last = Math.min(samples.length, first + Math.ceil(((5 * cycles) / hz) * sampleRate));
  for (let i = Math.max(0, first); i < last; i++) {
    const phase = (i / sampleRate - startS) * hz;
    const age = (2 * phase) / cycles;
    samples[i] += weight * age * Math.exp(1 - age) * Math.sin(2 * Math.PI * phase);
  }
}

function addSound(samples: Float32Array, sampleRate: number, blockStartS: number, sound: Sound): void {
  for (const pulse of sound.pulses()) {
    for (const tap of sound.taps) {
      const startS = sound.timeS - blockStartS + tap.delayS + pulse.delayS;
      addPulse(samples, sampleRate, startS, sound.weight * tap.weight * pulse.weight, pulse);
    }
  }
}

/** Sea noise: a flat floor, a slope below 2 kHz, and a low rumble. */
function noiseSource(random: Random, sampleRate: number): (samples: Float32Array) => void {
  const [slopeRate, rumbleRate] = [2000, 60].map((hz) => 1 - Math.exp((-2 * Math.PI * hz) / sampleRate));
  const scale = NOISE_RMS * Math.sqrt(sampleRate / 48_000);
  let [slope, rumble] = [0, 0];
  return (samples) => {
    for (let i = 0; i < samples.length; i++) {
      const white = (random.next() + random.next() + random.next() - 1.5) * 2;
      slope += slopeRate * (white - slope);
      rumble += rumbleRate * (white - rumble);
      samples[i] = scale * (0.6 * white + 1.4 * slope + 12 * rumble);
    }
  };
}

function wavHeader({ sampleRate, channels }: Scenario, frames: number): Uint8Array {
  const header = Buffer.from('RIFF....WAVEfmt ....................data....', 'latin1');
  const dataBytes = frames * channels * 2;
  header.writeUInt32LE(dataBytes + 36, 4);
  header.writeUInt32LE(16, 16);
  header.writeUInt16LE(1, 20);
  header.writeUInt16LE(channels, 22);
  header.writeUInt32LE(sampleRate, 24);
  header.writeUInt32LE(sampleRate * channels * 2, 28);
  header.writeUInt16LE(channels * 2, 32);
  header.writeUInt16LE(16, 34);
  header.writeUInt32LE(dataBytes, 40);
  return header;
}

/** A 16-bit WAV file of the sounds in sea noise, piece by piece. */
export function* renderWav(random: Random, scenario: Scenario, sounds: Sound[]): Generator<Uint8Array> {
  const { sampleRate, channels } = scenario;
  const frames = Math.round(scenario.minutes * 60 * sampleRate);
  const noises = Array.from({ length: channels }, () => noiseSource(random, sampleRate));
  yield wavHeader(scenario, frames);
  for (let start = 0; start < frames; start += BLOCK_S * sampleRate) {
    const samples = new Float32Array(Math.min(BLOCK_S * sampleRate, frames - start));
    const pcm = new Int16Array(samples.length * channels);
    const [fromS, toS] = [start / sampleRate, (start + samples.length) / sampleRate];
    const heard = sounds.filter(({ timeS }) => timeS > fromS - LONGEST_SOUND_S && timeS < toS);
    noises.forEach((fillNoise, channel) => {
      fillNoise(samples);
      for (const sound of heard) if (sound.channel === channel) addSound(samples, sampleRate, fromS, sound);
      for (let i = 0; i < samples.length; i++)
        pcm[i * channels + channel] = Math.round(32767 * clamp(samples[i], -1, 1));
    });
    yield new Uint8Array(pcm.buffer);
  }
}
